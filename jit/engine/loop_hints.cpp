#include "jit/engine/loop_hints.h"

#include "jit/codegen/markers.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace funarg::jit::engine {
namespace {

/// LLVM runs a loop that is known to be shorter than this under a mask. Setting that up, and summing the lanes
/// afterwards, takes longer than the plain loop does.
constexpr unsigned shortLoopTurns = 16;

/// Each such store becomes a write barrier, many times the size that the unroller sees.
bool storesReferences(const llvm::Loop& loop) {
  return llvm::any_of(loop.blocks(), [](const llvm::BasicBlock* block) {
    return llvm::any_of(*block, [](const llvm::Instruction& instruction) {
      const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      return store && codegen::isReference(store->getValueOperand()->getType());
    });
  });
}

} // namespace

llvm::PreservedAnalyses LoopHints::run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
  for (llvm::Loop* loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!loop->isInnermost()) continue;
    auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
    const unsigned mostTurns = evolution.getSmallConstantMaxTripCount(loop); // 0 if unknown.
    if (mostTurns > 0 && mostTurns < shortLoopTurns) llvm::addStringMetadataToLoop(loop, "llvm.loop.isvectorized", 1);
    if (storesReferences(*loop)) loop->setLoopAlreadyUnrolled();
  }
  return llvm::PreservedAnalyses::all();
}

} // namespace funarg::jit::engine

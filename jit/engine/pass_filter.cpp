#include "jit/engine/pass_filter.h"

#include "jit/codegen/markers.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace funarg::jit::engine {
namespace {

constexpr size_t mostBlocksToThread = 500;
constexpr ptrdiff_t mostStoresInBlock = 100;

bool hasLongRunOfStores(const llvm::Function& function) {
  return llvm::any_of(function, [](const llvm::BasicBlock& block) {
    return llvm::count_if(block, llvm::IsaPred<llvm::StoreInst>) > mostStoresInBlock;
  });
}

/// Whether a function both waits for a call of itself and hands over to another function.
bool mixesRecursionAndTailCalls(const llvm::Function& function) {
  bool waitsForItself = false, handsOver = false;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (!call) continue;
    const bool isRecursive = call->getCalledFunction() == &function;
    waitsForItself |= isRecursive && !call->isMustTailCall();
    handsOver |= !isRecursive && call->isMustTailCall();
  }
  return waitsForItself && handsOver;
}

} // namespace

bool mayRun(llvm::StringRef pass, const llvm::Any& unit) {
  const auto function = [&]() -> const llvm::Function& { return *llvm::any_cast<const llvm::Function*>(unit); };
  // It drops the unused result of a function that ends in a `musttail` call, and so leaves that call in no tail.
  if (pass == "DeadArgumentEliminationPass") return false;
  // It makes a loop of `x + self()` by adding the sum at every return, even one that follows a `musttail` call.
  if (pass == "TailCallElimPass") return !mixesRecursionAndTailCalls(function());
  // It takes cubic time on a long `else if` whose value is then matched.
  if (pass == "JumpThreadingPass") return function().size() <= mostBlocksToThread;
  // It searches a long way from every store, which on a long function, or its parts, is up to half of all compile time.
  if (pass == "DSEPass") return !function().hasFnAttribute(codegen::partAttribute) && !hasLongRunOfStores(function());
  return true;
}

} // namespace funarg::jit::engine

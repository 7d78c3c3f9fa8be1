// Finds the functions that can never collect. If the program is compiled as a whole, an indirect call can reach
// only the functions of its type whose address is taken.
#include "jit/codegen/markers.h"
#include "jit/lowering/lowering.h"

#include <llvm/ADT/PointerUnion.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace funarg::jit::lowering {
namespace {

/// One function, or any function of one type.
using Target = llvm::PointerUnion<llvm::Function*, llvm::FunctionType*>;

Target targetOf(const llvm::CallInst& call) {
  if (llvm::Function* callee = call.getCalledFunction()) return callee;
  return call.getFunctionType();
}

} // namespace

void markLeafCalls(llvm::Module& module, const runtime::Metadata& metadata) {
  llvm::DenseMap<Target, llvm::SmallVector<Target, 2>> reachedFrom;
  llvm::SetVector<Target> collecting;
  std::vector<llvm::CallInst*> calls;
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) collecting.insert(&function);
    if (function.hasAddressTaken()) reachedFrom[&function].push_back(function.getFunctionType());
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (!call || !codegen::mayCollect(*call)) continue;
      reachedFrom[targetOf(*call)].push_back(&function);
      if (metadata.isDivided && call->isIndirectCall()) collecting.insert(targetOf(*call));
      calls.push_back(call);
    }
  }
  for (size_t next = 0; next < collecting.size(); ++next)
    for (const Target caller : reachedFrom[collecting[next]]) collecting.insert(caller);

  // A tail call leaves no frame to describe. This could not be said earlier, when inlining might still undo it.
  const auto leaf = llvm::Attribute::get(module.getContext(), codegen::leafAttribute);
  for (llvm::CallInst* call : calls)
    if (metadata.isCounted || call->isMustTailCall() || !collecting.contains(targetOf(*call))) call->addFnAttr(leaf);
}

} // namespace funarg::jit::lowering

// `Retain` and `Release`, and the headers that they work on.
#include "jit/codegen/function_emitter.h"

namespace funarg::jit::codegen {

/// In two halves, so that the optimiser sees that counting leaves the shape alone.
void FunctionEmitter::storeCountedHeader(llvm::Value* object, uint32_t shape, bool isOnHeap) {
  store(builder_.getInt32(shape), object, {Region::Header});
  store(builder_.getInt32(isOnHeap ? runtime::counted::one : 0), addressAt(object, runtime::counted::offset),
        {Region::Count});
}

void FunctionEmitter::emitCounting(const ir::Prim& prim) {
  const bool retains = prim.op == ir::PrimOp::Retain;
  const std::optional<CountFunctions>& functions = module_.countFunctions;
  for (llvm::Value* slot : slotsOf(prim.args)) {
    if (!isReference(slot->getType()) || llvm::isa<llvm::Constant>(slot)) continue;
    if (!functions) {
      emitBuiltin(builder_, retains ? runtime::retain : runtime::release, slot);
      continue;
    }
    llvm::CallInst* call = builder_.CreateCall(retains ? functions->retain() : functions->release(), slot);
    call->setCallingConv(llvm::CallingConv::Tail);
    if (isFailing_) call->setIsNoInline();
  }
}

} // namespace funarg::jit::codegen

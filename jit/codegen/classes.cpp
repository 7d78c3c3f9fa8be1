// Objects with classes. The shape in an object's header stands for its class as well as its layout.
#include "jit/codegen/function_emitter.h"

namespace funarg::jit::codegen {

Slots FunctionEmitter::emit(const ir::Cast& cast) { return slotsOf(cast.object); }

Slots FunctionEmitter::emit(const ir::IsInstance& test) {
  const std::vector<uint32_t> shapes = module_.shapes.ofClasses(test.classes);
  if (shapes.empty()) return {builder_.getInt8(0)};
  llvm::Value* object = scalarOf(test.object);
  llvm::BasicBlock* notNull = newBlock("notnull");
  const Join end = newJoin(builder_.getInt8Ty(), "tested");
  end.phis.front()->addIncoming(builder_.getInt8(0), builder_.GetInsertBlock());
  builder_.CreateCondBr(builder_.CreateIsNull(object), end.block, notNull);
  enter(notNull);
  jump(end, emitMembership(loadShape(object), shapes));
  return enter(end);
}

/// A comparison if the sorted `shapes` leave no gap, a bit of a constant if they lie close, and otherwise a table.
llvm::Value* FunctionEmitter::emitMembership(llvm::Value* shape, const std::vector<uint32_t>& shapes) {
  const uint32_t span = shapes.back() - shapes.front() + 1;
  llvm::Value* position = builder_.CreateSub(shape, builder_.getInt32(shapes.front()));
  if (span == shapes.size()) return boolFrom(builder_.CreateICmpULT(position, builder_.getInt32(span)));

  // Any shape outside the span counts as the one just after it.
  position = builder_.CreateZExt(
      builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, position, builder_.getInt32(span)), builder_.getInt64Ty());
  if (span < std::numeric_limits<uint64_t>::digits) {
    uint64_t bits = 0;
    for (const uint32_t member : shapes) bits |= uint64_t{1} << (member - shapes.front());
    return boolFrom(builder_.CreateTrunc(builder_.CreateLShr(builder_.getInt64(bits), position), builder_.getInt1Ty()));
  }
  llvm::Type* boolean = builder_.getInt8Ty();
  return builder_.CreateLoad(boolean,
                             builder_.CreateInBoundsGEP(boolean, module_.classTables.members(shapes), position));
}

Slots FunctionEmitter::emit(const ir::Invoke& invoke) {
  llvm::Value* shape = builder_.CreateZExt(loadShape(scalarOf(invoke.args.front())), builder_.getInt64Ty());
  llvm::Value* entry = builder_.CreateGEP(builder_.getPtrTy(), module_.classTables.methods(invoke.selector), shape);
  return emitIndirectCall(load(builder_.getPtrTy(), entry, {Region::Code}), slotsOf(invoke.args),
                          module_.throwPaths.givesFlag(invoke.selector), invoke.isTail && canDiscardFrame(invoke.args));
}

} // namespace funarg::jit::codegen

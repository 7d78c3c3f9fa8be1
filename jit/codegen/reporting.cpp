// Says which origin an allocation, an indirect call or a failure is reported at, and counts there.
//
// Library code is reported at the user's innermost call. Code that tracks that call keeps it in one variable, which
// each call of the user's sets, and which every call puts back when it returns. That gives what a walk of the stack
// would, and also sees the calls whose frames a tail call has replaced.
#include "jit/codegen/function_emitter.h"

namespace funarg::jit::codegen {

llvm::Value* FunctionEmitter::reportedAt(ir::Origin where) {
  if (where.isLibrary() && module_.usersCall()) return builder_.CreateLoad(builder_.getInt64Ty(), module_.usersCall());
  return builder_.getInt64(module_.indexOf(where));
}

llvm::Value* FunctionEmitter::noteUsersCall() {
  if (!module_.usersCall()) return nullptr;
  llvm::Value* outer = builder_.CreateLoad(builder_.getInt64Ty(), module_.usersCall());
  if (stmt_->where.isUsers()) builder_.CreateStore(reportedAt(stmt_->where), module_.usersCall());
  return outer;
}

void FunctionEmitter::restoreUsersCall(llvm::Value* outer) {
  if (outer) builder_.CreateStore(outer, module_.usersCall());
}

void FunctionEmitter::enterFocus() {
  module_.focusGate->enter(builder_, body_.owner);
  if (!module_.options.focus->counted.contains(body_.owner)) return;
  increment(builder_.CreateConstGEP1_64(builder_.getInt64Ty(), module_.counters(), runtime::Metadata::focusCounter),
            builder_.getInt64(1));
}

llvm::Value* FunctionEmitter::headerFor(uint32_t shape, ir::ObjectKind kind) {
  if (!module_.options.instrumented) return builder_.getInt64(shape);
  llvm::Value* firstSite = builder_.CreateMul(reportedAt(stmt_->where), builder_.getInt64(ir::objectKinds.size()));
  llvm::Value* site = builder_.CreateAdd(firstSite, builder_.getInt64(static_cast<uint64_t>(kind)));
  return builder_.CreateOr(builder_.CreateShl(site, runtime::header::labelShift), shape);
}

void FunctionEmitter::increment(llvm::Value* counter, llvm::Value* amount) {
  builder_.CreateStore(builder_.CreateAdd(builder_.CreateLoad(amount->getType(), counter), amount), counter);
}

void FunctionEmitter::count(uint64_t counter, llvm::Value* amount) {
  llvm::Value* first =
      builder_.CreateMul(reportedAt(stmt_->where), builder_.getInt64(runtime::Metadata::countersPerOrigin));
  llvm::Value* index = builder_.CreateAdd(first, builder_.getInt64(counter));
  increment(builder_.CreateGEP(amount->getType(), module_.counters(), index), amount);
}

void FunctionEmitter::countAllocation(ir::ObjectKind kind, llvm::Value* bytes) {
  if (!module_.options.instrumented) return;
  if (module_.focusGate && module_.options.focus->ignoredObjects.contains(stmt_->result)) return;
  llvm::Value* objects = module_.focusGate ? module_.focusGate->load(builder_) : builder_.getInt64(1);
  count(2 * static_cast<uint64_t>(kind), objects);
  count(2 * static_cast<uint64_t>(kind) + 1, builder_.CreateMul(bytes, objects));
}

void FunctionEmitter::countSequence(ir::TypeId type, llvm::Value* length) {
  if (!module_.options.instrumented) return;
  const ir::SequenceLayout& layout = module_.layouts.sequence(type);
  llvm::Value* end = builder_.CreateAdd(builder_.CreateMul(length, builder_.getInt64(layout.stride)),
                                        builder_.getInt64(layout.elementsOffset + layout.trailerBytes));
  llvm::Value* roundedUp = builder_.CreateAdd(end, builder_.getInt64(runtime::wordBytes - 1));
  countAllocation(ir::ObjectKind::Data, builder_.CreateAnd(roundedUp, -runtime::wordBytes));
}

} // namespace funarg::jit::codegen

// `Try`, `Throw` and `Search`. An exception travels by ordinary jumps and returns:
//
//   try { y = f(x) }                   link = {filter, chain, captures...}; chain = link
//   filter (e) {...}                   {y, threw} = call f(x); if threw goto unwind
//   handler (e) {...}                  chain = link.previous; goto end
//                             unwind:  chain = link.previous; e = thrown; ...
//
// throw_paths.h says which functions give the flag. A filter is a function of its own, as filter_chain.h describes.
#include "jit/codegen/function_emitter.h"

namespace funarg::jit::codegen {

// ---- Filters ----

/// A mutable variable is captured as the object that holds it.
SlotKinds FunctionEmitter::capturedSlots(ir::VarId var) {
  return source_.variables[var].isMutable ? SlotKinds{ir::Slot::Pointer} : module_.slotKinds(typeOf(var));
}

/// The previous link, and then the captures.
PackedSlots FunctionEmitter::linkLayout(const ir::Block& filter) {
  SlotKinds slots{ir::Slot::Pointer};
  for (const ir::VarId var : module_.survey.filterCaptures.at(&filter)) slots.append(capturedSlots(var));
  return {slots, FilterChain::previousOffset};
}

void FunctionEmitter::linkFilter(const ir::Block& filter) {
  llvm::GlobalVariable* head = module_.filterChain().head();
  const PackedSlots layout = linkLayout(filter);
  llvm::Value* link = makeFrameObject(layout);
  llvm::Value* previous = load(head->getValueType(), head, {Region::Filters});
  Slots slots{previous};
  for (const ir::VarId var : module_.survey.filterCaptures.at(&filter)) slots.append(values_[var.index]);
  store(module_.filter(filter, body_.owner), addressAt(link, FilterChain::codeOffset), {Region::Filters});
  storeSlots(slots, link, layout.offsets, {Region::Filters});
  store(link, head, {Region::Filters});
  cleanups_.back().previousLink = previous;
}

void FunctionEmitter::bindFilterParams() {
  const PackedSlots layout = linkLayout(body_.block);
  const uint32_t* offset = layout.offsets.begin() + 1;
  for (const ir::VarId var : module_.survey.filterCaptures.at(&body_.block)) {
    Slots slots;
    for (const ir::Slot slot : capturedSlots(var))
      slots.push_back(load(module_.typeOf(slot), addressAt(function_->getArg(0), *offset++), {Region::Filters}));
    bind(var, std::move(slots));
  }
  for (const ir::VarId param : body_.block.params) bind(param, {function_->getArg(1)});
}

Slots FunctionEmitter::emit(const ir::Search& search) {
  if (!isGuarded_) return {builder_.getInt8(0)};
  llvm::CallInst* call = builder_.CreateCall(module_.filterChain().search(), scalarOf(search.exception));
  call->setCallingConv(llvm::CallingConv::Tail);
  return {call};
}

// ---- Throwing and catching ----
// Accesses to the thrown exception are volatile, so that the optimiser moves none of them across an allocation.

Slots FunctionEmitter::emit(const ir::Try& attempt) {
  const Join end = newJoin(module_.slotTypes(resultType()), "endtry"), caught = newJoin({}, "catch");
  const bool wasGuarded = isGuarded_;
  cleanups_.push_back({.unwinding = caught.block});
  if (attempt.filter) linkFilter(*attempt.filter);
  isGuarded_ = wasGuarded || attempt.filter;
  emitBlock(attempt.body, &end);
  isGuarded_ = wasGuarded;
  cleanups_.resize(end.cleanupDepth);

  enter(caught);
  if (isReachable()) {
    llvm::GlobalVariable* thrown = module_.filterChain().thrown();
    llvm::Value* exception = builder_.CreateLoad(thrown->getValueType(), thrown, /*isVolatile=*/true);
    for (const ir::VarId param : attempt.handler.params) bind(param, {exception});
    emitBlock(attempt.handler, &end);
  }
  return enter(end);
}

void FunctionEmitter::emitThrow(const ir::Throw& leave, ir::Origin where) {
  if (!isGuarded_) return fail(runtime::failThrow, where);
  const FilterChain& chain = module_.filterChain();
  if (llvm::none_of(cleanups_, [](const Cleanup& cleanup) { return cleanup.previousLink != nullptr; })) {
    llvm::Value* link = load(chain.head()->getValueType(), chain.head(), {Region::Filters});
    failAtIf(where, builder_.CreateIsNull(link), runtime::failThrow);
  }
  builder_.CreateStore(scalarOf(leave.exception), chain.thrown(), /*isVolatile=*/true);
  builder_.CreateBr(unwindingFrom(cleanups_.size()));
  builder_.ClearInsertionPoint();
}

void FunctionEmitter::unwindIf(llvm::Value* threw) {
  llvm::BasicBlock *thrown = unwindingFrom(cleanups_.size()), *returned = newBlock("returned");
  builder_.CreateCondBr(threw, thrown, returned, rarely(module_.context));
  enter(returned);
}

llvm::BasicBlock* FunctionEmitter::unwindingFrom(size_t depth) {
  llvm::BasicBlock*& block = depth == 0 ? rethrow_ : cleanups_[depth - 1].unwinding;
  if (block) return block;
  const llvm::IRBuilderBase::InsertPointGuard resume(builder_);
  builder_.SetInsertPoint(block = newBlock("unwind"));
  if (depth > 0) {
    emitCleanup(cleanups_[depth - 1]);
    builder_.CreateBr(unwindingFrom(depth - 1));
    return block;
  }
  Slots results;
  for (llvm::Type* type : module_.slotTypes(body_.result)) results.push_back(llvm::PoisonValue::get(type));
  results.push_back(builder_.getTrue());
  leaveFrame(results);
  return block;
}

} // namespace funarg::jit::codegen

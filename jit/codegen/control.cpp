// Variables, blocks, branches, loops and calls.
#include "ir/traverse.h"
#include "ir/visit.h"
#include "jit/codegen/function_emitter.h"
#include "jit/codegen/splitting.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/CFG.h>

namespace funarg::jit::codegen {
namespace {

constexpr size_t largestWholeFunction = 6000; ///< In statements.

llvm::SmallVector<llvm::Type*> typesOf(llvm::ArrayRef<llvm::Value*> values) {
  return llvm::map_to_vector(values, [](llvm::Value* value) { return value->getType(); });
}

} // namespace

FunctionEmitter::FunctionEmitter(ModuleEmitter& module, ir::FuncId id, std::vector<Slots>& values)
    : module_(module), source_(module.source), definition_(source_.functions[id]), function_(module.function(id)),
      builder_(module.context), values_(values) {}

void FunctionEmitter::emit() {
  size_t statements = 0;
  bool restarts = false;
  ir::walk(definition_.body, [&](const ir::Stmt& stmt) {
    ++statements;
    const auto* call = stmt.as<ir::Call>();
    restarts |= call && call->isTail && &source_.functions[call->callee] == &definition_;
  });

  enter(newBlock("entry"));
  Slots params(llvm::make_pointer_range(function_->args()));
  const auto bindParams = [&](llvm::ArrayRef<llvm::Value*> rest) {
    for (const ir::VarId param : definition_.body.params) {
      const size_t count = module_.layouts.value(typeOf(param)).slots.size();
      bind(param, Slots(rest.take_front(count)));
      rest = rest.drop_front(count);
    }
  };
  bindParams(params);
  if (restarts) {
    restart_ = newJoin(typesOf(params), "restart");
    jump(restart_, params);
    bindParams(enter(restart_));
  }
  if (statements <= largestWholeFunction) return emitBlock(definition_.body, nullptr);

  // All returns meet, so that a part has few ways out.
  const Join end = newJoin(module_.slotTypes(definition_.result), "return");
  sharedReturn_ = &end;
  emitBlock(definition_.body, &end);
  sharedReturn_ = nullptr;
  const Slots result = enter(end);
  if (isReachable()) emitReturn(result);
  splitIntoParts(*function_, module_.keepsRetention);
}

// ---- Variables ----

Slots FunctionEmitter::slotsOf(const ir::Atom& atom) {
  return atom.var() ? values_[atom.var().index] : module_.constant(*atom.constant());
}

Slots FunctionEmitter::slotsOf(llvm::ArrayRef<ir::Atom> atoms) {
  Slots slots;
  for (const ir::Atom& atom : atoms) slots.append(slotsOf(atom));
  return slots;
}

void FunctionEmitter::bind(ir::VarId var, Slots slots) {
  const std::string& name = source_.variables[var].name;
  for (llvm::Value* slot : slots)
    if (!slot->hasName() && !llvm::isa<llvm::Constant>(slot)) slot->setName(name);
  values_[var.index] = std::move(slots);
}

/// Makes a use in the IR one that the optimiser cannot remove, where that would change the live bytes.
void FunctionEmitter::keepAlive(const ir::Atom& atom) {
  if (!module_.keepsRetention || !atom.var()) return;
  for (llvm::Value* slot : slotsOf(atom))
    if (isReference(slot->getType()) && !llvm::isa<llvm::Constant>(slot)) emitMarker(builder_, Marker::KeepAlive, slot);
}

Slots FunctionEmitter::emit(const ir::Copy& copy) {
  Slots slots = slotsOf(copy.value);
  if (!source_.variables[stmt_->result].isMutable) return slots;
  llvm::BasicBlock& entry = function_->getEntryBlock();
  for (llvm::Value*& slot : slots) {
    llvm::Value* address = llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(slot->getType());
    builder_.CreateStore(std::exchange(slot, address), address);
  }
  return slots;
}

Slots FunctionEmitter::emit(const ir::Read& read) {
  return llvm::map_to_vector(values_[read.var.index], [&](llvm::Value* address) -> llvm::Value* {
    return builder_.CreateLoad(llvm::cast<llvm::AllocaInst>(address)->getAllocatedType(), address);
  });
}

Slots FunctionEmitter::emit(const ir::Assign& assign) {
  for (const auto [slot, address] : llvm::zip(slotsOf(assign.value), values_[assign.var.index]))
    builder_.CreateStore(slot, address);
  return {};
}

// ---- Blocks ----

llvm::BasicBlock* FunctionEmitter::newBlock(const llvm::Twine& name) {
  return llvm::BasicBlock::Create(module_.context, name, function_);
}

void FunctionEmitter::enter(llvm::BasicBlock* block) {
  if (block != &function_->back()) block->moveAfter(&function_->back());
  builder_.SetInsertPoint(block);
}

FunctionEmitter::Join FunctionEmitter::newJoin(llvm::ArrayRef<llvm::Type*> types, const llvm::Twine& name) {
  Join join{.block = newBlock(name), .stackDepth = stackObjects_.size()};
  for (llvm::Type* type : types) join.phis.push_back(llvm::PHINode::Create(type, 2, "", join.block));
  return join;
}

void FunctionEmitter::jump(const Join& join, llvm::ArrayRef<llvm::Value*> values) {
  releaseStackObjects(join.stackDepth);
  for (const auto [phi, value] : llvm::zip(join.phis, values)) phi->addIncoming(value, builder_.GetInsertBlock());
  builder_.CreateBr(join.block);
  builder_.ClearInsertionPoint();
}

Slots FunctionEmitter::enter(const Join& join) {
  if (llvm::pred_empty(join.block)) {
    join.block->eraseFromParent();
    return {};
  }
  enter(join.block);
  return {join.phis.begin(), join.phis.end()};
}

void FunctionEmitter::releaseStackObjects(size_t depth) {
  for (size_t index = stackObjects_.size(); index > depth; --index)
    emitMarker(builder_, Marker::Release, stackObjects_[index - 1]);
}

void FunctionEmitter::emitBlock(const ir::Block& block, const Join* end) {
  const size_t stackDepth = stackObjects_.size();
  ++blockDepth_;
  for (const ir::Stmt& stmt : block.stmts) {
    stmt_ = &stmt;
    ir::forEachOperand(stmt.op, [&](const ir::Atom& operand) { keepAlive(operand); });
    Slots result = std::visit([&](const auto& op) { return emit(op); }, stmt.op);
    if (!isReachable()) break;
    bind(stmt.result, std::move(result));
  }
  if (isReachable()) {
    if (const ir::Atom* operand = ir::operandOf(block.exit)) keepAlive(*operand);
    if (std::holds_alternative<ir::Unreachable>(block.exit))
      fail(runtime::failUnreachable, block.where);
    else
      emitExit(block.exit, end);
  }
  --blockDepth_;
  stackObjects_.resize(stackDepth);
}

void FunctionEmitter::emitExit(const ir::Exit& exit, const Join* end) {
  ir::dispatch(
      exit, [&](const ir::Yield& yield) { end ? jump(*end, slotsOf(yield.value)) : emitReturn(slotsOf(yield.value)); },
      [&](const ir::Return& leave) { emitReturn(slotsOf(leave.value)); },
      [&](const ir::Break& leave) { jump(*labels_[leave.label.index].end, slotsOf(leave.value)); },
      [&](const ir::Continue& next) { jump(*labels_[next.label.index].nextTurn, {}); },
      [&](const ir::Fail& stop) { fail(runtime::fail, stop.where, scalarOf(stop.message)); },
      [](const ir::Unreachable&) {});
}

void FunctionEmitter::emitReturn(llvm::ArrayRef<llvm::Value*> values) {
  if (sharedReturn_) return jump(*sharedReturn_, values);
  releaseStackObjects(0);
  llvm::Value* result = values.size() == 1 ? values.front() : nullptr;
  if (values.size() > 1) {
    result = llvm::PoisonValue::get(function_->getReturnType());
    for (const auto [index, value] : llvm::enumerate(values)) result = builder_.CreateInsertValue(result, value, index);
  }
  result ? builder_.CreateRet(result) : builder_.CreateRetVoid();
  builder_.ClearInsertionPoint();
}

// ---- Branches and loops ----

Slots FunctionEmitter::emitBranches(llvm::Value* condition, const ir::Block& then, const ir::Block& otherwise) {
  llvm::BasicBlock *thenBlock = newBlock("then"), *elseBlock = newBlock("else");
  const Join end = newJoin(module_.slotTypes(resultType()), "endif");
  builder_.CreateCondBr(condition, thenBlock, elseBlock);
  enter(thenBlock);
  emitBlock(then, &end);
  enter(elseBlock);
  emitBlock(otherwise, &end);
  return enter(end);
}

Slots FunctionEmitter::emit(const ir::If& branch) {
  return emitBranches(conditionOf(branch.condition), branch.then, branch.otherwise);
}

Slots FunctionEmitter::emit(const ir::IfBound& test) {
  llvm::Value* closure = scalarOf(test.function);
  for (const ir::VarId param : test.then.params) bind(param, {closure});
  return emitBranches(builder_.CreateICmpEQ(loadCode(closure), module_.function(test.code)), test.then, test.otherwise);
}

Slots FunctionEmitter::emit(const ir::Match& match) {
  const ir::TypeId type = typeOf(match.subject);
  const std::vector<ir::Case>& cases = source_.types.variant(type).cases;
  const Slots subject = slotsOf(match.subject);
  const Join end = newJoin(module_.slotTypes(resultType()), "endmatch");

  std::vector<llvm::BasicBlock*> arms, targets(cases.size());
  llvm::BasicBlock* otherwise = nullptr;
  for (const ir::Arm& arm : match.arms) {
    arms.push_back(newBlock(arm.caseIndex ? cases[*arm.caseIndex].name : "otherwise"));
    (arm.caseIndex ? targets[*arm.caseIndex] : otherwise) = arms.back();
  }
  switchOnCase(subject, type, targets, otherwise);
  builder_.ClearInsertionPoint();
  for (const auto [arm, block] : llvm::zip(match.arms, arms)) {
    enter(block);
    if (arm.caseIndex) bindPayload(subject, type, *arm.caseIndex, arm.body.params);
    emitBlock(arm.body, &end);
  }
  return enter(end);
}

Slots FunctionEmitter::emit(const ir::Nested& nested) {
  const Join end = newJoin(module_.slotTypes(resultType()), "endblock");
  if (nested.label) labels_[nested.label.index] = {&end, nullptr};
  emitBlock(nested.body, &end);
  return enter(end);
}

Slots FunctionEmitter::emit(const ir::Loop& loop) {
  const Join head = newJoin({}, "loop"), end = newJoin(module_.slotTypes(resultType()), "endloop");
  if (loop.label) labels_[loop.label.index] = {&end, &head};
  jump(head, {});
  enter(head);
  emitBlock(loop.body, &head);
  return enter(end);
}

void FunctionEmitter::emitCountedLoop(llvm::Value* low, llvm::Value* high, const Join& end,
                                      llvm::function_ref<void(llvm::Value*, const Join&)> body) {
  const Join head = newJoin(builder_.getInt64Ty(), "for"), nextTurn = newJoin({}, "next");
  jump(head, low);
  llvm::Value* counter = enter(head).front();
  llvm::BasicBlock* turn = newBlock("turn");
  builder_.CreateCondBr(builder_.CreateICmpSLT(counter, high), turn, end.block);
  enter(turn);
  body(counter, nextTurn);
  enter(nextTurn);
  if (isReachable()) jump(head, builder_.CreateNSWAdd(counter, builder_.getInt64(1)));
  enter(end);
}

Slots FunctionEmitter::emit(const ir::For& loop) {
  const Join end = newJoin({}, "endfor");
  emitCountedLoop(scalarOf(loop.low), scalarOf(loop.high), end, [&](llvm::Value* counter, const Join& nextTurn) {
    if (loop.label) labels_[loop.label.index] = {&end, &nextTurn};
    for (const ir::VarId param : loop.body.params) bind(param, {counter});
    emitBlock(loop.body, &nextTurn);
  });
  return {};
}

// ---- Calls ----

Slots FunctionEmitter::emitCall(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value*> args, bool isTail) {
  if (isTail) releaseStackObjects(0);
  llvm::Value* outerCall = noteUsersCall();
  llvm::CallInst* call = builder_.CreateCall(callee, args);
  call->setCallingConv(llvm::CallingConv::Tail);
  llvm::Type* type = call->getType();
  if (isTail) {
    call->setTailCallKind(llvm::CallInst::TCK_MustTail);
    type->isVoidTy() ? builder_.CreateRetVoid() : builder_.CreateRet(call);
    builder_.ClearInsertionPoint();
    return {};
  }
  restoreUsersCall(outerCall);
  // Recursion with no way out should overflow the stack, and LLVM might turn it into an endless loop.
  if (callee.getCallee() == function_ && blockDepth_ == 1) call->setTailCallKind(llvm::CallInst::TCK_NoTail);

  if (type->isVoidTy()) return {};
  if (!type->isStructTy()) return {call};
  Slots results;
  for (unsigned index = 0; index < type->getStructNumElements(); ++index)
    results.push_back(builder_.CreateExtractValue(call, index));
  return results;
}

Slots FunctionEmitter::emit(const ir::Call& call) {
  llvm::Function* callee = module_.function(call.callee);
  if (!call.isTail || callee != function_) return emitCall(callee, slotsOf(call.args), call.isTail);
  noteUsersCall();
  jump(restart_, slotsOf(call.args));
  return {};
}

Slots FunctionEmitter::emit(const ir::Apply& apply) {
  if (module_.options.instrumented) count(runtime::Metadata::indirectCallCounter, builder_.getInt64(1));
  Slots args = slotsOf(apply.callee);
  args.append(slotsOf(apply.args));
  // The call is counted as indirect, so it must be timed as one: LLVM may not learn the target from a volatile load.
  llvm::LoadInst* code = loadCode(args.front());
  code->setVolatile(true);
  return emitCall({module_.signature(typesOf(args), resultType()), code}, args, apply.isTail);
}

/// A closure has held its code pointer since it was made.
Slots FunctionEmitter::emit(const ir::Bind& bind) { return slotsOf(bind.closure); }

Slots FunctionEmitter::emit(const ir::Lambda&) { llvm_unreachable("only converted modules are compiled"); }
Slots FunctionEmitter::emit(const ir::FunctionRef&) { llvm_unreachable("only converted modules are compiled"); }

} // namespace funarg::jit::codegen

// Variables, blocks, branches and loops.
#include "ir/failures.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "jit/codegen/function_emitter.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/CFG.h>
#include <llvm/Support/SaveAndRestore.h>

namespace funarg::jit::codegen {

// ---- Variables ----

constexpr Region frameVariables{Region::Variable, /*isAddressed=*/true};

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
  if (isInFrame(stmt_->result)) {
    const PackedSlots layout = variableLayout(stmt_->result);
    llvm::Value* object = makeFrameObject(layout);
    storeSlots(slots, object, layout.offsets, frameVariables);
    return {object};
  }
  llvm::BasicBlock& entry = function_->getEntryBlock();
  for (llvm::Value*& slot : slots) {
    llvm::Value* address = llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(slot->getType());
    builder_.CreateStore(std::exchange(slot, address), address);
  }
  return slots;
}

Slots FunctionEmitter::emit(const ir::Read& read) {
  if (isInFrame(read.var))
    return loadSlots(resultType(), values_[read.var.index].front(), variableLayout(read.var).offsets, frameVariables);
  return llvm::map_to_vector(values_[read.var.index], [&](llvm::Value* address) -> llvm::Value* {
    return builder_.CreateLoad(llvm::cast<llvm::AllocaInst>(address)->getAllocatedType(), address);
  });
}

Slots FunctionEmitter::emit(const ir::Assign& assign) {
  if (isInFrame(assign.var)) {
    storeSlots(slotsOf(assign.value), values_[assign.var.index].front(), variableLayout(assign.var).offsets,
               frameVariables);
    return {};
  }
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
  Join join{.block = newBlock(name), .cleanupDepth = cleanups_.size()};
  for (llvm::Type* type : types) join.phis.push_back(llvm::PHINode::Create(type, 2, "", join.block));
  return join;
}

void FunctionEmitter::jump(const Join& join, llvm::ArrayRef<llvm::Value*> values) {
  emitCleanups(join.cleanupDepth);
  branchTo(join, values);
}

void FunctionEmitter::branchTo(const Join& join, llvm::ArrayRef<llvm::Value*> values) {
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

void FunctionEmitter::emitCleanup(const Cleanup& cleanup) {
  if (cleanup.previousLink) store(cleanup.previousLink, module_.filterChain().head(), {Region::Filters});
  if (cleanup.stackObject) emitMarker(builder_, Marker::Release, cleanup.stackObject);
}

void FunctionEmitter::emitCleanups(size_t depth) {
  for (size_t index = cleanups_.size(); index > depth; --index) emitCleanup(cleanups_[index - 1]);
}

void FunctionEmitter::emitBlock(const ir::Block& block, const Join* end) {
  const size_t cleanupDepth = cleanups_.size();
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
    emitExit(block, end);
  }
  --blockDepth_;
  cleanups_.resize(cleanupDepth);
}

void FunctionEmitter::emitExit(const ir::Block& block, const Join* end) {
  ir::dispatch(
      block.exit,
      [&](const ir::Yield& yield) { end ? jump(*end, slotsOf(yield.value)) : emitReturn(slotsOf(yield.value)); },
      [&](const ir::Return& leave) { emitReturn(slotsOf(leave.value)); },
      [&](const ir::Break& leave) { jump(*labels_[leave.label.index].end, slotsOf(leave.value)); },
      [&](const ir::Continue& next) { jump(*labels_[next.label.index].nextTurn, {}); },
      [&](const ir::Fail& stop) { fail(runtime::fail, stop.where, scalarOf(stop.message)); },
      [&](const ir::Unreachable&) { fail(runtime::failUnreachable, block.where); },
      [&](const ir::Throw& leave) { emitThrow(leave, block.where); });
}

// ---- Branches and loops ----

Slots FunctionEmitter::emitBranches(llvm::Value* condition, const ir::Block& then, const ir::Block& otherwise) {
  llvm::BasicBlock *thenBlock = newBlock("then"), *elseBlock = newBlock("else");
  const Join end = newJoin(module_.slotTypes(resultType()), "endif");
  builder_.CreateCondBr(condition, thenBlock, elseBlock);
  const ir::Stmt& owner = *stmt_;
  for (const auto& [start, branch] : {std::pair(thenBlock, &then), std::pair(elseBlock, &otherwise)}) {
    const llvm::SaveAndRestore outer(isFailing_, isFailing_ || ir::onlyFails(owner, *branch));
    enter(start);
    emitBlock(*branch, &end);
  }
  return enter(end);
}

Slots FunctionEmitter::emit(const ir::If& branch) {
  return emitBranches(conditionOf(branch.condition), branch.then, branch.otherwise);
}

Slots FunctionEmitter::emit(const ir::IfBound& test) {
  llvm::Value* closure = scalarOf(test.function);
  for (const ir::VarId param : test.then.params) bind(param, {closure});
  return emitBranches(isBoundTo(test.function, test.code), test.then, test.otherwise);
}

/// A closure's type has one code, so its header tells as much as its code pointer. LLVM can make one jump of a chain of
/// such tests, as it cannot with addresses.
llvm::Value* FunctionEmitter::isBoundTo(const ir::Atom& function, ir::FuncId code) {
  if (source_.types.functionsAreFat) return builder_.CreateICmpEQ(codeOf(function), module_.function(code));
  const ir::TypeId closure = typeOf(source_.functions[code].body.params.front());
  const auto bound = module_.survey.boundCode.find(closure);
  if (bound == module_.survey.boundCode.end() || bound->second != code) return builder_.getFalse();
  return builder_.CreateICmpEQ(loadShape(scalarOf(function)), builder_.getInt32(module_.shapes.of(closure)));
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

} // namespace funarg::jit::codegen

// `Suspend`, `Resume` and `CopyStart`. The whole frame is saved, so the state-machine pass, which saves only what it
// finds live, is checked against a second opinion.
//
// A saved frame is a value whose bits are the point, and whose object is never written again:
//
//   [ the frame's slots... | a copy of each object that ends with its block... ]
#include "ir/interpreter/machine.h"
#include "ir/predicates.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::ir::interpreter {

Value& Machine::savedFrame(Object& holder, int64_t point) {
  if (!plan_.holderTypes.contains(holder.type.index)) fail("no function suspends in this holder");
  return writable(holder).elements().last(savedFrameCount)[point == startPoint ? 0 : 1];
}

Machine::SuspendedFrame Machine::describeFrame(const Suspend& node) const {
  SuspendedFrame frame{&node, procedure_};
  const size_t firstScope = frames_.back().firstScope;
  for (const Scope& scope : llvm::drop_begin(scopes_, firstScope)) {
    frame.scopes.push_back({scope.block, scope.next, scope.firstSlot - base_});
    for (const Stmt& stmt : std::span(scope.block->stmts.data(), scope.next - 1))
      if (const Home& home = plan_.homes[stmt.result.index]; isAddress(module_.types, home.type) && !home.inCell)
        frame.addressSlots.push_back(home.slot);
  }
  for (const OpenTry& open : tries_)
    if (open.scope > firstScope) frame.tries.push_back({open.stmt, open.scope - firstScope, open.slot - base_});
  for (const size_t slot : stackObjectSlots_)
    if (slot >= base_) frame.ownedSlots.push_back(slot - base_);
  return frame;
}

/// `object` must be reachable from a root.
Object* Machine::duplicate(Object& object) {
  Object* const copy = heap_.allocate(object.length, object.elementBytes);
  for (int64_t index = 0; index < object.length; ++index) copy->set(index, object.get(index));
  copy->isSigned = object.isSigned;
  copy->type = object.type;
  copy->ofClass = object.ofClass;
  return copy;
}

void Machine::execute(const Suspend& node) {
  Object* const holder = mutableValue(node.holder).object;
  if (!holder) throw nullReference(stmt_->where);
  if (frames_.back().resumed && frames_.back().resumed != holder) fail("a resumed function suspends in another holder");
  SuspendedFrame& frame = suspendedFrames_[{holder->type, node.point}];
  if (!frame.node) frame = describeFrame(node);

  const std::span<const Value> slots = std::span(stack_).subspan(base_);
  Value& place = savedFrame(*holder, node.point);
  place = {node.point, heap_.allocate(std::ssize(slots) + std::ssize(frame.ownedSlots))};
  Value* next = std::ranges::copy(slots, place.object->elements().data()).out;
  for (const size_t slot : frame.ownedSlots) *next++ = {0, duplicate(*slots[slot].object)};
  enter(node.leave);
}

void Machine::execute(const Resume& node) {
  Object& holder = objectOf(node.holder);
  const Value point = operand(node.point), signal = operand(node.signal);
  Value& saved = savedFrame(holder, point.bits);
  if (!saved.object || saved.bits != point.bits)
    fail("this holder does not wait at point " + std::to_string(point.bits));

  const SuspendedFrame& frame = suspendedFrames_.at({holder.type, point.bits});
  restoreFrame(frame, *saved.object);
  frames_.back().resumed = &holder;
  savedFrame(holder, startPoint + 1) = {};
  if (!lastingStarts_.contains(holder.type)) saved = {};
  mutableValue(frame.node->holder) = {0, &holder};
  push(signal);
}

void Machine::restoreFrame(const SuspendedFrame& frame, Object& saved) {
  pushFrame(frame.procedure, usersCall());
  const size_t firstScope = frames_.back().firstScope;
  scopes_.pop_back();
  for (const Scope& scope : frame.scopes) scopes_.push_back({scope.block, scope.next, base_ + scope.firstSlot});
  const std::span<Value> copies = saved.elements().last(frame.ownedSlots.size());
  stack_.insert(stack_.end(), saved.elements().data(), copies.data());

  llvm::DenseMap<Object*, Object*> moved;
  for (const auto [slot, copy] : llvm::zip_equal(frame.ownedSlots, copies)) {
    Object*& owned = stack_[base_ + slot].object;
    Object* const old = std::exchange(owned, duplicate(*copy.object));
    moved[old] = owned;
    stackObjectSlots_.push_back(base_ + slot);
  }
  for (const size_t slot : frame.addressSlots) relocate(stack_[base_ + slot], moved);
  for (const OpenTry& open : frame.tries) {
    openTry(*open.stmt, firstScope + open.scope, base_ + open.slot);
    stack_[base_ + open.slot].object = closeFilter(*open.stmt);
  }
}

void Machine::execute(const CopyStart& node) {
  Object &from = objectOf(node.from), &to = objectOf(node.to);
  if (&from != &to && savedFrame(to, startPoint + 1).object) fail("a start is copied to a holder that is waiting");
  savedFrame(to, startPoint) = savedFrame(from, startPoint);
  push({});
}

} // namespace funarg::ir::interpreter

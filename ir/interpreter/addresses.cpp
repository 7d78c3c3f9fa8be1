// Addresses. Each is a `Value` of one of these forms:
//
//   leads to                               bits                     object
//   a variable, a field or an element      the index in the object  the cell, the record or the array
//   a global                               one more than its index
//   a field of a value at another address  the field's complement   that address, and the number of fields
#include "ir/interpreter/machine.h"

namespace funarg::ir::interpreter {
namespace {

bool leadsIntoValue(Value address) { return address.bits < 0; }
Value enclosingAddress(Value address) { return address.object->elements()[0]; }
int64_t enclosingFieldCount(Value address) { return address.object->elements()[1].bits; }

} // namespace

void Machine::execute(const VariableAddress& node) { push(slotOf(node.var)); }
void Machine::execute(const GlobalAddress& node) { push({node.global.index + 1}); }

void Machine::execute(const FieldAddress& node) {
  const auto* address = module_.types.as<AddressType>(typeOf(node.object));
  if (!address) return push({node.field, &objectOf(node.object)});
  Object* const step = heap_.allocate(2);
  step->elements()[0] = operand(node.object);
  step->elements()[1] = {std::ssize(module_.types.components(address->target))};
  push({~int64_t{node.field}, step});
}

void Machine::execute(const ElementAddress& node) {
  Object& array = objectOf(node.sequence);
  push({indexInto(array, node.index), &array});
}

void Machine::execute(const Load& node) { push(load(operand(node.address))); }

void Machine::execute(const Store& node) {
  store(operand(node.address), operand(node.value));
  push({});
}

/// The record or the array that an address leads into, or null.
Value Machine::baseOf(Value address) const {
  while (leadsIntoValue(address)) address = enclosingAddress(address);
  return address.object && address.object->type ? address : Value{};
}

Value Machine::load(Value address) {
  if (address == Value{}) throw nullReference(stmt_->where);
  if (!address.object) return globals_[address.bits - 1];
  if (!leadsIntoValue(address)) return alive(address).object->get(address.bits);
  Object* const whole = load(enclosingAddress(address)).object;
  return whole ? whole->elements()[~address.bits] : Value{};
}

void Machine::store(Value address, Value value) {
  // Copies of a value share its fields, so each value around the target is replaced by a new one.
  for (; leadsIntoValue(address); address = enclosingAddress(address)) {
    push(value); // The allocation may collect.
    Object* const whole = heap_.allocate(enclosingFieldCount(address));
    stack_.pop_back();
    if (Object* const old = load(enclosingAddress(address)).object)
      std::ranges::copy(old->elements(), whole->elements().begin());
    whole->elements()[~address.bits] = value;
    value = {0, whole};
  }
  if (address == Value{}) throw nullReference(stmt_->where);
  if (address.object)
    writable(*alive(address).object).set(address.bits, value);
  else
    globals_[address.bits - 1] = value;
}

/// Makes `address`, which is a root, lead into the new place of its object if that has moved.
void Machine::relocate(Value& address, const llvm::DenseMap<Object*, Object*>& moved) {
  if (leadsIntoValue(address)) {
    address.object = duplicate(*address.object);
    relocate(address.object->elements()[0], moved);
  } else if (Object* const place = moved.lookup(address.object)) {
    address.object = place;
  }
}

} // namespace funarg::ir::interpreter

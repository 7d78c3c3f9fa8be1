// Records, variants, arrays and literals, and what they are charged.
#include "ir/interpreter/machine.h"

#include "ir/traverse.h"

namespace funarg::ir::interpreter {

// ---- Making objects ----

Object* Machine::gather(const std::vector<Atom>& atoms, Lifetime lifetime, int64_t spareElements) {
  Object* const object = heap_.allocate(std::ssize(atoms) + spareElements, sizeof(Value), lifetime);
  std::ranges::transform(atoms, object->elements().begin(), [&](const Atom& atom) { return operand(atom); });
  return object;
}

Object* Machine::box(Value value) {
  Object* const object = heap_.allocate(1);
  object->elements().front() = value;
  return object;
}

/// Gives `object` the type and the class that the statement makes it with.
Object* Machine::stamp(Object* object) const {
  object->type = typeOf(stmt_->result);
  if (const ClassId* made = classOf(stmt_->op)) object->ofClass = *made;
  if (object->type == textType) object->ofClass = module_.textClass;
  return object;
}

// The statement pushes `object` next.
Object* Machine::place(Object* object, Placement placement, uint64_t bytes) {
  if (placement == Placement::Stack) {
    stackObjectSlots_.push_back(stack_.size());
  } else {
    object->chargedBytes = bytes;
    allocatedBytes_ += bytes;
    if (module_.isCounted) counter_.adopt(*object);
    tally().allocations[static_cast<size_t>(allocatedKind(module_, *stmt_).value_or(ObjectKind::Data))] += {1, bytes};
  }
  return stamp(object);
}

Object* Machine::makeObject(const std::vector<Atom>& fields, Placement placement, uint32_t caseIndex) {
  if (!allocatedKind(module_, *stmt_)) return fields.empty() ? nullptr : gather(fields);
  if (placement != Placement::Static) {
    const TypeId type = typeOf(stmt_->result);
    Object* const made =
        gather(fields, Lifetime::Collected, plan_.holderTypes.contains(type.index) ? savedFrameCount : 0);
    return place(made, placement, layouts_.object(type, caseIndex).bytes);
  }
  Object*& object = staticObjects_[stmt_->result];
  if (!object) object = stamp(gather(fields, Lifetime::Permanent));
  return object;
}

Object* Machine::makeSequence(int64_t length, Placement placement) {
  const TypeId type = typeOf(stmt_->result), element = module_.types.elementType(type);
  const SequenceLayout& layout = layouts_.sequence(type);
  const bool isBare = isNumber(element) || element == boolType || layout.stride == 0;
  const uint8_t bareBytes = isFloat(element) ? sizeof(double) : layout.stride;
  Object* const sequence = heap_.allocate(length, isBare ? bareBytes : sizeof(Value));
  sequence->isSigned = isInteger(element) && !isUnsigned(element);
  return place(sequence, placement, layout.bytes(length));
}

Value Machine::literal(const std::string& utf8, TypeId type) {
  const auto make = [&]<class Unit>(const std::basic_string<Unit>& units) {
    Object* const object = heap_.allocate(std::ssize(units), sizeof(Unit), Lifetime::Permanent);
    std::ranges::copy(units, object->elements<Unit>().begin());
    object->type = type;
    if (type == textType) object->ofClass = module_.textClass;
    return Value{0, object};
  };
  return type == strType ? make(utf8) : make(toUtf16(utf8));
}

Value Machine::literal(Constant constant) {
  Value& value = (constant.type == strType ? strLiterals_ : textLiterals_)[constant.bits - 1];
  if (!value.object) value = literal(module_.textOf(constant), constant.type);
  return value;
}

void Machine::execute(const New& node) {
  Object* const object = makeObject(node.fields, node.placement, 0);
  if (audience_ && object) showObject(*object);
  push({0, object});
}

void Machine::execute(const Construct& node) {
  const VariantForm form = module_.types.variant(typeOf(stmt_->result)).form;
  if (form == VariantForm::Union)
    return push({node.caseIndex, node.payload.empty() ? nullptr : &objectOf(node.payload.front())});
  push({node.caseIndex + (form == VariantForm::Boxed), makeObject(node.payload, node.placement, node.caseIndex)});
}

void Machine::execute(const NewArray& node) {
  const int64_t length = operand(node.length).bits;
  if (length < 0) throw negativeLength(stmt_->where, length);
  Object* const array = makeSequence(length);
  if (const Value fill = operand(node.fill); fill != Value{} && array->elementBytes != 0)
    for (int64_t index = 0; index < length; ++index) array->set(index, fill);
  push({0, array});
}

void Machine::execute(const ArrayOf& node) {
  Object* const array = makeSequence(std::ssize(node.elements), node.placement);
  for (int64_t index = 0; index < array->length; ++index) array->set(index, operand(node.elements[index]));
  push({0, array});
}

// ---- Reading and writing them ----

Object& Machine::objectOf(const Atom& atom) {
  Object* const object = operand(atom).object;
  if (!object) throw nullReference(stmt_->where);
  return *object;
}

Object& Machine::writable(Object& object) const {
  if (object.lifetime == Lifetime::Permanent) fail("a literal or a static object is written to");
  return object;
}

int64_t Machine::indexInto(const Object& sequence, const Atom& index) {
  const int64_t position = operand(index).bits;
  if (position < 0 || position >= sequence.length) throw indexOutOfRange(stmt_->where, position, sequence.length);
  return position;
}

void Machine::execute(const GetField& node) {
  if (Object* const object = operand(node.object).object) return push(object->elements()[node.field]);
  if (module_.types.isReference(typeOf(node.object))) throw nullReference(stmt_->where);
  push({});
}

void Machine::execute(const SetField& node) {
  writable(objectOf(node.object)).elements()[node.field] = operand(node.value);
  push({});
}

void Machine::execute(const GetElement& node) {
  Object& sequence = objectOf(node.sequence);
  push(sequence.get(indexInto(sequence, node.index)));
}

void Machine::execute(const SetElement& node) {
  Object& sequence = objectOf(node.sequence);
  const int64_t index = indexInto(sequence, node.index);
  writable(sequence).set(index, operand(node.value));
  push({});
}

} // namespace funarg::ir::interpreter

// Compares what a statement has with what it needs, and words the difference.
#include "ir/verifier/checker.h"

#include <algorithm>
#include <span>

namespace funarg::ir::verifier {

void Verifier::expect(TypeId found, TypeId wanted, const Twine& what) const {
  if (found != wanted) refuse(what + " has type " + name(found) + ", but must have type " + name(wanted));
}

void Verifier::gives(const Context& context, TypeId type) const {
  expect(context.type, type, "the statement's variable");
}

void Verifier::expectCount(size_t found, size_t wanted, const char* what) const {
  if (found != wanted)
    refuse("expected " + Twine(wanted) + " " + what + (wanted == 1 ? "" : "s") + ", but found " + Twine(found));
}

void Verifier::expectAll(const std::vector<Atom>& atoms, const std::vector<TypeId>& wanted, const char* what) {
  expectCount(atoms.size(), wanted.size(), what);
  for (size_t index = 0; index < atoms.size(); ++index)
    expect(operand(atoms[index]), wanted[index], Twine(what) + " " + Twine(index + 1));
}

void Verifier::expectSignature(TypeId type, FuncId code, size_t fixedCount) {
  const FunctionType& wanted = expectKind<FunctionType>(type, "a function");
  const FunctionType found = function(code);
  if (found.result != wanted.result || !std::ranges::equal(std::span(found.params).subspan(fixedCount), wanted.params))
    refuse("the parameters and result of " + name(code) + " do not fit the type " + name(type));
}

void Verifier::expectNoAddress(TypeId type, const Twine& what) const {
  if (types_.as<AddressType>(type)) refuse(what + " cannot be an address");
}

TypeId Verifier::firstParameter(FuncId code, const char* role) {
  const FunctionType signature = function(code);
  if (signature.params.empty()) refuse(name(code) + " has no parameter to take its " + role);
  return signature.params.front();
}

TypeId Verifier::closureOf(FuncId code) {
  const TypeId type = firstParameter(code, "closure");
  const auto* record = types_.as<RecordType>(type);
  if (!record || !record->holdsCode())
    refuse("the first parameter of " + name(code) + " must be a closure record, but has type " + name(type));
  return type;
}

TypeId Verifier::field(TypeId aggregate, uint32_t index) const {
  const auto* tuple = types_.as<TupleType>(aggregate);
  const size_t count =
      tuple ? tuple->elements.size() : expectKind<RecordType>(aggregate, "a record or a tuple").fields.size();
  if (index >= count) refuse(name(aggregate) + " has no field " + Twine(index));
  return types_.fieldType(aggregate, index);
}

const Case& Verifier::caseOf(const VariantType& variant, uint32_t index) const {
  if (index >= variant.cases.size()) refuse("`" + variant.name + "` has no case " + Twine(index));
  return variant.cases[index];
}

TypeId Verifier::element(TypeId sequence, bool isWritten) const {
  if (!types_.elementType(sequence)) refuse("expected an array, but the type is " + name(sequence));
  if (isWritten && sequence == strType) refuse("the bytes of a str cannot be written");
  return types_.elementType(sequence);
}

} // namespace funarg::ir::verifier

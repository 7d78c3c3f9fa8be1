#include "ir/types.h"

#include "ir/visit.h"

namespace funarg::ir {

TypeTable::TypeTable() {
  for (uint32_t index = boolType.index; index <= objectType.index; ++index) types_.add(static_cast<Primitive>(index));
  tuple({});
}

TypeId TypeTable::intern(Type type, std::vector<TypeId> components) {
  auto [entry, isNew] = structural_.try_emplace({type.index(), std::move(components)});
  if (isNew) entry->second = types_.add(std::move(type));
  return entry->second;
}

TypeId TypeTable::tuple(std::vector<TypeId> elements) {
  TupleType type{elements};
  return intern(std::move(type), std::move(elements));
}

TypeId TypeTable::array(TypeId element) { return intern(ArrayType{element}, {element}); }

TypeId TypeTable::address(TypeId target) { return intern(AddressType{target}, {target}); }

TypeId TypeTable::function(std::vector<TypeId> params, TypeId result) {
  FunctionType type{params, result};
  params.push_back(result);
  return intern(std::move(type), std::move(params));
}

bool TypeTable::isReference(TypeId id) const {
  if (const auto* record = as<RecordType>(id)) return record->form != RecordForm::Value;
  if (const auto* variant = as<VariantType>(id)) return variant->form != VariantForm::Unboxed;
  return id == objectType || as<FunctionType>(id) || elementType(id);
}

TypeId TypeTable::fieldType(TypeId aggregate, uint32_t index) const {
  if (const auto* tuple = as<TupleType>(aggregate)) return tuple->elements[index];
  return record(aggregate).fields[index].type;
}

TypeId TypeTable::elementType(TypeId sequence) const {
  if (sequence == strType) return byteType;
  if (sequence == textType) return charType;
  const auto* array = as<ArrayType>(sequence);
  return array ? array->element : TypeId{};
}

std::vector<TypeId> TypeTable::components(TypeId id) const {
  std::vector<TypeId> parts;
  dispatch(
      types_[id], [](Primitive) {}, [&](const TupleType& tuple) { parts = tuple.elements; },
      [&](const ArrayType& array) { parts.push_back(array.element); },
      [&](const AddressType& address) { parts.push_back(address.target); },
      [&](const FunctionType& function) {
        parts = function.params;
        parts.push_back(function.result);
      },
      [&](const RecordType& record) {
        for (const Field& field : record.fields) parts.push_back(field.type);
      },
      [&](const VariantType& variant) {
        for (const Case& each : variant.cases) parts.insert(parts.end(), each.payload.begin(), each.payload.end());
      });
  return parts;
}

} // namespace funarg::ir

// Maps C# types to IR types, on demand.
#include "frontend/csharp/instantiation/representation.h"

#include "frontend/csharp/limits.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

Representation::Representation(Program& program, const Variance& variance, ir::Module& module, Origins& origins,
                               const SourceLoc& where)
    : program_(program), variance_(variance), module_(module), origins_(origins), where_(where) {}

void Representation::countInstantiation(const Type* type) {
  typeSizeLimit.check(type->size, where_);
  if (!type->arguments.empty()) instantiationLimit.check(++instantiations_, where_);
}

ir::TypeId Representation::typeOf(const Type* type) {
  switch (type->kind) {
  case TypeKind::Void: return ir::unitType;
  case TypeKind::Bool: return ir::boolType;
  case TypeKind::Byte: return ir::byteType;
  case TypeKind::Char: return ir::charType;
  case TypeKind::Int: return ir::int32Type;
  case TypeKind::Long: return ir::intType;
  case TypeKind::Double: return ir::floatType;
  case TypeKind::String: return ir::textType;
  case TypeKind::Enum: return typeOf(program_.underlyingType(type));
  case TypeKind::Nullable: return nullableOf(type->erased);
  case TypeKind::Array: return module_.types.array(typeOf(type->element()));
  case TypeKind::Class:
  case TypeKind::Struct: return recordFor(type->erased);
  case TypeKind::Delegate: return delegateFor(variance_.representative(type));
  case TypeKind::Object:
  case TypeKind::AnyDelegate:
    if (!object_) object_ = module_.types.add(ir::VariantType{"Object", {{"Null"}}, ir::VariantForm::Union});
    return object_;
  case TypeKind::Tuple: {
    std::vector<ir::TypeId> elements;
    for (const Type* element : type->arguments) elements.push_back(typeOf(element));
    return module_.types.tuple(std::move(elements));
  }
  case TypeKind::Parameter: break;
  }
  llvm_unreachable("only closed types are lowered");
}

ir::TypeId Representation::recordFor(const Type* type) {
  if (const auto found = nominal_.find(type); found != nominal_.end()) return found->second;
  countInstantiation(type);
  const ir::RecordForm form = type->isValue() ? ir::RecordForm::Value : ir::RecordForm::Object;
  const ir::TypeId id = nominal_[type] = module_.types.add(ir::RecordType{type->symbol->name, {}, form});
  std::vector<ir::Field> fields;
  for (const Field* field : program_.membersOf(type->symbol).fields) {
    if (field->isStatic) continue;
    fieldIndices_[field] = fields.size();
    fields.push_back({field->name, typeOf(program_.typeOfMember(field->type, type)), origins_.of(*field)});
  }
  module_.types.record(id).fields = std::move(fields);
  return id;
}

/// A record, since .NET pads a `Nullable` otherwise than a tuple.
ir::TypeId Representation::nullableOf(const Type* type) {
  const ir::TypeId value = typeOf(type->element());
  ir::TypeId& id = nullables_[value];
  if (!id)
    id = module_.types.add(
        ir::RecordType{"Nullable", {{"hasValue", ir::boolType}, {"value", value}}, ir::RecordForm::Value});
  return id;
}

/// An entry with no id marks a type that is under way. Meeting it again shows that the type mentions itself, which a
/// structural type cannot.
ir::TypeId Representation::delegateFor(const Type* type) {
  const auto [entry, isNew] = nominal_.try_emplace(type);
  ir::TypeId& id = entry->second;
  if (!isNew) return id ? id : id = module_.types.add(ir::RecordType{type->symbol->name, {}, ir::RecordForm::Value});
  countInstantiation(type);
  const ir::TypeId function = functionTypeOf(type);
  if (!id) return id = function;
  module_.types.record(id).fields = {{"invoke", function}};
  return id;
}

ir::FunctionType Representation::functionTypeOf(const Signature& signature) {
  ir::FunctionType function;
  std::vector<ir::TypeId> results{typeOf(signature.result)};
  for (const Parameter& parameter : signature.parameters) {
    if (parameter.refKind != RefKind::Out) function.params.push_back(typeOf(parameter.type));
    if (parameter.isByReference()) results.push_back(typeOf(parameter.type));
  }
  function.result = results.size() == 1 ? results.front() : module_.types.tuple(results);
  return function;
}

ir::TypeId Representation::functionTypeOf(const Type* delegate) {
  ir::FunctionType function = functionTypeOf(signatureOf(delegate));
  return module_.types.function(std::move(function.params), function.result);
}

uint32_t Representation::indexOf(const Field& field) { return fieldIndices_.at(&field); }

ir::GlobalId Representation::globalFor(const Field& field, const Type* owner) {
  ir::GlobalId& id = globals_[{&field, owner}];
  if (!id) id = module_.globals.add({field.name, typeOf(program_.typeOfMember(field.type, owner))});
  return id;
}

ir::TypeId Representation::boxOf(const Type* type) {
  ir::TypeId& id = boxes_[type->erased];
  if (id) return id;
  ir::RecordType box{"PlainObject"};
  if (!type->isDynamic()) box = {"Boxed" + (type->symbol ? type->symbol->name : "Tuple"), {{"value", typeOf(type)}}};
  return id = module_.types.add(std::move(box));
}

uint32_t Representation::caseOf(const Type* type) {
  const ir::TypeId object = typeOf(program_.objectType);
  const ir::TypeId payload = needsBox(type) || type->isDynamic() ? boxOf(type) : typeOf(type);
  const auto [entry, isNew] = caseOfPayload_.try_emplace(payload, cases_.size());
  if (isNew) {
    cases_.push_back(type);
    module_.types.variant(object).cases.push_back({"Is" + (type->symbol ? type->symbol->name : "Other"), {payload}});
  }
  if (!identical(cases_[entry->second], type) && !type->isDynamic())
    unsupported(where_, "holding both " + quote(cases_[entry->second]) + " and " + quote(type) + " as `object` is");
  return entry->second;
}

} // namespace funarg::frontend::csharp

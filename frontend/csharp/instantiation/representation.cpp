// Maps C# types to IR types, on demand.
#include "frontend/csharp/instantiation/representation.h"

#include "frontend/csharp/instantiation/classes.h"
#include "frontend/csharp/limits.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"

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
  if (type->isNumeric() || type->is(TypeKind::Bool)) return primitiveOf(type);
  if (holdsAnyLayout(type)) return ir::objectType;
  switch (type->kind) {
  case TypeKind::Void: return ir::unitType;
  case TypeKind::Address: return module_.types.address(typeOf(type->element()));
  case TypeKind::String: return ir::textType;
  case TypeKind::Enum: return typeOf(program_.underlyingType(type));
  case TypeKind::Nullable: return nullableOf(type->erased);
  case TypeKind::Array:
    return module_.types.array(variance_.holdsObjects(type) ? ir::objectType : typeOf(type->element()));
  case TypeKind::Class: return recordFor(type->erased);
  case TypeKind::Struct: return isLibraryType(type, "ChainEntry") ? typeOf(type->element()) : recordFor(type->erased);
  case TypeKind::Delegate: return delegateFor(variance_.representative(type));

  case TypeKind::Tuple: {
    std::vector<ir::TypeId> elements;
    for (const Type* element : type->arguments) elements.push_back(typeOf(element));
    return module_.types.tuple(std::move(elements));
  }
  default: llvm_unreachable("only closed types are lowered");
  }
}

ir::TypeId Representation::recordFor(const Type* type) {
  if (const auto found = nominal_.find(type); found != nominal_.end()) return found->second;
  countInstantiation(type);
  const ir::RecordForm form = type->isValue() ? ir::RecordForm::Value : ir::RecordForm::Object;
  const std::string name = type->symbol->rank > 0 ? "Array" : type->symbol->name;
  const ir::TypeId id = nominal_[type] = module_.types.add(ir::RecordType{name, {}, form});
  const Type* base = baseOf(type);
  const ir::TypeId extended = base && !holdsAnyLayout(base) ? recordFor(base->erased) : ir::TypeId{};
  std::vector<ir::Field> fields;
  addFields(type, fields);
  module_.types.record(id).fields = std::move(fields);
  module_.types.record(id).base = extended;
  module_.types.record(id).startsOnWord = base && isLibraryType(base, "Machine");
  return id;
}

/// The base's record may be under way, so its fields are not taken from there.
void Representation::addFields(const Type* type, std::vector<ir::Field>& fields) {
  if (const Type* base = baseOf(type)) addFields(base, fields);
  program_.libraryBinder->bindFields(*type->symbol);
  for (const Field* field : program_.membersOf(type->symbol).fields) {
    if (field->isStatic) continue;
    fieldIndices_[field] = fields.size();
    fields.push_back({field->name, typeOf(typeOfMember(field->type, type)), origins_.of(*field)});
  }
}

ir::TypeId Representation::objectLayoutOf(const Type* type) {
  const Type* box = boxClassOf(program_, type);
  if (!box) return type->is(TypeKind::Object) ? recordFor(type) : typeOf(type);
  const ir::TypeId id = recordFor(box);
  module_.types.record(id).name = "Boxed" + (type->symbol ? type->symbol->name : "Tuple");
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
  for (const Parameter& parameter : signature.parameters)
    function.params.push_back(typeOf(passedAs(parameter.type, parameter.refKind)));
  function.result = typeOf(passedAs(signature.result, signature.resultRefKind));
  return function;
}

ir::TypeId Representation::functionTypeOf(const Type* delegate) {
  ir::FunctionType function = functionTypeOf(signatureOf(delegate));
  return module_.types.function(std::move(function.params), function.result);
}

uint32_t Representation::sourceTypeOf(const Type* type) {
  if (type->isNumeric() || type->is(TypeKind::Object)) return 0;
  return sourceTypes_.try_emplace(type->erased, sourceTypes_.size() + 1).first->second;
}

uint32_t Representation::indexOf(const Field& field, const Type* owner) {
  typeOf(owner);
  return fieldIndices_.at(&field);
}

ir::GlobalId Representation::globalFor(const Field& field, const Type* owner) {
  ir::GlobalId& id = globals_[{&field, owner}];
  if (!id) id = module_.globals.add({field.name, typeOf(typeOfMember(field.type, owner)), origins_.of(field)});
  return id;
}

} // namespace funarg::frontend::csharp

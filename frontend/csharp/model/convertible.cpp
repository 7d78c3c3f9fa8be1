// The standard conversions, after chapter 10 of the C# specification.
#include "frontend/csharp/model/convertible.h"

#include "frontend/csharp/model/symbols.h"

namespace funarg::frontend::csharp {
namespace {

bool isDelegate(const Type* type) {
  return type->is(TypeKind::Delegate) || (type->parameter && type->parameter->isDelegate);
}

bool isVariant(const Type* from, const Type* to) {
  if (!from->is(TypeKind::Delegate) || from->symbol != to->symbol) return false;
  for (size_t index = 0; index < from->arguments.size(); ++index) {
    const TypeParameter& parameter = *from->symbol->typeParameters[index];
    const Type* source = from->arguments[index];
    const Type* target = to->arguments[index];
    if (parameter.isContravariant) std::swap(source, target);
    const bool varies = parameter.isCovariant || parameter.isContravariant;
    if (!(varies ? isReferenceConvertible(source, target) : identical(source, target))) return false;
  }
  return true;
}

bool derivesFromEventArgs(const Type* from, const Type* to) {
  if (!to->symbol || !to->symbol->isLibrary || to->symbol->name != "EventArgs") return false;
  return from->is(TypeKind::Class) && !from->symbol->parts.empty() && !from->symbol->parts.front()->bases.empty();
}

bool areTuples(const Type* from, const Type* to, bool (*convertible)(const Type*, const Type*)) {
  return from->is(TypeKind::Tuple) && to->is(TypeKind::Tuple) &&
         std::equal(from->arguments.begin(), from->arguments.end(), to->arguments.begin(), to->arguments.end(),
                    convertible);
}

} // namespace

bool isReferenceConvertible(const Type* from, const Type* to) {
  if (identical(from, to)) return true;
  if (!from->isReference()) return false;
  if (to->is(TypeKind::Object)) return true;
  if (to->is(TypeKind::AnyDelegate)) return isDelegate(from);
  if (from->is(TypeKind::Array) && to->is(TypeKind::Array))
    return isReferenceConvertible(from->element(), to->element());
  return isVariant(from, to) || derivesFromEventArgs(from, to);
}

bool isException(const Type* type) {
  return type->symbol && type->symbol->isLibrary && type->symbol->name.ends_with("Exception");
}

bool isImplicitlyConvertible(const Type* from, const Type* to) {
  if (from->is(TypeKind::Void) || to->is(TypeKind::Void)) return false;
  if (to->is(TypeKind::Object) || isReferenceConvertible(from, to)) return true;
  if (isException(from) && isException(to)) return to->symbol->name == "Exception";
  if (from->isNumeric() && to->isNumeric()) return from->kind < to->kind && !to->is(TypeKind::Char);
  if (to->is(TypeKind::Nullable)) return isImplicitlyConvertible(from->withoutNullable(), to->element());
  return areTuples(from, to, isImplicitlyConvertible);
}

bool isExplicitlyConvertible(const Type* from, const Type* to) {
  if (from->is(TypeKind::Void) || to->is(TypeKind::Void)) return false;
  if (isImplicitlyConvertible(from, to) || from->is(TypeKind::Object) || isReferenceConvertible(to, from)) return true;
  from = from->withoutNullable();
  to = to->withoutNullable();
  const auto isNumber = [](const Type* type) { return type->isNumeric() || type->is(TypeKind::Enum); };
  return identical(from, to) || (isNumber(from) && isNumber(to)) || areTuples(from, to, isExplicitlyConvertible);
}

} // namespace funarg::frontend::csharp

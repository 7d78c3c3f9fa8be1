// The standard conversions, after chapter 10 of the C# specification.
#include "frontend/csharp/model/convertible.h"

#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {
namespace {

/// With contravariance, as in `class C : I<I<C>>`, the question can lead back to itself. The answer is then no.
constexpr unsigned maxVarianceDepth = 50;

bool areTuples(const Type* from, const Type* to, bool (*convertible)(const Type*, const Type*)) {
  return from->is(TypeKind::Tuple) && to->is(TypeKind::Tuple) &&
         std::ranges::equal(from->arguments, to->arguments, convertible);
}

bool widens(const Type* from, const Type* to) {
  if (to->isReal()) return from->kind < to->kind;
  return from->isIntegral() && !to->is(TypeKind::Char) && rangeOf(to).contains(rangeOf(from));
}

/// An array converts to its generic interfaces as it does to other arrays, even to those that are invariant.
bool isArrayInterface(const Type* array, const Type* interface) {
  return array->is(TypeKind::Array) && interface->is(TypeKind::Interface) && interface->arguments.size() == 1 &&
         viewAs(array, interface->symbol);
}

/// Whether some object could be both, so that a cast may succeed.
bool mayOverlap(const Type* a, const Type* b) {
  if (isSubtype(a, b) || isSubtype(b, a)) return true;
  if (isArray(a) && (a->symbol == b->symbol || isArrayInterface(a, b)))
    return a->element()->isReference() && b->element()->isReference() && mayOverlap(a->element(), b->element());
  if (a->is(TypeKind::Delegate)) return a->symbol == b->symbol;
  return b->is(TypeKind::Interface) && (!isSealed(a) || (a->isReference() && viewAs(a, b->symbol)));
}

} // namespace

bool convertsByVariance(const Type* from, const Type* to) {
  static thread_local unsigned depth = 0;
  if (!from->symbol || from->symbol != to->symbol || depth == maxVarianceDepth) return false;
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  for (const auto& [parameter, source, target] :
       llvm::zip(from->symbol->typeParameters, from->arguments, to->arguments)) {
    const bool fits = parameter->isCovariant || isArray(from) ? isReferenceConvertible(source, target)
                      : parameter->isContravariant            ? isReferenceConvertible(target, source)
                                                              : identical(source, target);
    if (!fits && !source->is(TypeKind::Unknown) && !target->is(TypeKind::Unknown)) return false;
  }
  return true;
}

bool isSubtype(const Type* from, const Type* to) {
  if (identical(from, to) || from->is(TypeKind::Unknown) || to->is(TypeKind::Unknown)) return true;
  if (from->kind < TypeKind::Bool || to->isValue()) return false;
  if (from->parameter && llvm::any_of(from->parameter->bounds, [&](const Type* bound) { return isSubtype(bound, to); }))
    return true;
  if (isArrayInterface(from, to)) return isReferenceConvertible(from->element(), to->element());
  if (!to->symbol) return false;
  if (to->is(TypeKind::Interface))
    return convertsByVariance(from, to) ||
           llvm::any_of(interfacesOf(from), [&](const Type* own) { return convertsByVariance(own, to); });
  const Type* view = viewAs(from, to->symbol);
  return view && convertsByVariance(view, to);
}

bool isReferenceConvertible(const Type* from, const Type* to) {
  return identical(from, to) || (from->isReference() && isSubtype(from, to));
}

bool isImplicitlyConvertible(const Type* from, const Type* to) {
  if (from->is(TypeKind::Void) || to->is(TypeKind::Void)) return false;
  if (identical(from, to) || from->is(TypeKind::Unknown) || to->is(TypeKind::Unknown)) return true;
  if (from->isNumeric() && to->isNumeric()) return widens(from, to);
  if (to->is(TypeKind::Nullable)) return isImplicitlyConvertible(from->withoutNullable(), to->element());
  if (to->isValue()) return areTuples(from, to, isImplicitlyConvertible);
  return !(isRefStruct(from)) && isSubtype(from->withoutNullable(), to);
}

bool isExplicitlyConvertible(const Type* from, const Type* to) {
  if (from->is(TypeKind::Void) || to->is(TypeKind::Void)) return false;
  if (isImplicitlyConvertible(from, to)) return true;
  from = from->withoutNullable();
  to = to->withoutNullable();
  const auto isNumber = [](const Type* type) { return type->isNumeric() || type->is(TypeKind::Enum); };
  if (isRefStruct(from)) return false;
  return (isNumber(from) && isNumber(to)) || areTuples(from, to, isExplicitlyConvertible) || mayOverlap(from, to) ||
         mayOverlap(to, from);
}

} // namespace funarg::frontend::csharp

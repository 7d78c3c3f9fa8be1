#include "frontend/csharp/binding/collections.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/creation.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/model/hierarchy.h"

namespace funarg::frontend::csharp {

Expr* CollectionBinder::bind(const ast::Collection& syntax) {
  Items items;
  Exprs singles;
  for (const ast::ExprPtr& element : syntax.elements) {
    const auto* range = element->as<ast::Range>();
    const bool isSpread = range && !range->low && range->high;
    items.push_back(
        {isSpread ? expressions_.bindTyped(*range->high) : singles.emplace_back(expressions_.bindExpr(*element)),
         isSpread});
  }
  const auto accepts = [this, singles](const Type* type) {
    const Type* element = elementOf(type->withoutNullable());
    return element && llvm::all_of(singles, [&](Expr* value) { return conversions_.converts(value, element); });
  };
  const auto convert = [this, items](const Type* type) {
    return conversion(build(items, type->withoutNullable()), type);
  };
  return pending(
      {.description = "a collection expression", .accepts = accepts, .convert = convert, .elements = singles});
}

const Type* CollectionBinder::elementOf(const Type* type) {
  if (type->is(TypeKind::Unknown)) return type;
  if (type->is(TypeKind::Array) || isSpan(type) || (isAbsent(type) && type->arguments.size() == 1))
    return type->element();
  if (type->is(TypeKind::Interface))
    return type->arguments.size() == 1 && viewAs(program.types.array(type->element()), type->symbol) ? type->element()
                                                                                                     : nullptr;
  if (!type->is(TypeKind::Class) && !type->is(TypeKind::Struct)) return nullptr;
  if (const Type* sequence = viewAs(type, program.findLibraryType("IEnumerable", 1))) return sequence->element();
  return viewAs(type, program.findLibraryType("IEnumerable")) ? program.objectType : nullptr;
}

Expr* CollectionBinder::build(Items items, const Type* type) {
  const Type* element = elementOf(type);
  if (!element) reject(here, "CS9174", "a collection expression cannot make " + quote(type));
  if (type->mentionsUnknown ||
      llvm::any_of(items, [](const Item& item) { return item.isSpread && isUnknown(item.value); })) {
    Arguments values;
    for (const Item& item : items) values.push_back({item.value});
    return calls_.callUnknown(unknown({}), values, type);
  }
  if (type->is(TypeKind::Interface)) {
    const bool isMutable = isLibraryType(type, "IList") || isLibraryType(type, "ICollection");
    return conversion(
        isMutable ? build(std::move(items), program.libraryType("List", {element})) : buildReadOnly(items, type), type);
  }
  if (!type->is(TypeKind::Array) && !isSpan(type)) return buildByAdding(std::move(items), type);
  if (llvm::any_of(items, [](const Item& item) { return item.isSpread; })) {
    Expr* array = buildByAdding(std::move(items), program.types.array(element));
    return isSpan(type) ? newLibraryObject(type, {array}) : array;
  }
  Exprs values;
  for (const Item& item : items) values.push_back(conversions_.convert(item.value, element));
  return creation_.paramsOf(type, values, /*isOnStack=*/false);
}

/// The C# compiler hides the elements in a list that cannot be changed, and has one that needs no array.
Expr* CollectionBinder::buildReadOnly(const Items& items, const Type* type) {
  const Type* element = type->element();
  if (items.size() == 1 && !items.front().isSpread)
    return newLibraryObject(program.libraryType("ListOfOne", {element}),
                            {conversions_.convert(items.front().value, element)});
  Expr* array = build(items, program.types.array(element));
  return items.empty() ? array : newLibraryObject(program.libraryType("ListOverArray", {element}), {array});
}

/// Null if some spread does not know its length.
Expr* CollectionBinder::totalLength(const Items& items) {
  Expr* total = integer(0);
  for (const auto& [value, isSpread] : items) {
    if (isSpread && !indexing_.isCountable(value->type)) return nullptr;
    total = operation(program.intType, ir::PrimOp::Add, {total, isSpread ? indexing_.lengthOf(value) : integer(1)});
  }
  return total;
}

/// An array is filled through a list.
Expr* CollectionBinder::buildByAdding(Items items, const Type* type) {
  const Type* element = elementOf(type);
  const Type* list = program.libraryType("List", {element});
  const bool isArray = type->is(TypeKind::Array), isList = isArray || identical(type, list);
  const bool hasSpreads = llvm::any_of(items, [](const Item& item) { return item.isSpread; });
  if (!isList && !items.empty() && (hasSpreads || !names_.findMembers(type, "Add")))
    unsupported(here, "this collection expression, which makes " + quote(type) + ", is");
  Exprs effects;
  for (auto& [value, isSpread] : items)
    if (hasSpreads) value = hold(isSpread ? value : conversions_.convert(value, element), effects);
  Expr* length = isList ? totalLength(items) : nullptr;
  Expr* made = isArray && length
                   ? callLibrary("Compiler", "BeginArray", {length}, {element})
                   : creation_.construct(isArray ? list : type, length ? Arguments{{length}} : Arguments{});
  made = holdCopy(made, effects);
  for (const auto& [value, isSpread] : items) {
    if (!isSpread) {
      effects.push_back(calls_.callMember(made, "Add", {{value}}));
    } else if (isSpan(value->type) && identical(value->type->element(), element)) {
      effects.push_back(callLibrary("Compiler", "AddSpan",
                                    {made, conversions_.convert(value, program.libraryType("ReadOnlySpan", {element}))},
                                    {element}));
    } else if (conversions_.converts(value, program.libraryType("IEnumerable", {element}))) {
      effects.push_back(calls_.callMember(made, "AddRange", {{value}}));
    } else {
      unsupported(value->where, "spreading " + quote(value->type) + " into " + quote(type) + " is");
    }
  }
  if (isArray)
    made = length ? callLibrary("Compiler", "EndArray", {made}, {element}) : calls_.callMember(made, "ToArray", {});
  return sequence(effects, made, temporaryScope());
}

} // namespace funarg::frontend::csharp

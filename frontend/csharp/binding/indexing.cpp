#include "frontend/csharp/binding/indexing.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/names.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

const ast::Expr* distanceFromEnd(const ast::Expr& syntax) {
  const auto* unary = syntax.as<ast::Unary>();
  return unary && unary->op == ast::UnaryOp::FromEnd ? unary->operand.get() : nullptr;
}

} // namespace

Expr* IndexBinder::bind(const ast::ElementAccess& syntax) {
  if (syntax.target->as<ast::Base>())
    return indexedBy(names_.baseLookup({"this[]", here}), calls_.bindArguments(syntax.arguments));
  return elementOf(expressions_.bindTyped(*syntax.target), syntax.arguments);
}

Expr* IndexBinder::elementOf(Expr* target, const std::vector<ast::Argument>& syntax) {
  if (syntax.size() == 1) {
    const ast::Expr& index = *syntax.front().value;
    const auto* range = index.as<ast::Range>();
    if (range && !hasIndexerFor(target->type, program.libraryType("Range"))) return sliced(target, *range);
    const ast::Expr* distance = distanceFromEnd(index);
    if (distance && !hasIndexerFor(target->type, program.libraryType("Index"))) {
      // The distance is evaluated before the length, which it may change.
      Exprs effects;
      Expr* held = hold(target, effects);
      Expr* back = hold(expressions_.bindAs(*distance, program.intType), effects);
      return indexed(sequence(effects, held), {{operation(program.intType, ir::PrimOp::Sub, {lengthOf(held), back})}});
    }
  }
  return indexed(target, calls_.bindArguments(syntax));
}

bool IndexBinder::hasIndexerFor(const Type* type, const Type* index) {
  const auto takesIt = [&](const Property* property) {
    const Function* accessor = property->getter ? property->getter : property->setter;
    return property->name == "this" && accessor->parameters.front().type == index;
  };
  return llvm::any_of(memberSourcesOf(type), [&](const Type* owner) {
    return owner->symbol && llvm::any_of(program.membersOf(owner->symbol).properties, takesIt);
  });
}

Expr* IndexBinder::indexed(Expr* target, const Arguments& arguments) {
  if (isUnknown(target)) return calls_.callUnknown(target, arguments);
  const Type* type = target->type;
  const Type* index = arguments.size() == 1 ? arguments.front().value->type : nullptr;
  if (index && (isLibraryType(index, "Index") || isLibraryType(index, "Range")) && !hasIndexerFor(type, index)) {
    Exprs effects;
    target = hold(target, effects);
    Expr* position = hold(arguments.front().value, effects);
    if (isLibraryType(index, "Index"))
      return indexed(sequence(effects, target), {{calls_.callMember(position, "GetOffset", {{lengthOf(target)}})}});
    Expr* bounds = hold(calls_.callMember(position, "GetOffsetAndLength", {{lengthOf(target)}}), effects);
    return sequence(effects, slice(target, tupleElement(bounds, 0), tupleElement(bounds, 1)));
  }
  const unsigned rank = type->symbol ? type->symbol->rank : 0;
  if (rank == 0) return indexedBy({{"this[]", here}, {}, type, {}, target}, arguments);
  if (arguments.size() != rank)
    reject(here, "CS0022", "this array takes " + std::to_string(rank) + (rank == 1 ? " index" : " indices"));
  if (rank == 1) return node(type->element(), ArrayElement{target, asIndex(arguments.front().value)});
  Exprs effects, indices;
  target = hold(target, effects);
  for (const Argument& argument : arguments) indices.push_back(asIndex(argument.value));
  Expr* items = names_.fieldAccess(target, *program.findMembers(type, "Items")->field, type);
  Expr* offset = call({program.findMembers(type, "OffsetOf")->methods.front(), type}, target, std::move(indices));
  return node(type->element(), ArrayElement{sequence(effects, items), offset});
}

Expr* IndexBinder::indexedBy(MethodGroup lookup, const Arguments& arguments) {
  std::map<const Function*, Property*> indexers;
  for (const Type* owner : memberSourcesOf(lookup.owner)) {
    if (!owner->symbol) continue;
    for (Property* indexer : program.membersOf(owner->symbol).properties) {
      if (indexer->name != "this" || indexer->isOverride || !isAccessible(*indexer)) continue;
      // Overloads are chosen by the indices alone, which are the getter's parameters.
      Function* signature = indexer->getter ? indexer->getter : program.make(*indexer->setter);
      if (!indexer->getter) signature->parameters.pop_back();
      indexers[signature] = indexer;
      lookup.methods.push_back({signature, owner});
    }
  }
  if (indexers.empty()) reject(here, "CS0021", quote(lookup.owner) + " cannot be indexed");
  const Candidate chosen = calls_.requireOverload(lookup, arguments);
  Exprs effects;
  Expr* receiver = receiverOf(*chosen.use.function, lookup.receiver);
  Exprs indices = calls_.arrangeArguments(chosen, arguments, receiver, effects);
  if (!effects.empty() && !receiver->type->isReference())
    unsupported(here, "naming the indices of a struct out of order is");
  if (!effects.empty()) receiver = sequence(effects, receiver);
  return property(
      {receiver, indexers.at(chosen.use.function), chosen.use.owner, std::move(indices), lookup.resolvedIn()});
}

Expr* IndexBinder::sliced(Expr* target, const ast::Range& range) {
  Exprs effects;
  target = hold(target, effects);
  // Both ends are evaluated first, and then the length, once, if either counts from the end.
  const auto evaluate = [&](const ast::ExprPtr& end) {
    if (!end) return integer(0);
    Expr* number = expressions_.bindExpr(distanceFromEnd(*end) ? *distanceFromEnd(*end) : *end);
    if (number->type && isLibraryType(number->type, "Index"))
      number = calls_.callMember(number, "GetOffset", {{lengthOf(target)}});
    return hold(conversions_.convert(number, program.intType), effects);
  };
  Expr* low = evaluate(range.low);
  Expr* high = evaluate(range.high);
  const bool lowCountsBack = range.low && distanceFromEnd(*range.low);
  const bool highCountsBack = !range.high || distanceFromEnd(*range.high);
  Expr* count = lowCountsBack || highCountsBack ? hold(lengthOf(target), effects) : nullptr;
  if (lowCountsBack) low = hold(operation(program.intType, ir::PrimOp::Sub, {count, low}), effects);
  if (highCountsBack) high = operation(program.intType, ir::PrimOp::Sub, {count, high});
  Expr* length = operation(program.intType, ir::PrimOp::Sub, {high, low});
  return sequence(effects, slice(target, low, length));
}

Expr* IndexBinder::slice(Expr* target, Expr* start, Expr* length) {
  if (target->type->is(TypeKind::Array))
    return callLibrary("Array", "Slice", {target, start, length}, {target->type->element()});
  return calls_.callMember(target, target->type == program.stringType ? "Substring" : "Slice", {{start}, {length}});
}

bool IndexBinder::isCountable(const Type* type) {
  return names_.findMembers(type, "Length").value || names_.findMembers(type, "Count").value;
}

Expr* IndexBinder::lengthOf(Expr* target) {
  const bool hasLength = names_.findMembers(target->type, "Length").value != nullptr;
  const char* name = hasLength ? "Length" : "Count";
  return conversions_.convert(names_.instanceMember(target, {name, here}), program.intType);
}

Expr* IndexBinder::asIndex(Expr* value) {
  for (const Type* type : {program.intType, program.uintType, program.longType, program.ulongType})
    if (conversions_.converts(value, type)) return conversion(conversions_.convert(value, type), program.longType);
  return conversions_.convert(value, program.intType);
}

} // namespace funarg::frontend::csharp

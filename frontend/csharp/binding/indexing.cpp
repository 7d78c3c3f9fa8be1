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
  return elementOf(expressions_.bindTyped(*syntax.target), syntax.arguments);
}

Expr* IndexBinder::elementOf(Expr* target, const std::vector<ast::Argument>& syntax) {
  if (syntax.size() == 1) {
    const ast::Expr& index = *syntax.front().value;
    if (const auto* range = index.as<ast::Range>()) return sliced(target, *range);
    if (const ast::Expr* distance = distanceFromEnd(index)) {
      // The distance is evaluated before the length, which it may change.
      Exprs effects;
      Expr* held = hold(target, effects);
      Expr* back = hold(expressions_.bindAs(*distance, program.intType), effects);
      return indexed(sequence(effects, held), {{operation(program.intType, ir::PrimOp::Sub, {lengthOf(held), back})}});
    }
  }
  return indexed(target, calls_.bindArguments(syntax));
}

Expr* IndexBinder::indexed(Expr* target, const Arguments& arguments) {
  const Type* type = target->type;
  if (type->is(TypeKind::Array)) {
    if (arguments.size() != 1) reject(here, "CS0022", "an array takes one index");
    context_.function->footprint.touchesElements = true;
    return node(type->element(), ArrayElement{target, asIndex(arguments.front().value)});
  }
  if (!type->symbol || program.membersOf(type->symbol).indexers.empty())
    reject(here, "CS0021", quote(type) + " cannot be indexed");
  const std::vector<Property*>& indexers = type->symbol->members->indexers;
  MethodGroup getters{{"this[]", here}, {}, type, {}, target};
  for (const Property* indexer : indexers) {
    if (!indexer->getter) unsupported(here, "an indexer with no getter is");
    getters.methods.push_back(indexer->getter);
  }
  const Candidate chosen = calls_.requireOverload(getters, arguments);
  Property* indexer = indexers[llvm::find(getters.methods, chosen.use.function) - getters.methods.begin()];
  noteCall(indexer->getter);
  noteCall(indexer->setter);
  Exprs effects;
  Exprs indices = calls_.arrangeArguments(chosen, arguments, target, effects);
  return node(program.typeOfMember(indexer->type, type),
              PropertyAccess{effects.empty() ? target : sequence(effects, target), indexer, type, std::move(indices)});
}

Expr* IndexBinder::sliced(Expr* target, const ast::Range& range) {
  Exprs effects;
  target = hold(target, effects);
  // Both ends are evaluated first, and then the length, once, if either counts from the end.
  const auto evaluate = [&](const ast::ExprPtr& end) {
    const ast::Expr* number = end && distanceFromEnd(*end) ? distanceFromEnd(*end) : end.get();
    return number ? hold(expressions_.bindAs(*number, program.intType), effects) : integer(0);
  };
  Expr* low = evaluate(range.low);
  Expr* high = evaluate(range.high);
  const bool lowCountsBack = range.low && distanceFromEnd(*range.low);
  const bool highCountsBack = !range.high || distanceFromEnd(*range.high);
  Expr* count = lowCountsBack || highCountsBack ? hold(lengthOf(target), effects) : nullptr;
  if (lowCountsBack) low = hold(operation(program.intType, ir::PrimOp::Sub, {count, low}), effects);
  if (highCountsBack) high = operation(program.intType, ir::PrimOp::Sub, {count, high});
  Expr* length = operation(program.intType, ir::PrimOp::Sub, {high, low});
  if (target->type->is(TypeKind::Array))
    return sequence(effects, callLibrary("Array", "Slice", {target, low, length}, {target->type->element()}));
  const char* method = target->type == program.stringType ? "Substring" : "Slice";
  return sequence(effects, calls_.callMember(target, method, {{low}, {length}}));
}

Expr* IndexBinder::lengthOf(Expr* target) {
  const bool hasLength = target->type->is(TypeKind::Array) || names_.findVisibleMembers(target->type, "Length");
  const char* name = hasLength ? "Length" : "Count";
  return conversions_.convert(names_.instanceMember(target, {name, here}), program.intType);
}

Expr* IndexBinder::asIndex(Expr* value) {
  return conversion(value->type == program.longType ? value : conversions_.convert(value, program.intType),
                    program.longType);
}

} // namespace funarg::frontend::csharp

// Binds `a[i]`, `a[^i]` and `a[i..j]` on arrays and on types with indexers.
#include "frontend/csharp/binding/binder.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

const ast::Expr* distanceFromEnd(const ast::Expr& syntax) {
  const auto* unary = syntax.as<ast::Unary>();
  return unary && unary->op == ast::UnaryOp::FromEnd ? unary->operand.get() : nullptr;
}

} // namespace

Expr* Binder::bind(const ast::ElementAccess& syntax) { return elementOf(bindTyped(*syntax.target), syntax.arguments); }

Expr* Binder::elementOf(Expr* target, const std::vector<ast::Argument>& syntax) {
  if (syntax.size() == 1) {
    const ast::Expr& index = *syntax.front().value;
    if (const auto* range = index.as<ast::Range>()) return sliced(target, *range);
    if (distanceFromEnd(index)) {
      Exprs effects;
      Expr* held = hold(target, effects);
      return indexed(sequence(effects, held), {{bindPosition(index, held)}});
    }
  }
  return indexed(target, bindArguments(syntax));
}

Expr* Binder::indexed(Expr* target, const Arguments& arguments) {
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
  const Candidate chosen = requireOverload(getters, arguments);
  Property* indexer = indexers[llvm::find(getters.methods, chosen.use.function) - getters.methods.begin()];
  noteCall(indexer->getter);
  noteCall(indexer->setter);
  Exprs effects;
  Exprs indices = arrangeArguments(chosen, arguments, target, effects);
  return node(program.typeOfMember(indexer->type, type),
              PropertyAccess{effects.empty() ? target : sequence(effects, target), indexer, type, std::move(indices)});
}

Expr* Binder::sliced(Expr* target, const ast::Range& range) {
  Exprs effects;
  target = hold(target, effects);
  Expr* low = hold(range.low ? bindPosition(*range.low, target) : integer(0), effects);
  Expr* high = range.high ? bindPosition(*range.high, target) : lengthOf(target);
  Expr* length = operation(program.intType, ir::PrimOp::Sub, {high, low});
  if (target->type->is(TypeKind::Array))
    return sequence(effects, callLibrary("Array", "Slice", {target, low, length}, {target->type->element()}));
  const char* method = target->type == program.stringType ? "Substring" : "Slice";
  return sequence(effects, callMember(target, method, {{low}, {length}}));
}

Expr* Binder::bindPosition(const ast::Expr& syntax, Expr* target) {
  const ast::Expr* distance = distanceFromEnd(syntax);
  if (!distance) return bindAs(syntax, program.intType);
  return operation(program.intType, ir::PrimOp::Sub, {lengthOf(target), bindAs(*distance, program.intType)});
}

Expr* Binder::lengthOf(Expr* target) {
  const char* name = findVisibleMembers(target->type, "Count") ? "Count" : "Length";
  return convert(instanceMember(target, {name, here}), program.intType);
}

Expr* Binder::asIndex(Expr* value) {
  return conversion(value->type == program.longType ? value : convert(value, program.intType), program.longType);
}

} // namespace funarg::frontend::csharp

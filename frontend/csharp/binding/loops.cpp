#include "frontend/csharp/binding/loops.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/handlers.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/binding/statements.h"
#include "frontend/csharp/binding/suspensions.h"
#include "frontend/csharp/binding/variables.h"
#include "frontend/csharp/model/hierarchy.h"

namespace funarg::frontend::csharp {

using ir::PrimOp;

Loop LoopBinder::openLoop() {
  Loop loop{locals_.openScope()};
  loop.next = context_.continueTarget = program.make<Label>();
  loop.end = context_.breakTarget = program.make<Label>();
  return loop;
}

Stmt* LoopBinder::bind(const ast::While& syntax) {
  const Scoped scoped(context_);
  Loop loop = openLoop();
  loop.testsAfterBody = syntax.isDoWhile;
  loop.condition = expressions_.bindCondition(*syntax.condition);
  loop.body = statements_.bindEmbedded(*syntax.body);
  return statement(std::move(loop));
}

/// The variables of a `for` are outside its loop, so all turns share them.
Stmt* LoopBinder::bind(const ast::For& syntax) {
  const Scoped scoped(context_);
  Block whole{locals_.openScope()};
  whole.scope->isAroundLoop = true;
  statements_.declareAhead(syntax.initializers);
  statements_.bindStatements(syntax.initializers, whole.statements);
  Loop loop = openLoop();
  if (syntax.condition) loop.condition = expressions_.bindCondition(*syntax.condition);
  for (const ast::ExprPtr& step : syntax.steps) loop.steps.push_back(statements_.bindEffect(*step));
  loop.body = statements_.bindEmbedded(*syntax.body);
  whole.statements.push_back(statement(std::move(loop)));
  return statement(std::move(whole));
}

/// The variable of a `foreach` is inside its loop, so each turn has its own.
Stmt* LoopBinder::bind(const ast::Foreach& syntax) {
  const Scoped scoped(context_);
  Block whole{locals_.openScope()};
  whole.scope->isAroundLoop = true;
  Expr* collection = expressions_.bindTyped(*syntax.collection);
  if (const Type* type = collection->type; type->symbol && type->symbol->rank > 1)
    collection = names_.fieldAccess(collection, *program.findMembers(type, "Items")->field, type);

  Expr* enumerator =
      (collection->type->is(TypeKind::Array) || collection->type == program.stringType) && !syntax.isAwait
          ? nullptr
          : recovery_.attempt(collection, nullptr, [&] { return enumeratorOf(collection, syntax.isAwait); });
  Variable* cursor =
      locals_.addVariable({"", here}, enumerator ? enumerator->type : program.intType, VariableKind::Temporary);
  Exprs setup;
  if (enumerator)
    setup.push_back(assignment(local(cursor), enumerator));
  else
    collection = holdCollection(collection, setup);
  Loop loop = openLoop();
  Expr* element =
      enumerator ? stepByEnumerator(cursor, loop, syntax.isAwait) : stepByIndex(collection, cursor, loop, setup);

  Block turn{locals_.openScope()};
  turn.statements = {
      statement(Evaluate{recovery_.guard(*syntax.variable, [&] { return bindVariable(*syntax.variable, element); })}),
      statements_.bindEmbedded(*syntax.body)};
  loop.body = statement(std::move(turn));
  Stmt* turns = statement(std::move(loop));
  whole.statements = {statement(Evaluate{sequence(setup, nullptr)}),
                      enumerator ? handlers_.disposingEnumerator(*cursor, turns, syntax.isAwait) : turns};
  return statement(std::move(whole));
}

/// A state machine has a field for the loop's own copy, even of a variable that never changes.
Expr* LoopBinder::holdCollection(Expr* collection, Exprs& setup) {
  if (!context_.machine) return hold(collection, setup);
  Variable* copy = locals_.addVariable({"", here}, collection->type, VariableKind::Temporary);
  copy->isReassigned = true;
  setup.push_back(assignment(local(copy), collection));
  return local(copy);
}

Expr* LoopBinder::bindVariable(const ast::Expr& syntax, Expr* element) {
  const auto* declaration = syntax.as<ast::Declaration>();
  if (!declaration) return assignments_.deconstruct(syntax, [&] { return element; }, VariableKind::Iteration);
  if (!isVar(*declaration->type)) {
    const Type* type = resolve(*declaration->type);
    element = recovery_.attempt(element, type, [&] { return conversions_.cast(element, type); });
  }
  if (declaration->refKind != RefKind::None) {
    if (!element->as<Dereference>())
      reportUnless(element->type, here, "CS1510", "these elements cannot be reached by reference");
    element = addressOf(element);
  }
  Expr* variable = locals_.declareDesignated(declaration->name, element->type, VariableKind::Iteration);
  variable->variable()->refKind = declaration->refKind;
  return assignment(variable, element);
}

/// The type's own `GetEnumerator`, or else that of an interface, or else an extension method.
Expr* LoopBinder::enumeratorOf(Expr* collection, bool awaits) {
  const Type* type = collection->type;
  if (isUnknown(collection)) return collection;
  const std::string name = awaits ? "GetAsyncEnumerator" : "GetEnumerator";
  const auto isPattern = [&](const FunctionUse& use) {
    const auto isOptional = [&](const Parameter& parameter) { return awaits && parameter.defaultValue; };
    return use.function->access == Access::Public && !use.function->isStatic &&
           llvm::all_of(use.function->parameters, isOptional);
  };
  if (llvm::any_of(names_.findMembers(type, name).methods, isPattern)) return calls_.callMember(collection, name, {});
  for (const size_t arity : {1, 0}) {
    const TypeSymbol* interface = program.findLibraryType(awaits ? "IAsyncEnumerable" : "IEnumerable", arity);
    if (const Type* view = interface ? viewAs(type, interface) : nullptr)
      return call({program.findMembers(view, name)->methods.front(), view}, collection,
                  awaits ? Exprs{defaultOf(program.libraryType("CancellationToken"))} : Exprs{});
  }
  if (!program.extensionMethods(name, false).empty()) return calls_.callMember(collection, name, {});
  if (names_.findMembers(type, awaits ? "GetEnumerator" : "GetAsyncEnumerator"))
    reject(here, awaits ? "CS8415" : "CS8414", quote(type) + " needs " + quote(awaits ? "foreach" : "await foreach"));
  reject(here, awaits ? "CS8411" : "CS1579", "this `foreach` cannot go through " + quote(type));
}

Expr* LoopBinder::stepByIndex(Expr* collection, Variable* cursor, Loop& loop, Exprs& setup) {
  const Type* counter = cursor->type;
  Expr* index = local(cursor);
  cursor->isReassigned = true;
  Expr* length = names_.instanceMember(collection, {"Length", here});
  setup.push_back(assignment(index, defaultOf(counter)));
  loop.condition = operation(program.boolType, PrimOp::Lt, {index, length});
  loop.steps = {assignment(index, operation(counter, PrimOp::Add, {index, literal(counter, int64_t{1})}))};
  return indexing_.indexed(collection, {{index}});
}

Expr* LoopBinder::stepByEnumerator(Variable* enumerator, Loop& loop, bool awaits) {
  Expr* step = calls_.callMember(local(enumerator), awaits ? "MoveNextAsync" : "MoveNext", {});
  loop.condition = conversions_.convert(awaits ? suspensions_.awaiting(step) : step, program.boolType);
  return conversions_.requireType(names_.instanceMember(local(enumerator), {"Current", here}));
}

} // namespace funarg::frontend::csharp

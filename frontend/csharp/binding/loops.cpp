#include "frontend/csharp/binding/loops.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/statements.h"
#include "frontend/csharp/binding/variables.h"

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
  loop.condition = expressions_.bindAs(*syntax.condition, program.boolType);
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
  if (syntax.condition) loop.condition = expressions_.bindAs(*syntax.condition, program.boolType);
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
  Expr* cursor = local(locals_.addVariable(
      {"", here}, collection->type->is(TypeKind::Array) ? program.longType : program.intType, VariableKind::Temporary));
  cursor->variable()->isReassigned = true;
  Loop loop = openLoop();
  Exprs setup;
  Expr* element = enumerate(hold(collection, setup), cursor, loop, setup);

  Block turn{locals_.openScope()};
  const auto* declaration = syntax.variable->as<ast::Declaration>();
  Expr* binding = nullptr;
  if (declaration) {
    if (!isVar(*declaration->type)) element = conversions_.cast(element, resolve(*declaration->type));
    binding = assignment(locals_.declareDesignated(declaration->name, element->type, VariableKind::Iteration), element);
  } else {
    binding = assignments_.deconstruct(*syntax.variable, [&] { return element; }, VariableKind::Iteration);
  }
  turn.statements = {statement(Evaluate{binding}), statements_.bindEmbedded(*syntax.body)};
  loop.body = statement(std::move(turn));
  whole.statements = {statement(Evaluate{sequence(setup, nullptr)}), statement(std::move(loop))};
  return statement(std::move(whole));
}

Expr* LoopBinder::enumerate(Expr* collection, Expr* cursor, Loop& loop, Exprs& setup) {
  const Type* type = collection->type;
  const Type* counter = cursor->type;
  if (type->is(TypeKind::Array) || type == program.stringType) {
    Expr* length = names_.instanceMember(collection, {counter == program.longType ? "LongLength" : "Length", here});
    setup.push_back(assignment(cursor, defaultOf(counter)));
    loop.condition = operation(program.boolType, PrimOp::Lt, {cursor, hold(length, setup)});
    loop.steps = {assignment(cursor, operation(counter, PrimOp::Add, {cursor, literal(counter, int64_t{1})}))};
    return indexing_.indexed(collection, {{cursor}});
  }
  // The library's collections are walked by a cursor, with no enumerator to allocate or mutate.
  if (!type->symbol || !type->symbol->isLibrary || !program.findMembers(type, "Next")) {
    if (program.findMembers(type, "GetEnumerator")) unsupported(collection->where, "iterators and enumerators are");
    reject(here, "CS1579", "`foreach` cannot go through " + quote(type));
  }
  const auto step = [&](const char* name, Exprs arguments) {
    return call({program.findMembers(type, name)->methods.front(), type}, collection, std::move(arguments));
  };
  Expr* version = hold(step("Version", {}), setup);
  setup.push_back(assignment(cursor, integer(-1)));
  loop.condition =
      operation(program.boolType, PrimOp::Ge, {assignment(cursor, step("Next", {cursor, version})), integer(0)});
  return step("At", {cursor});
}

} // namespace funarg::frontend::csharp

#include "frontend/csharp/binding/statements.h"

#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/loops.h"
#include "frontend/csharp/binding/patterns.h"
#include "frontend/csharp/binding/variables.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

bool isPlainConstant(const ast::SwitchLabel& label) {
  const auto* constant = label.pattern ? std::get_if<ast::ConstantPattern>(&label.pattern->node) : nullptr;
  return constant && constant->op == ast::BinaryOp::Equal;
}

} // namespace

bool isStatementExpression(const ast::Expr& syntax) {
  if (const auto* access = syntax.as<ast::ConditionalAccess>()) return isStatementExpression(*access->access);
  return syntax.as<ast::Invocation>() || syntax.as<ast::Assignment>() || syntax.as<ast::Increment>() ||
         syntax.as<ast::NewObject>() || syntax.as<ast::Throw>();
}

Stmt* StatementBinder::bindStatement(const ast::Stmt& syntax) {
  const At at(here, syntax.where);
  return ir::dispatch(
      syntax.node, [&](const ir::OneOf<ast::While, ast::For, ast::Foreach> auto& node) { return loops_.bind(node); },
      [&](const ir::OneOf<ast::Try, ast::UsingStmt, ast::CheckedBlock, ast::Label, ast::Goto> auto&) -> Stmt* {
        unsupported(here, "this statement is");
      },
      [&](const auto& node) { return bind(node); });
}

/// The body of an `if` or a loop is a scope even with no braces.
Stmt* StatementBinder::bindEmbedded(const ast::Stmt& syntax) {
  if (syntax.as<ast::Block>()) return bindStatement(syntax);
  const Scoped scoped(context_);
  const At at(here, syntax.where);
  Scope* scope = locals_.openScope();
  return statement(Block{scope, {bindStatement(syntax)}});
}

/// A block's variables and local functions are in scope throughout it.
void StatementBinder::declareAhead(const std::vector<ast::StmtPtr>& syntax) {
  for (const ast::StmtPtr& stmt : syntax) {
    if (const auto* variables = stmt->as<ast::Variables>())
      for (const ast::Declarator& item : variables->declarators) locals_.addVariable(item.name, nullptr);
    const auto* declaration = stmt->as<ast::Function>();
    if (!declaration) continue;
    const ast::Name& name = declaration->name;
    Function* function = program.make(
        Function{{name.text, name.where, context_.function->owner, Access::Private, declaration->modifiers.isStatic},
                 FunctionKind::Local});
    function->parent = context_.function;
    function->outerNames = context_.names;
    program.declareSignature(*function, *declaration);
    locals_.addName(name, {nullptr, function});
    if (function->isStatic) continue;
    function->declaringScope = context_.names->scope;
    function->declaringScope->functions.push_back(function);
  }
}

void StatementBinder::bindStatements(const std::vector<ast::StmtPtr>& syntax, std::vector<Stmt*>& statements) {
  for (const ast::StmtPtr& stmt : syntax) statements.push_back(bindStatement(*stmt));
}

Expr* StatementBinder::bindEffect(const ast::Expr& syntax) { return asEffect(expressions_.bindExpr(syntax), syntax); }

Expr* StatementBinder::asEffect(Expr* expr, const ast::Expr& syntax) {
  if (!isStatementExpression(syntax))
    reject(syntax.where, "CS0201", "only an assignment, a call, an increment or a `new` can be a statement");
  if (syntax.as<ast::Throw>()) return conversions_.convert(expr, program.voidType);
  const auto* assignment = syntax.as<ast::Assignment>();
  const auto* steps = expr->as<Sequence>();
  if (assignment && !assignment->op && steps && steps->effects.empty()) return steps->result;
  return expr->type ? expr : conversions_.requireType(expr);
}

Stmt* StatementBinder::returning(Expr* value) {
  Stmt* stmt = statement(Return{value});
  if (context_.returns)
    context_.returns->push_back(stmt);
  else
    convertReturn(*stmt, context_.function->result);
  return stmt;
}

void StatementBinder::convertReturn(Stmt& stmt, const Type* result) {
  Expr*& value = std::get<Return>(stmt.node).value;
  if (value && result == program.voidType)
    reject(stmt.where, context_.function->isAnonymous() ? "CS8030" : "CS0127", "no value can be returned from here");
  if (!value && result != program.voidType) reject(stmt.where, "CS0126", "this must return " + quote(result));
  if (value) value = conversions_.convert(value, result);
}

Stmt* StatementBinder::bind(const ast::Variables& syntax) {
  const Type* written = isVar(*syntax.type) ? nullptr : resolve(*syntax.type);
  if (written == program.voidType) reject(here, "CS1547", "a variable cannot be `void`");
  Exprs stores;
  for (const ast::Declarator& item : syntax.declarators) {
    const At at(here, item.name.where);
    Variable* variable = locals_.findLocal(item.name.text)->variable;
    if (syntax.modifiers.isConst) {
      if (!item.value || !written) reject(here, "CS0145", "a constant needs a type and a value");
      variable->constant = functions_.bindConstant(*item.value, written);
    }
    variable->type = written;
    if (!item.value && !written) reject(here, "CS0818", "a variable declared with `var` needs a value");
    if (!item.value || variable->constant) continue;
    if (!written) refuseUnsigned(*item.value);
    Expr* value = written ? expressions_.bindAs(*item.value, written) : expressions_.bindTyped(*item.value);
    variable->type = value->type;
    stores.push_back(assignment(local(variable), value));
  }
  return statement(Evaluate{sequence(stores, nullptr)});
}

Stmt* StatementBinder::bind(const ast::Function& syntax) {
  Function& function = *locals_.findLocal(syntax.name.text)->function;
  function.outerNames = context_.names; // In a `switch`, these include the variables of its section's labels.
  const Scoped scoped(context_);
  functions_.enterFunction(function);
  functions_.bindFunctionBody(function);
  if (function.isStatic) checkFlow(function);
  return statement(Block{});
}

Stmt* StatementBinder::bind(const ast::Block& syntax) {
  const Scoped scoped(context_);
  Block block{locals_.openScope()};
  declareAhead(syntax.statements);
  bindStatements(syntax.statements, block.statements);
  return statement(std::move(block));
}

Stmt* StatementBinder::bind(const ast::If& syntax) {
  return statement(If{expressions_.bindAs(*syntax.condition, program.boolType), bindEmbedded(*syntax.then),
                      syntax.otherwise ? bindEmbedded(*syntax.otherwise) : nullptr});
}

/// Becomes `{ { if (test) section; ... } default section }`, which works since no section falls through. All of the
/// sections are one scope, though the names in a label are seen only in its section.
Stmt* StatementBinder::bind(const ast::Switch& syntax) {
  Exprs effects;
  Expr* value = expressions_.bindTyped(*syntax.subject);
  Expr* subject = hold(value, effects);
  const Scoped scoped(context_);
  Block whole{locals_.openScope(), {}, program.make<Label>()};
  whole.scope->hasTemporaries = !value->variable() && !value->as<Literal>();
  context_.breakTarget = whole.end;
  for (const ast::SwitchSection& section : syntax.sections) declareAhead(section.statements);

  PatternReads reads(*this, *context_.function);
  Block tests;
  Stmt* fallback = nullptr;
  bool mayBeExhaustive = subject->type == program.boolType;
  for (const ast::SwitchSection& section : syntax.sections) {
    const Scoped labelNames(context_);
    const At at(here, section.labels.front().where);
    locals_.openNames(whole.scope);
    Expr* test = nullptr;
    bool isDefault = false;
    for (const ast::SwitchLabel& label : section.labels) {
      isDefault |= !label.pattern;
      mayBeExhaustive |= !isPlainConstant(label);
      if (!label.pattern) continue;
      Expr* matches = patterns_.bindCase(*label.pattern, label.guard.get(), subject, reads);
      test = test ? either(test, matches) : matches;
    }
    Block body;
    bindStatements(section.statements, body.statements);
    body.statements.push_back(statement(DeadEnd{true}));
    Stmt* action = statement(std::move(body));
    if (isDefault) {
      if (std::exchange(fallback, action)) reject(here, "CS0152", "a `switch` can have only one `default`");
      if (test) action = statement(Jump{tests.end = program.make<Label>()});
    }
    if (test) tests.statements.push_back(statement(If{test, action}));
  }
  llvm::append_range(effects, reads.resets());
  whole.statements.push_back(statement(std::move(tests)));
  if (fallback || mayBeExhaustive) whole.statements.push_back(fallback ? fallback : statement(DeadEnd{false}));
  return statement(Block{nullptr, {statement(Evaluate{sequence(effects, nullptr)}), statement(std::move(whole))}});
}

Stmt* StatementBinder::bind(const ast::Lock& syntax) {
  Expr* subject = expressions_.bindTyped(*syntax.subject);
  if (subject->type->isValue()) reject(here, "CS0185", "only a reference can be locked");
  Stmt* check = statement(Evaluate{callLibrary("Compiler", "CheckNotNull", {subject}, {subject->type})});
  return statement(Block{temporaryScope(), {check, bindEmbedded(*syntax.body)}});
}

Stmt* StatementBinder::bind(const ast::Break&) {
  if (!context_.breakTarget) reject(here, "CS0139", "`break` is not in a loop or a `switch` of this function");
  return statement(Jump{context_.breakTarget});
}

Stmt* StatementBinder::bind(const ast::Continue&) {
  if (!context_.continueTarget) reject(here, "CS0139", "`continue` is not in a loop of this function");
  return statement(Jump{context_.continueTarget});
}

Stmt* StatementBinder::bind(const ast::Return& syntax) {
  return returning(syntax.value ? expressions_.bindExpr(*syntax.value) : nullptr);
}

Stmt* StatementBinder::bind(const ast::Empty&) { return statement(Block{}); }

Stmt* StatementBinder::bind(const ast::ExpressionStmt& syntax) {
  return statement(Evaluate{bindEffect(*syntax.expression)});
}

} // namespace funarg::frontend::csharp

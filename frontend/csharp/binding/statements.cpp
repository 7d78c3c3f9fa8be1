#include "frontend/csharp/binding/statements.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/handlers.h"
#include "frontend/csharp/binding/loops.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/binding/suspensions.h"
#include "frontend/csharp/binding/switches.h"
#include "frontend/csharp/binding/variables.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

namespace {

/// `written` is null for `var`.
std::optional<CompileError> checkDeclarator(const ast::Variables& syntax, const ast::Declarator& item,
                                            const Type* written) {
  const SourceLoc where = item.name.where;
  if (written && written->is(TypeKind::Void))
    return makeError(syntax.type->where, "CS1547", "a variable cannot be `void`");
  if (syntax.modifiers.isConst && (!item.value || !written))
    return makeError(where, "CS0145", "a constant needs a type and a value");
  if ((syntax.refKind != RefKind::None) != (item.value && item.value->as<ast::Ref>()))
    return makeError(where, "CS8172", "a `ref` variable, and no other, starts with a `ref`");
  if (!item.value && !written) return makeError(where, "CS0818", "a variable declared with `var` needs a value");
  return std::nullopt;
}

} // namespace

bool isStatementExpression(const ast::Expr& syntax) {
  if (const auto* access = syntax.as<ast::ConditionalAccess>()) return isStatementExpression(*access->access);
  return syntax.as<ast::Invocation>() || syntax.as<ast::Assignment>() || syntax.as<ast::Increment>() ||
         syntax.as<ast::NewObject>() || syntax.as<ast::Throw>() || syntax.as<ast::Await>() || syntax.as<ast::Refused>();
}

Stmt* StatementBinder::bindStatement(const ast::Stmt& syntax) {
  const At at(here, syntax.where);
  return recovery_.guard([&] { return bindByKind(syntax); });
}

Stmt* StatementBinder::bindByKind(const ast::Stmt& syntax) {
  return ir::dispatch(
      syntax.node, [&](const ir::OneOf<ast::While, ast::For, ast::Foreach> auto& node) { return loops_.bind(node); },
      [&](const ir::OneOf<ast::Try, ast::UsingStmt, ast::Lock> auto& node) { return handlers_.bind(node); },
      [&](const ast::Yield& node) { return suspensions_.bind(node); },
      [&](const ast::Switch& node) { return switches_.bind(node); }, [&](const auto& node) { return bind(node); });
}

/// The body of an `if` or a loop is a scope even with no braces.
Stmt* StatementBinder::bindEmbedded(const ast::Stmt& syntax) {
  if (syntax.as<ast::Block>()) return bindStatement(syntax);
  const Scoped scoped(context_);
  const At at(here, syntax.where);
  Scope* scope = locals_.openScope();
  return statement(Block{scope, {bindStatement(syntax)}});
}

/// A block's variables, labels and local functions are in scope throughout it.
void StatementBinder::declareAhead(llvm::ArrayRef<ast::StmtPtr> syntax) {
  for (const ast::StmtPtr& stmt : syntax) {
    if (const auto* label = stmt->as<ast::Label>();
        label && !context_.names->labels.emplace(label->name.text, program.make<Label>()).second)
      report(makeError(stmt->where, "CS0140", "the label " + quote(label->name.text) + " is declared twice"));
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

void StatementBinder::bindStatements(llvm::ArrayRef<ast::StmtPtr> syntax, std::vector<Stmt*>& statements) {
  for (const auto& [index, stmt] : llvm::enumerate(syntax)) {
    const auto* variables = stmt->as<ast::Variables>();
    if (!variables || !variables->isUsing) {
      statements.push_back(bindStatement(*stmt));
      continue;
    }
    const At at(here, stmt->where);
    const auto bindRest = [&, rest = syntax.drop_front(index + 1)] {
      Block block;
      bindStatements(rest, block.statements);
      return statement(std::move(block));
    };
    return statements.push_back(handlers_.bindResources(*variables, variables->declarators, bindRest));
  }
}

Expr* StatementBinder::bindEffect(const ast::Expr& syntax) { return asEffect(expressions_.bindExpr(syntax), syntax); }

Expr* StatementBinder::asEffect(Expr* expr, const ast::Expr& syntax) {
  if (!isStatementExpression(syntax)) {
    report(makeError(syntax.where, "CS0201", "only an assignment, a call, an increment or a `new` can be a statement"));
    return recovery_.settle(expr);
  }
  if (syntax.as<ast::Throw>() && !expr->type) return conversions_.convert(expr, program.voidType);
  const auto* assignment = syntax.as<ast::Assignment>();
  const auto* steps = expr->as<Sequence>();
  if (assignment && !assignment->op && steps && steps->effects.empty()) return steps->result;
  return expr->type ? expr : recovery_.attempt(expr, nullptr, [&] { return conversions_.requireType(expr); });
}

Stmt* StatementBinder::returning(Expr* value) {
  Stmt* stmt = statement(Return{value});
  if (context_.returns)
    context_.returns->push_back(stmt);
  else
    convertReturn(*stmt, passedAs(context_.function->result, context_.function->resultRefKind));
  return stmt;
}

void StatementBinder::convertReturn(Stmt& stmt, const Type* result) {
  Expr*& value = std::get<Return>(stmt.node).value;
  if (!value) {
    if (result != program.voidType && !result->is(TypeKind::Unknown))
      report(makeError(stmt.where, "CS0126", "this must return " + quote(result)));
    return;
  }
  value = recovery_.attempt(value, result, [&] {
    if (result == program.voidType)
      reject(stmt.where,
             context_.function->isAnonymous() ? "CS8030"
             : context_.function->isAsync     ? "CS1997"
                                              : "CS0127",
             "no value can be returned from here");
    Expr* converted = conversions_.convert(value, result);
    if (result->is(TypeKind::Address) && pointsIntoFrame(*converted))
      reject(stmt.where, "CS8168", "a variable of this function cannot be returned by reference");
    return converted;
  });
}

Stmt* StatementBinder::bind(const ast::Variables& syntax) {
  Exprs stores;
  for (const ast::Declarator& item : syntax.declarators)
    if (Expr* store = bindDeclarator(syntax, item)) stores.push_back(store);
  return statement(Evaluate{sequence(stores, nullptr)});
}

Expr* StatementBinder::bindDeclarator(const ast::Variables& syntax, const ast::Declarator& item) {
  const bool isInferred = isVar(*syntax.type) && !program.findSimpleName({"var", here}, {}, site()).type;
  const Type* written = isInferred ? nullptr : passedAs(resolve(*syntax.type), syntax.refKind);
  const At at(here, item.name.where);
  Variable* variable = locals_.findLocal(item.name.text)->variable;
  if (!variable) return nullptr;
  if (const std::optional<CompileError> error = checkDeclarator(syntax, item, written)) {
    report(*error);
    variable->type = program.unknownType();
    return nullptr;
  }
  if (syntax.modifiers.isConst) variable->constant = functions_.bindConstant(*item.value, written);
  variable->type = written;
  variable->refKind = syntax.refKind;
  if (!item.value || variable->constant) return nullptr;
  Expr* value = written ? expressions_.bindAs(*item.value, written) : expressions_.bindTyped(*item.value);
  variable->type = value->type;
  if (!value->type->is(TypeKind::Address)) variable->refKind = RefKind::None;
  variable->pointsIntoFrame = syntax.refKind != RefKind::None && pointsIntoFrame(*value);
  return assignment(local(variable), value);
}

Stmt* StatementBinder::bind(const ast::Function& syntax) {
  Function* declared = locals_.findLocal(syntax.name.text)->function;
  if (!declared || declared->scope) failSilently();
  Function& function = *declared;
  function.outerNames = context_.names; // In a `switch`, these include the variables of its section's labels.
  const Scoped scoped(context_);
  functions_.enterFunction(function);
  functions_.bindFunctionBody(function);
  if (!function.isStatic) return statement(Block{});
  program.staticLocalFunctions.push_back(&function);
  checkFlow(function);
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
  return statement(If{expressions_.bindCondition(*syntax.condition), bindEmbedded(*syntax.then),
                      syntax.otherwise ? bindEmbedded(*syntax.otherwise) : nullptr});
}

Stmt* StatementBinder::bind(const ast::CheckedBlock& syntax) {
  const llvm::SaveAndRestore mode(context_.isChecked, syntax.isChecked);
  return bind(syntax.body);
}

Stmt* StatementBinder::bind(const ast::Label& syntax) {
  const NameTable* table = context_.names;
  while (!table->labels.contains(syntax.name.text)) table = table->outer;
  Label* label = table->labels.at(syntax.name.text);
  passedLabels_.insert(label);
  return statement(Arrival{label});
}

Stmt* StatementBinder::bind(const ast::Goto& syntax) {
  if (syntax.label.text.empty()) return switches_.bind(syntax);
  for (const NameTable* table = context_.names; table && table->function == context_.function; table = table->outer) {
    if (const auto found = table->labels.find(syntax.label.text); found != table->labels.end()) {
      found->second->isJumpedBackTo |= passedLabels_.contains(found->second);
      return statement(Jump{found->second});
    }
    if (table == context_.finallyNames) break;
  }
  reject(here, "CS0159", "no label named " + quote(syntax.label.text) + " can be reached from here");
}

Stmt* StatementBinder::bind(const ast::Break&) {
  if (!context_.breakTarget)
    reject(here, context_.function->isAnonymous() ? "CS1632" : "CS0139",
           "`break` is not in a loop or a `switch` of this function");
  return statement(Jump{context_.breakTarget});
}

Stmt* StatementBinder::bind(const ast::Continue&) {
  if (!context_.continueTarget) reject(here, "CS0139", "`continue` is not in a loop of this function");
  return statement(Jump{context_.continueTarget});
}

Stmt* StatementBinder::bind(const ast::Return& syntax) {
  if (context_.finallyNames) report(makeError(here, "CS0157", "control cannot leave a `finally`"));
  return returning(syntax.value ? expressions_.bindExpr(*syntax.value) : nullptr);
}

Stmt* StatementBinder::bind(const ast::Empty&) { return statement(Block{}); }

Stmt* StatementBinder::bind(const ast::ExpressionStmt& syntax) {
  return statement(Evaluate{bindEffect(*syntax.expression)});
}

} // namespace funarg::frontend::csharp

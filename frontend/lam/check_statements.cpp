// Checks blocks, statements and control flow.
#include "frontend/lam/checker.h"
#include "frontend/lam/coverage.h"
#include "frontend/scanner.h"

#include <algorithm>

namespace funarg::frontend::lam {
namespace {

bool leavesBlock(const Statement& statement) {
  const auto* last = std::get_if<ExprStatement>(&statement);
  if (!last) return false;
  const auto* call = last->expr->as<Call>();
  const auto* builtin = call ? call->callee->names<Builtin>() : nullptr;
  return last->expr->as<Return>() || last->expr->as<Jump>() || (builtin && builtin->neverReturns());
}

} // namespace

/// Gives `expr` the type unit, or says why that is its type.
void BodyChecker::concludeUnit(const Expr& expr, const std::string& because) {
  Type* expected = resolve(expr.type);
  if (!expected->is(Shape::Variable) && !(expected->is(Shape::Tuple) && expected->parts.empty()))
    fail(expr.where, "expected " + describe(expected) + ", found `()`: " + because);
  types_.unify(expected, types_.unit(), expr.where);
}

void BodyChecker::visit(Expr& expr, Block& block) {
  const Scope scope(*this);
  for (Statement& statement : block.statements) std::visit([&](auto& each) { checkStatement(each); }, statement);
  if (block.result)
    check(*block.result, expr.type);
  else if (block.statements.empty() || !leavesBlock(block.statements.back()))
    concludeUnit(expr, "this block has no final expression without a `;`");
}

void BodyChecker::checkStatement(Let& let) {
  Type* type = declarations_.meaningOf(let.type, typeParameters_);
  check(*let.value, type);
  checkOnlyPattern(let.pattern, type, declared_.size());
}

void BodyChecker::checkStatement(LocalFunctions& functions) {
  const size_t firstNew = declared_.size();
  for (auto& [local, lambda] : functions)
    declare(local, declarations_.signatureOf(*lambda->as<Lambda>(), typeParameters_, lambda->where), firstNew);
  for (auto& [local, lambda] : functions) check(*lambda, local.type);
}

void BodyChecker::checkStatement(ExprStatement& statement) {
  check(*statement.expr, statement.hasSemicolon ? types_.variable() : types_.unit());
}

void BodyChecker::visit(Expr& expr, If& choice) {
  {
    const Scope scope(*this);
    if (choice.test) {
      Type* function = checkCodeName(choice.test->code);
      check(*choice.subject, withoutFirstParameter(function, expr.where));
      choice.test->closureType = function->parts.front();
      checkPattern(choice.test->closure, choice.test->closureType, declared_.size());
    } else {
      check(*choice.subject, types_.primitive(Shape::Bool));
    }
    if (!choice.otherwise) concludeUnit(expr, "this `if` has no `else`");
    check(*choice.then, expr.type);
  }
  if (choice.otherwise) check(*choice.otherwise, expr.type);
}

void BodyChecker::visit(Expr& expr, Match& match) {
  Type* subject = infer(*match.subject);
  std::vector<const Pattern*> patterns;
  for (Arm& arm : match.arms) {
    const Scope scope(*this);
    checkPattern(arm.pattern, subject, declared_.size());
    if (arm.guard)
      check(*arm.guard, types_.primitive(Shape::Bool));
    else
      patterns.push_back(&arm.pattern);
    check(*arm.body, expr.type);
  }
  if (subject->is(Shape::Variant) && subject->declaration->constructors.empty()) return;
  if (const std::optional<std::string> missing = findMissingCase(patterns, types_.effort, expr.where))
    fail(expr.where, "this `match` does not cover every case: " + quoted(*missing) + " is missing" +
                         (patterns.size() < match.arms.size() ? "; an arm with a guard covers nothing" : ""));
}

void BodyChecker::visit(Expr& expr, While& loop) {
  frame_.targets.push_back({&expr, loop.label, true});
  if (loop.condition) {
    concludeUnit(expr, "a loop has no value");
    check(*loop.condition, types_.primitive(Shape::Bool));
  }
  check(*loop.body, types_.unit());
  frame_.targets.pop_back();
}

void BodyChecker::visit(Expr& expr, For& loop) {
  Type* integer = types_.primitive(Shape::Int);
  check(*loop.low, integer);
  check(*loop.high, integer);
  concludeUnit(expr, "a loop has no value");
  const Scope scope(*this);
  checkPattern(*loop.counter, integer, declared_.size());
  frame_.targets.push_back({&expr, loop.label, true});
  check(*loop.body, types_.unit());
  frame_.targets.pop_back();
}

void BodyChecker::visit(Expr& expr, LabelledBlock& block) {
  frame_.targets.push_back({&expr, block.label, false});
  check(*block.body, expr.type);
  frame_.targets.pop_back();
}

void BodyChecker::visit(Expr& expr, Try& attempt) {
  check(*attempt.body, expr.type);
  if (attempt.filter) checkClause(*attempt.filter, types_.primitive(Shape::Bool));
  checkClause(*attempt.handler, expr.type);
}

void BodyChecker::checkClause(Clause& clause, Type* expected) {
  const Scope scope(*this);
  checkPattern(clause.exception, types_.primitive(Shape::Object), declared_.size());
  check(*clause.body, expected);
}

void BodyChecker::visit(Expr& expr, Suspend& suspend) {
  infer(*suspend.holder);
  if (const auto* local = suspend.holder->names<Local>(); !local || !local->isMutable)
    fail(suspend.holder->where, "a function suspends in the object that one of its `var`s holds");
  check(*suspend.leave, types_.unit());
  conclude(expr, types_.primitive(Shape::Bool));
}

void BodyChecker::checkOptional(Expr* value, Type* expected, SourceLoc where) {
  if (value)
    check(*value, expected);
  else
    types_.unify(expected, types_.unit(), where);
}

void BodyChecker::visit(Expr& expr, Return& exit) {
  if (!frame_.result) fail(expr.where, "`return` is outside any function");
  checkOptional(exit.value, frame_.result, expr.where);
}

void BodyChecker::visit(Expr& expr, Jump& jump) {
  const auto target = std::find_if(frame_.targets.rbegin(), frame_.targets.rend(), [&](const JumpTarget& each) {
    return jump.label.empty() ? each.isLoop : each.label == jump.label && (each.isLoop || jump.isBreak);
  });
  if (target == frame_.targets.rend())
    fail(expr.where, quoted(jump.isBreak ? "break" : "continue") + " is outside " +
                         (jump.label.empty() ? "any loop" : quoted(jump.label)) + " of its own function");
  jump.target = target->expr;
  if (jump.isBreak) checkOptional(jump.value, jump.target->type, expr.where);
}

} // namespace funarg::frontend::lam

// Binds patterns, as tests that assign their variables, and the expressions that use them.
#include "frontend/csharp/binding/binder.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

bool isAlwaysTrue(const Expr* test) {
  if (const auto* steps = test->as<Sequence>()) return isAlwaysTrue(steps->result);
  return test->constant<int64_t>() && *test->constant<int64_t>() != 0;
}

} // namespace

Expr* Binder::bind(const ast::Is& syntax) {
  Exprs effects;
  Expr* operand = bindTyped(*syntax.operand);
  Expr* input = sequence({}, operand);
  Expr* test = bindPattern(*syntax.pattern, hold(operand->variable() ? operand : input, effects));
  // The C# compiler keeps the operand in a temporary, unless all that it tests is a type.
  const bool isTypeTest = test->as<Literal>() || (test->as<TypeTest>() && test->as<TypeTest>()->type);
  if (input != operand && !isTypeTest) input->as<Sequence>()->scope = temporaryScope();
  return sequence(effects, test);
}

/// The variables of all the arms live in one scope, as they do in the C# compiler.
Expr* Binder::bind(const ast::SwitchExpr& syntax) {
  Exprs effects;
  Expr* subject = hold(bindTyped(*syntax.subject), effects);
  Scope* scope = temporaryScope();
  Exprs tests;
  Exprs values;
  for (const ast::SwitchArm& arm : syntax.arms) {
    const Scoped scoped(context_);
    openNames(scope);
    tests.push_back(bindCase(*arm.pattern, arm.guard.get(), subject));
    values.push_back(bindExpr(*arm.value));
  }
  if (values.empty()) reject(here, "CS8506", "a `switch` expression needs at least one arm");
  return joinBranches(values, true, [this, effects, tests, scope](const Exprs& converted) {
    const Type* type = converted.front()->type;
    Expr* rest = node(type, Throw{callLibrary("Compiler", "NoArmMatches", {})});
    for (const auto& [test, value] : llvm::zip(llvm::reverse(tests), llvm::reverse(converted)))
      rest = isAlwaysTrue(test) ? node(type, Sequence{{test}, value}) : conditional(test, value, rest);
    return sequence(effects, rest, scope);
  });
}

Expr* Binder::bindCase(const ast::Pattern& pattern, const ast::Expr* guard, Expr* subject) {
  Expr* test = bindPattern(pattern, subject);
  return guard ? both(test, bindAs(*guard, program.boolType)) : test;
}

Expr* Binder::bindPattern(const ast::Pattern& syntax, Expr* subject) {
  const At at(here, syntax.where);
  return ir::dispatch(
      syntax.node, [&](const ast::ConstantPattern& pattern) { return matchConstant(pattern, subject); },
      [&](const ast::TypePattern& pattern) { return matchType(pattern, subject); },
      [&](const ast::NotPattern& pattern) { return negation(bindPattern(*pattern.operand, subject)); },
      [&](const ast::BinaryPattern& pattern) {
        Expr* left = bindPattern(*pattern.left, subject);
        Expr* right = bindPattern(*pattern.right, subject);
        return pattern.isAnd ? both(left, right) : either(left, right);
      });
}

Expr* Binder::matchConstant(const ast::ConstantPattern& syntax, Expr* subject) {
  if (const auto* name = syntax.value->as<ast::Identifier>(); name && name->name == "_") return boolean(true);
  const Meaning meaning = bindMeaning(*syntax.value);
  if (meaning.container.type) return hasValue(subject, meaning.container.type);
  Expr* value = valueOf(meaning);
  if (isNullLiteral(value) || value->constant<std::monostate>()) return negation(hasValue(subject));
  if (!value->as<Literal>()) reject(here, "CS9135", "a pattern's value must be a constant");

  const Type* type =
      subject->type->isDynamic() || subject->type->parameter ? value->type : subject->type->withoutNullable();
  value = convert(value, type);
  Expr* narrowed = conversion(subject, type);
  Expr* test = syntax.op == ast::BinaryOp::Equal && type == program.doubleType
                   ? callLibrary("Intrinsics", "Equal", {narrowed, value}, {type})
                   : binary(syntax.op, narrowed, value);
  return type == subject->type ? test : both(hasValue(subject, type), test);
}

Expr* Binder::matchType(const ast::TypePattern& syntax, Expr* subject) {
  Expr* test = boolean(true);
  if (!syntax.type || !isVar(*syntax.type)) {
    const Type* type = (syntax.type ? resolve(*syntax.type) : subject->type)->withoutNullable();
    const bool isCertain = subject->type->isValue() && identical(subject->type, type);
    if (!isCertain) test = hasValue(subject, type);
    subject = conversion(subject, type);
  }
  const bool isNamed = !syntax.name.text.empty() && syntax.name.text != "_";
  if (!isNamed && syntax.positional.empty() && syntax.properties.empty()) return test;

  Exprs effects;
  subject = hold(subject, effects);
  Expr* rest = nullptr;
  const auto matchPart = [&](Expr* part, const ast::Subpattern& pattern) {
    Exprs reading;
    part = hold(requireType(requireReadable(part)), reading);
    Expr* matches = sequence(reading, bindPattern(*pattern.pattern, part));
    rest = rest ? both(rest, matches) : matches;
  };
  if (!syntax.positional.empty())
    for (const auto& [part, pattern] :
         llvm::zip(partsOf(subject, syntax.positional.size(), effects), syntax.positional))
      matchPart(part, pattern);
  for (const ast::Subpattern& pattern : syntax.properties) matchPart(instanceMember(subject, pattern.name), pattern);
  if (isNamed) effects.push_back(assignment(declareDesignated(syntax.name, subject->type), subject));
  Expr* inner = sequence(effects, rest ? rest : boolean(true));
  return isAlwaysTrue(test) ? inner : both(test, inner);
}

} // namespace funarg::frontend::csharp

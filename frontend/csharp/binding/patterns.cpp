#include "frontend/csharp/binding/patterns.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/operators.h"
#include "frontend/csharp/binding/variables.h"
#include "ir/visit.h"

#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/model/hierarchy.h"
#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

bool isAlwaysTrue(const Expr* test) {
  if (const auto* steps = test->as<Sequence>()) return isAlwaysTrue(steps->result);
  return test->constant<int64_t>() && *test->constant<int64_t>() != 0;
}

} // namespace

Expr* PatternBinder::bind(const ast::Is& syntax) {
  Exprs effects;
  Expr* operand = expressions_.bindTyped(*syntax.operand);
  Expr* input = sequence({}, operand);
  PatternReads reads(*this, *context_.function);
  Expr* test = bindCase(*syntax.pattern, nullptr, hold(operand->variable() ? operand : input, effects), reads);
  llvm::append_range(effects, reads.resets());
  const auto* named = std::get_if<ast::TypePattern>(&syntax.pattern->node);
  if (named && named->type && !isVar(*named->type) && test->as<Literal>() && operand->variable())
    effects.push_back(operand); // The answer is known, but the operand is still captured.
  // The C# compiler keeps the operand in a temporary, unless all that it tests is a type.
  const bool isTypeTest = test->as<Literal>() || (test->as<TypeTest>() && test->as<TypeTest>()->type);
  if (input != operand && !isTypeTest) input->as<Sequence>()->scope = temporaryScope();
  return sequence(effects, test);
}

/// The variables of all the arms live in one scope, as they do in the C# compiler.
Expr* PatternBinder::bind(const ast::SwitchExpr& syntax) {
  Exprs effects;
  Expr* subject = hold(expressions_.bindTyped(*syntax.subject), effects);
  Scope* scope = temporaryScope();
  PatternReads reads(*this, *context_.function);
  Exprs tests;
  Exprs values;
  for (const ast::SwitchArm& arm : syntax.arms) {
    const Scoped scoped(context_);
    locals_.openNames(scope);
    tests.push_back(bindCase(*arm.pattern, arm.guard.get(), subject, reads));
    values.push_back(expressions_.bindExpr(*arm.value));
  }
  if (values.empty()) reject(here, "CS8506", "a `switch` expression needs at least one arm");
  llvm::append_range(effects, reads.resets());
  return expressions_.joinBranches(values, [this, effects, tests, scope](const Exprs& converted) {
    const Type* type = converted.front()->type;
    Expr* rest = expressions_.throwing(newLibraryObject(program.libraryType("SwitchExpressionException"), {}), type);
    for (const auto& [test, value] : llvm::zip(llvm::reverse(tests), llvm::reverse(converted)))
      rest = isAlwaysTrue(test) ? node(type, Sequence{{test}, value}) : conditional(test, value, rest);
    return sequence(effects, rest, scope);
  });
}

Expr* PatternBinder::bindCase(const ast::Pattern& pattern, const ast::Expr* guard, Expr* subject, PatternReads& reads) {
  Expr* test = bindPattern(pattern, {subject}, reads).test;
  return guard ? both(test, expressions_.bindAs(*guard, program.boolType)) : test;
}

PatternBinder::Match PatternBinder::bindPattern(const ast::Pattern& syntax, const Subject& subject,
                                                PatternReads& reads) {
  const At at(here, syntax.where);
  Match match{nullptr, subject.value->type};
  match.test = recovery_.attempt(subject.value, program.boolType,
                                 [&] { return (match = bindByKind(syntax, subject, reads)).test; });
  if (match.test->as<Unknown>()) recovery_.declareRest(syntax);
  return match;
}

PatternBinder::Match PatternBinder::bindByKind(const ast::Pattern& syntax, const Subject& subject,
                                               PatternReads& reads) {
  return ir::dispatch(
      syntax.node, [&](const ast::ConstantPattern& pattern) { return matchConstant(pattern, subject.value); },
      [&](const ast::TypePattern& pattern) { return matchType(pattern, subject, reads); },
      [&](const ast::ListPattern& pattern) { return matchList(pattern, subject, reads); },
      [&](const ast::NotPattern& pattern) {
        return Match{negation(bindPattern(*pattern.operand, subject, reads).test), subject.value->type};
      },
      [&](const ast::BinaryPattern& pattern) {
        if (pattern.isAnd) return matchBoth(pattern, subject, reads);
        const Match left = bindPattern(*pattern.left, subject, reads);
        const Match right = bindPattern(*pattern.right, subject, reads);
        return Match{either(left.test, right.test),
                     identical(left.narrowed, right.narrowed) ? left.narrowed : subject.value->type};
      });
}

/// The right side sees the subject as the type that the left has found, so in `long and > 5` the 5 is a `long`.
PatternBinder::Match PatternBinder::matchBoth(const ast::BinaryPattern& syntax, const Subject& subject,
                                              PatternReads& reads) {
  const Match left = bindPattern(*syntax.left, subject, reads);
  Exprs narrowing;
  const Subject narrowed{hold(conversion(subject.value, left.narrowed), narrowing), subject.path};
  const Match right = bindPattern(*syntax.right, narrowed, reads);
  return {both(left.test, sequence(narrowing, right.test)), right.narrowed};
}

PatternBinder::Match PatternBinder::matchConstant(const ast::ConstantPattern& syntax, Expr* subject) {
  if (const auto* name = syntax.value->as<ast::Identifier>(); name && name->name == "_")
    return {boolean(true), subject->type};
  // A name that could be either a type or a property is a type here.
  const auto* simple = syntax.value->as<ast::Identifier>();
  const MemberGroup* homonym =
      simple ? names_.findMembers(context_.function->owner->self, simple->name).value : nullptr;
  Meaning meaning;
  if (homonym && !(homonym->field && homonym->field->isConst))
    meaning.container = program.findSimpleName({simple->name, here}, {}, site());
  if (!meaning.container.type) meaning = names_.bindMeaning(*syntax.value);
  if (const Type* type = meaning.container.type) {
    if (type->symbol && type->symbol->isStatic) unsupported(here, quote(type) + " as the type of a value is");
    return {hasValue(subject, type), type};
  }
  Expr* value = expressions_.valueOf(meaning);
  if (holdsUnknown(*value)) return {unknown({subject}, program.boolType), program.unknownType()};
  const bool isDecimal = value->type == program.decimalType;
  if (isNullLiteral(value) || (value->constant<std::monostate>() && !isDecimal))
    return {negation(hasValue(subject)), subject->type};
  if (!value->as<Literal>() && !isDecimal) reject(here, "CS9135", "a pattern's value must be a constant");

  const Type* type =
      holdsAnyLayout(subject->type) || subject->type->parameter ? value->type : subject->type->withoutNullable();
  value = conversions_.convert(value, type);
  Expr* narrowed = conversion(subject, type);
  Expr* test = syntax.op == ast::BinaryOp::Equal && type->isReal()
                   ? callLibrary("Intrinsics", "Equal", {narrowed, value}, {type})
                   : operators_.binary(syntax.op, narrowed, value);
  return {type == subject->type ? test : both(hasValue(subject, type), test), type};
}

PatternBinder::Match PatternBinder::matchType(const ast::TypePattern& syntax, Subject subject, PatternReads& reads) {
  Expr* test = boolean(true);
  if (!syntax.type || !isVar(*syntax.type)) {
    const Type* given = subject.value->type;
    const Type* type = (syntax.type ? resolve(*syntax.type) : given)->withoutNullable();
    const bool isCertain = given->isValue() && identical(given, type);
    if (!isCertain) test = hasValue(subject.value, type);
    subject.value = conversion(subject.value, type);
  }
  const Type* narrowed = subject.value->type;
  const bool isNamed = !syntax.name.text.empty() && syntax.name.text != "_";
  if (!isNamed && syntax.positional.empty() && syntax.properties.empty()) return {test, narrowed};

  Exprs effects;
  subject.value = hold(subject.value, effects);
  Expr* rest = syntax.positional.empty() ? nullptr : matchPositions(syntax.positional, subject, reads);
  for (const ast::Subpattern& pattern : syntax.properties) {
    Expr* read =
        conversions_.requireType(expressions_.requireReadable(names_.instanceMember(subject.value, pattern.name)));
    Expr* matches = matchPart(*pattern.pattern, reads.member(subject, pattern.name.text, read), reads);
    rest = rest ? both(rest, matches) : matches;
  }
  if (isNamed) effects.push_back(assignment(locals_.declareDesignated(syntax.name, narrowed), subject.value));
  Expr* inner = sequence(effects, rest ? rest : boolean(true));
  return {isAlwaysTrue(test) ? inner : both(test, inner), narrowed};
}

PatternBinder::Match PatternBinder::matchList(const ast::ListPattern& syntax, Subject subject, PatternReads& reads) {
  Expr* isThere = hasValue(subject.value);
  const Type* type = subject.value->type->withoutNullable();
  if (!indexing_.isCountable(type)) reject(here, "CS8985", "a list pattern cannot match " + quote(type));
  Exprs effects;
  subject.value = hold(conversion(subject.value, type), effects);
  Expr* length = hold(reads.member(subject, "Length", indexing_.lengthOf(subject.value)).value, effects);
  const int64_t before = std::ssize(syntax.before), after = std::ssize(syntax.after);
  const auto fromEnd = [&](int64_t distance) {
    return operation(program.intType, ir::PrimOp::Sub, {length, integer(distance)});
  };
  Expr* test =
      operation(program.boolType, syntax.hasSlice ? ir::PrimOp::Ge : ir::PrimOp::Eq, {length, integer(before + after)});
  const auto require = [&](const ast::Pattern& pattern, const std::string& name, Expr* read) {
    test = both(test, matchPart(pattern, reads.member(subject, name, read), reads));
  };
  for (int64_t index = 0; index < before; ++index)
    require(*syntax.before[index], std::to_string(index), indexing_.indexed(subject.value, {{integer(index)}}));
  if (syntax.slice)
    require(*syntax.slice, std::to_string(before) + "..^" + std::to_string(after),
            indexing_.slice(subject.value, integer(before), fromEnd(before + after)));
  for (int64_t index = 0; index < after; ++index)
    require(*syntax.after[index], "^" + std::to_string(after - index),
            indexing_.indexed(subject.value, {{fromEnd(after - index)}}));
  if (!syntax.name.text.empty())
    effects.push_back(assignment(locals_.declareDesignated(syntax.name, type), subject.value));
  return {both(isThere, sequence(effects, test)), type};
}

/// A part that its pattern does not look at is not read.
Expr* PatternBinder::matchPart(const ast::Pattern& syntax, Subject part, PatternReads& reads) {
  Exprs reading;
  part.value = hold(part.value, reading);
  Expr* test = bindPattern(syntax, part, reads).test;
  return test->as<Literal>() ? test : sequence(reading, test);
}

Expr* PatternBinder::matchPositions(const std::vector<ast::Subpattern>& syntax, Subject subject, PatternReads& reads) {
  if (subject.value->type == program.objectType) unsupported(here, "a positional pattern on an `object` is");
  Exprs effects;
  if (!subject.value->type->is(TypeKind::Tuple)) {
    Exprs deconstruction;
    Expr* parts = tupleOf(assignments_.partsOf(subject.value, syntax.size(), deconstruction));
    subject = reads.member(subject, "Deconstruct" + std::to_string(syntax.size()), sequence(deconstruction, parts));
    subject.value = hold(subject.value, effects);
  }
  Expr* all = nullptr;
  for (const auto& [index, part, pattern] :
       llvm::enumerate(assignments_.partsOf(subject.value, syntax.size(), effects), syntax)) {
    Expr* matches = matchPart(*pattern.pattern, reads.member(subject, "Item" + std::to_string(index + 1), part), reads);
    all = all ? both(all, matches) : matches;
  }
  return all->as<Literal>() ? all : sequence(effects, all);
}

} // namespace funarg::frontend::csharp

#include "frontend/csharp/binding/switches.h"

#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/patterns.h"
#include "frontend/csharp/binding/statements.h"
#include "frontend/csharp/binding/variables.h"

namespace funarg::frontend::csharp {
namespace {

const ast::Expr* plainConstantOf(const ast::SwitchLabel& label) {
  const auto* constant = label.pattern ? std::get_if<ast::ConstantPattern>(&label.pattern->node) : nullptr;
  return constant && constant->op == ast::BinaryOp::Equal ? constant->value.get() : nullptr;
}

} // namespace

/// A class or a struct that converts to just one integer or string is switched on as that.
Expr* SwitchBinder::governingValue(Expr* value) {
  const MemberGroup* operators =
      value->type == program.decimalType ? nullptr : program.findMembers(value->type, ast::implicitOperator);
  if (!operators || value->type->symbol->isLibrary) return value;
  Types results;
  for (const Function* method : operators->methods)
    if (const Type* result = method->result->withoutNullable(); result->isIntegral() || result == program.stringType)
      results.push_back(method->result);
  return results.size() == 1 ? conversions_.convert(value, results.front()) : value;
}

/// All of the sections are one scope, though the names in a label are seen only in its section.
Stmt* SwitchBinder::bind(const ast::Switch& syntax) {
  Exprs effects;
  Expr* value = governingValue(expressions_.bindTyped(*syntax.subject));
  Expr* subject = hold(value, effects);
  const Scoped scoped(context_);
  Block whole{locals_.openScope(), {}, program.make<Label>()};
  whole.scope->hasTemporaries = !value->variable() && !value->as<Literal>();
  context_.breakTarget = whole.end;
  context_.caseJumps = program.make(CaseJumps{subject->type});
  for (const ast::SwitchSection& section : syntax.sections) statements_.declareAhead(section.statements);

  PatternReads reads(*this, *context_.function);
  std::vector<Section> sections;
  bool mayBeExhaustive = subject->type == program.boolType, hasDefault = false;
  for (const ast::SwitchSection& written : syntax.sections) {
    const Scoped labelNames(context_);
    const At at(here, written.labels.front().where);
    locals_.openNames(whole.scope);
    Section& section = sections.emplace_back(Section{&written});
    for (const ast::SwitchLabel& label : written.labels) {
      mayBeExhaustive |= !plainConstantOf(label);
      if (label.pattern) {
        Expr* matches = patterns_.bindCase(*label.pattern, label.guard.get(), subject, reads);
        section.test = section.test ? either(section.test, matches) : matches;
      } else if (section.isDefault = true; std::exchange(hasDefault, true)) {
        report(makeError(here, "CS0152", "a `switch` can have only one `default`"));
      }
    }
    statements_.bindStatements(written.statements, section.statements);
    section.statements.push_back(statement(DeadEnd{true}));
  }
  llvm::append_range(effects, reads.resets());
  if (context_.caseJumps->labels.empty() && context_.names->labels.empty())
    nestSections(sections, whole, mayBeExhaustive);
  else
    chainSections(sections, whole, mayBeExhaustive);
  return statement(Block{nullptr, {statement(Evaluate{sequence(effects, nullptr)}), statement(std::move(whole))}});
}

/// `{ if (test) section; ... } default section`, which works since no section falls through.
void SwitchBinder::nestSections(const std::vector<Section>& sections, Block& whole, bool mayBeExhaustive) {
  Block tests;
  Stmt* fallback = nullptr;
  for (const Section& section : sections) {
    const At at(here, section.syntax->labels.front().where);
    Stmt* action = statement(Block{nullptr, section.statements});
    if (section.isDefault) fallback = action;
    if (section.isDefault && section.test) action = statement(Jump{tests.end = program.make<Label>()});
    if (section.test) tests.statements.push_back(statement(If{section.test, action}));
  }
  whole.statements.push_back(statement(std::move(tests)));
  if (fallback || mayBeExhaustive) whole.statements.push_back(fallback ? fallback : statement(DeadEnd{false}));
}

/// `if (test) goto first; ... goto default; first: section ...`, so that any section can jump to any other.
void SwitchBinder::chainSections(const std::vector<Section>& sections, Block& whole, bool mayBeExhaustive) {
  std::map<std::optional<Value>, Label*>& wanted = context_.caseJumps->labels;
  std::vector<Stmt*> bodies;
  Stmt* fallback = mayBeExhaustive ? statement(DeadEnd{false}) : nullptr;
  for (const Section& section : sections) {
    auto* start = program.make<Label>();
    if (section.test) whole.statements.push_back(statement(If{section.test, statement(Jump{start})}));
    if (section.isDefault) fallback = statement(Jump{start});
    bodies.push_back(statement(Arrival{start}));
    for (const ast::SwitchLabel& label : section.syntax->labels) {
      if (wanted.empty() || label.guard || (label.pattern && !plainConstantOf(label))) continue;
      const auto key = label.pattern ? std::optional(caseValue(*plainConstantOf(label))) : std::nullopt;
      const auto jump = wanted.extract(key);
      if (!jump) continue;
      jump.mapped()->isJumpedBackTo = label.where < context_.caseJumps->lastJumpTo.at(jump.mapped());
      bodies.push_back(statement(Arrival{jump.mapped()}));
    }
    llvm::append_range(bodies, section.statements);
  }
  if (!wanted.empty())
    report(makeError(context_.caseJumps->first, "CS0159", "the `switch` has no label that a `goto` asks for"));
  if (fallback) whole.statements.push_back(fallback);
  whole.statements.push_back(statement(Jump{whole.end}));
  llvm::append_range(whole.statements, bodies);
}

Value SwitchBinder::caseValue(const ast::Expr& syntax) {
  Expr* value = expressions_.bindExpr(syntax);
  const Type* subject = context_.caseJumps->subject;
  if (isNullLiteral(value) || holdsUnknown(*value) || subject->is(TypeKind::Unknown)) return {};
  if (subject->isValue()) value = conversions_.convert(value, subject->withoutNullable());
  if (!value->as<Literal>() || (subject->isReference() && subject != program.stringType))
    unsupported(syntax.where, "`goto case` in a `switch` on " + quote(subject) + " is");
  return value->as<Literal>()->value;
}

Stmt* SwitchBinder::bind(const ast::Goto& syntax) {
  if (!context_.caseJumps) reject(here, "CS0153", "`goto case` is not in a `switch` of this function");
  if (context_.caseJumps->labels.empty()) context_.caseJumps->first = here;
  Label*& label = context_.caseJumps->labels[syntax.value ? std::optional(caseValue(*syntax.value)) : std::nullopt];
  if (!label) label = program.make<Label>();
  context_.caseJumps->lastJumpTo[label] = here;
  return statement(Jump{label});
}

} // namespace funarg::frontend::csharp

// Checks patterns, and keeps the scopes of the variables that they declare.
#include "frontend/lam/checker.h"
#include "frontend/lam/coverage.h"
#include "frontend/scanner.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::lam {

BodyChecker::Scope::~Scope() {
  for (; checker_.declared_.size() > outer_; checker_.declared_.pop_back())
    checker_.visible_[checker_.declared_.back()->name.text].pop_back();
}

void BodyChecker::declare(Local& local, Type* type, size_t firstNew) {
  std::vector<size_t>& places = visible_[local.name.text];
  if (!places.empty() && places.back() >= firstNew) rejectDuplicate(local.name, declared_[places.back()]->name.where);
  local.type = type;
  local.lambdaDepth = openLambdas_.size();
  local.lambdasBegun = lambdaCount_;
  places.push_back(declared_.size());
  declared_.push_back(&local);
}

Local* BodyChecker::findLocal(std::string_view name) const {
  const auto found = visible_.find(name);
  return found == visible_.end() || found->second.empty() ? nullptr : declared_[found->second.back()];
}

void BodyChecker::noteMention(Local& local, SourceLoc where) {
  if (local.lambdaDepth < frame_.staticDepth && !local.isStaticFunction)
    fail(where, "a `static` function cannot capture " + quoted(local.name.text) +
                    "; pass it as an argument, or remove `static`");
  const size_t firstNew = std::exchange(local.lambdasBegun, lambdaCount_);
  program_.captureCount += openLambdas_.end() - std::ranges::lower_bound(openLambdas_, firstNew);
  if (program_.captureCount > maxCaptures)
    fail(where,
         "this program's lambdas capture too much: the limit is " + counted(maxCaptures, "variable") + " in all");
}

void BodyChecker::checkPattern(Pattern& pattern, Type* type, size_t firstNew) {
  ir::dispatch(
      pattern.node, [](Wildcard) {}, [&](Local& local) { declare(local, type, firstNew); },
      [&](ir::Constant constant) { types_.unify(type, types_.primitive(constant.type), pattern.where); },
      [&](TuplePattern& tuple) {
        const std::vector<Type*> parts = types_.variables(tuple.parts.size());
        types_.unify(type, types_.make(Shape::Tuple, parts, pattern.where), pattern.where);
        for (size_t index = 0; index < parts.size(); ++index) checkPattern(tuple.parts[index], parts[index], firstNew);
      },
      [&](CasePattern& variant) { checkCasePattern(variant, type, firstNew); },
      [&](Alternatives& alternatives) { checkAlternatives(alternatives, type, firstNew); });
}

void BodyChecker::checkAlternatives(Alternatives& alternatives, Type* type, size_t firstNew) {
  const size_t first = declared_.size();
  checkPattern(alternatives.choices.front(), type, firstNew);
  const size_t end = declared_.size();
  for (Pattern& other : llvm::drop_begin(alternatives.choices)) {
    const Scope scope(*this);
    checkPattern(other, type, end);
    for (size_t place = first; place < end; ++place) {
      const Local &wanted = *declared_[place], &found = *findLocal(wanted.name.text);
      if (&found == &wanted)
        fail(other.where, "this alternative must declare " + quoted(wanted.name.text) + ", as the first does");
      types_.unify(wanted.type, found.type, found.name.where);
    }
    for (const Local* local : llvm::drop_begin(declared_, end))
      if (const std::vector<size_t>& places = visible_[local->name.text]; places.size() < 2 || places.end()[-2] < first)
        fail(local->name.where, "the first alternative must declare " + quoted(local->name.text) + " too");
  }
}

void BodyChecker::checkCasePattern(CasePattern& pattern, Type* type, size_t firstNew) {
  const auto [name, where] = pattern.name;
  const Constructor* const* constructor = std::get_if<const Constructor*>(declarations_.findValue(name));
  if (!constructor) fail(where, "unknown case " + quoted(name) + "; a variable's name does not start with a capital");
  pattern.constructor = *constructor;
  const std::vector<Field>& fields = pattern.constructor->fields;
  if (pattern.parts.size() != fields.size())
    fail(where,
         quoted(name) + " holds " + counted(fields.size(), "value") + ", not " + std::to_string(pattern.parts.size()));
  Type* owner = declarations_.instantiate(*pattern.constructor->owner, where);
  types_.unify(type, owner, where);
  for (size_t index = 0; index < fields.size(); ++index)
    checkPattern(pattern.parts[index], declarations_.typeOf(fields[index], owner, where), firstNew);
}

void BodyChecker::checkOnlyPattern(Pattern& pattern, Type* type, size_t firstNew) {
  checkPattern(pattern, type, firstNew);
  if (pattern.as<Local>()) return;
  if (const std::optional<std::string> missing = findMissingCase({&pattern}, types_.effort, pattern.where))
    fail(pattern.where, "this pattern does not cover every case: " + quoted(*missing) + " is missing; use `match`");
}

} // namespace funarg::frontend::lam

// Lowers patterns and `match`. Each arm is emitted once, and all its variables belong to one block.
#include "frontend/lam/lowering.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::lam {
namespace {

using ir::Atom;

/// The case that `pattern` names, unless it is no case or names a record.
const Constructor* caseOf(const Pattern& pattern) {
  const auto* named = pattern.as<CasePattern>();
  return named && named->constructor->owner->kind == TypeDecl::Kind::Variant ? named->constructor : nullptr;
}

bool canFail(const Pattern& pattern) {
  const Constructor* constructor = caseOf(pattern);
  return pattern.as<ir::Constant>() || pattern.as<Alternatives>() ||
         (constructor && constructor->owner->constructors.size() > 1) || llvm::any_of(pattern.parts(), canFail);
}

bool canFailArm(const Arm& arm) { return arm.guard || canFail(arm.pattern); }

void addVariablesOf(const Pattern& pattern, std::map<std::string_view, const Pattern*>& variables) {
  if (const auto* local = pattern.as<Local>()) variables[local->name.text] = &pattern;
  if (const auto* alternatives = pattern.as<Alternatives>()) addVariablesOf(alternatives->choices.front(), variables);
  for (const Pattern& part : pattern.parts()) addVariablesOf(part, variables);
}

/// By name, so that they are in one order for all alternatives.
std::vector<const Pattern*> variablesOf(const Pattern& pattern) {
  std::map<std::string_view, const Pattern*> variables;
  addVariablesOf(pattern, variables);
  const auto patterns = llvm::make_second_range(variables);
  return {patterns.begin(), patterns.end()};
}

} // namespace

void BodyLowering::name(ir::VarId var, const Local& local) {
  variables_[&local] = var;
  ir::Variable& variable = module_.variables[var];
  variable.where = local.name.where;
  variable.isMutable = local.isMutable;
  if (local.isTemporary()) return;
  variable.name = local.name.text;
  module_.csharp.declaringScopes.insert(open_->block.where.id);
}

ir::VarId BodyLowering::addParameter(const Pattern& pattern, ir::TypeId type) {
  const ir::VarId var = open_->block.params.emplace_back(module_.newVariable(type));
  bind(pattern, var, true);
  return var;
}

void BodyLowering::bind(const Pattern& pattern, Atom value, bool isFresh) {
  if (const auto* local = pattern.as<Local>())
    return name(isFresh && !local->isMutable ? value.var()
                                             : emit(module_.typeOf(value), ir::Copy{value}, pattern.where),
                *local);
  const std::span<const Pattern> parts = pattern.parts();
  if (caseOf(pattern) && !parts.empty()) {
    value = unpackOnlyCase(value, pattern.where);
    if (parts.size() == 1) return bind(parts.front(), value, true);
  }
  for (uint32_t index = 0; index < parts.size(); ++index)
    if (!parts[index].as<Wildcard>()) bind(parts[index], getField(value, index, parts[index].where), true);
}

Atom BodyLowering::getField(Atom aggregate, uint32_t index, Origin where) {
  return emit(module_.types.fieldType(module_.typeOf(aggregate), index), ir::GetField{aggregate, index}, where);
}

/// The payload of a variant that has one case: the value itself if there is one, and otherwise a tuple.
Atom BodyLowering::unpackOnlyCase(Atom value, Origin where) {
  const std::vector<ir::TypeId>& payload = module_.types.variant(module_.typeOf(value)).cases.front().payload;
  const ir::TypeId type = payload.size() == 1 ? payload.front() : module_.types.tuple(payload);
  ir::Match match{value};
  match.arms.push_back({0, makeBlock(where, [&]() -> Atom {
                          std::vector<Atom> parts;
                          for (const ir::TypeId part : payload) parts.emplace_back(addParameter({}, part));
                          return parts.size() == 1 ? parts.front() : emit(type, ir::New{parts}, where);
                        })});
  return emit(type, std::move(match), where);
}

Atom BodyLowering::visit(const Expr& expr, const Match& match) {
  const Atom subject = lower(*match.subject);
  // No arm after one that cannot fail is ever taken.
  const auto last = llvm::find_if_not(match.arms, canFailArm);
  const llvm::ArrayRef<Arm> arms = llvm::ArrayRef(match.arms).take_front(last - match.arms.begin() + 1);
  const auto needsSeveralTests = [](const Arm& arm) {
    return arm.guard || arm.pattern.as<Alternatives>() || llvm::any_of(arm.pattern.parts(), canFail);
  };
  if (llvm::any_of(arms, needsSeveralTests)) return tryInTurn(expr, subject, arms);
  if (arms.empty() || caseOf(arms.front().pattern)) return switchOnCase(expr, subject, arms);
  if (arms.size() > 1) return compareInTurn(expr, subject, arms);
  return emit(expr, ir::Nested{{}, lowerLastArm(subject, arms.front())});
}

/// An arm that is sure to match.
ir::Block BodyLowering::lowerLastArm(Atom subject, const Arm& arm) {
  return makeBlock(arm.pattern.where, [&] {
    bind(arm.pattern, subject, false);
    return lowerInPlace(*arm.body);
  });
}

/// Arms that differ only in their case are one `Match`.
Atom BodyLowering::switchOnCase(const Expr& expr, Atom subject, llvm::ArrayRef<Arm> arms) {
  const std::vector<ir::Case>& cases = module_.types.variant(module_.typeOf(subject)).cases;
  ir::Match match{subject};
  std::unordered_set<uint32_t> taken;
  for (const Arm& arm : arms) {
    const Constructor* constructor = caseOf(arm.pattern);
    if (!constructor && taken.size() < cases.size()) match.arms.push_back({std::nullopt, lowerLastArm(subject, arm)});
    if (!constructor || !taken.insert(constructor->index).second) continue;
    match.arms.push_back({constructor->index, makeBlock(arm.pattern.where, [&] {
                            const std::vector<ir::TypeId>& payload = cases[constructor->index].payload;
                            for (size_t index = 0; index < payload.size(); ++index)
                              addParameter(arm.pattern.parts()[index], payload[index]);
                            return lowerInPlace(*arm.body);
                          })});
  }
  return emit(expr, std::move(match));
}

Atom BodyLowering::equals(Atom subject, const Pattern& literal) {
  const Atom constant = *literal.as<ir::Constant>();
  if (constant == Atom::ofBool(true)) return subject;
  return emit(ir::boolType, ir::Prim{ir::PrimOp::Eq, {subject, constant}}, literal.where);
}

/// Literals are a chain of `If`. The arms cover every case, so the last needs no test.
Atom BodyLowering::compareInTurn(const Expr& expr, Atom subject, llvm::ArrayRef<Arm> arms) {
  const auto lowerRest = [&] { return compareInTurn(expr, subject, arms.drop_front()); };
  return emit(expr,
              ir::If{equals(subject, arms[0].pattern), lowerAsBlock(*arms[0].body),
                     arms.size() == 2 ? lowerLastArm(subject, arms[1]) : makeBlock(arms[1].pattern.where, lowerRest)});
}

/// Nested patterns are tried one after another, in a block that the matching arm breaks out of.
Atom BodyLowering::tryInTurn(const Expr& expr, Atom subject, llvm::ArrayRef<Arm> arms) {
  const ir::LabelId label = module_.newLabel();
  ir::Block body = makeBlock(expr.where, [&] {
    for (const Arm& arm : arms) {
      // Its variables get a scope of their own even if no test opens one.
      if (!canFailArm(arm)) return emit(expr, ir::Nested{{}, lowerLastArm(subject, arm)});
      const auto attempt = [&] { return tryArm(arm, subject, label), Atom(); };
      canFail(arm.pattern)
          ? attempt()
          : emit(ir::unitType, ir::Nested{{}, makeBlock(arm.pattern.where, attempt)}, arm.pattern.where);
    }
    leave(ir::Unreachable{});
    return Atom();
  });
  return emit(expr, ir::Nested{label, std::move(body)});
}

void BodyLowering::tryArm(const Arm& arm, Atom subject, ir::LabelId match) {
  const auto take = [&] { return leave(ir::Break{match, lowerInPlace(*arm.body)}), Atom(); };
  bindIfMatching(arm.pattern, subject, [&] {
    if (!arm.guard) return void(take());
    const Origin where = arm.guard->where;
    emit(ir::unitType, ir::If{lower(*arm.guard), makeBlock(arm.body->where, take), {.where = where}}, where);
  });
}

void BodyLowering::bindIfMatching(const Pattern& pattern, Atom subject, llvm::function_ref<void()> succeed) {
  std::vector<Meeting> untested{{&pattern, subject}}, matched;
  whenMatching(untested, matched, [&] {
    for (const auto& [part, value] : matched) bind(*part, value, false);
    succeed();
  });
}

/// The first alternative that matches hands its variables on in a tuple, so that what follows is emitted once.
///   #failed: { let (x, y) = #chosen: { if a { break #chosen (x, y) }  if b { ... }  break #failed };  succeed }
void BodyLowering::whenAnyMatches(const Pattern& pattern, Atom value, std::vector<Meeting>& matched,
                                  llvm::function_ref<void()> succeed) {
  const std::vector<const Pattern*> variables = variablesOf(pattern);
  std::vector<ir::TypeId> types;
  for (const Pattern* variable : variables) types.push_back(typeOf(variable->as<Local>()->type, variable->where));
  const ir::TypeId tuple = module_.types.tuple(std::move(types));
  const ir::LabelId failed = module_.newLabel(), chosen = module_.newLabel();
  const auto choose = [&] {
    for (const Pattern& choice : pattern.as<Alternatives>()->choices)
      bindIfMatching(choice, value, [&] {
        ir::New values;
        for (const Pattern* variable : variablesOf(choice))
          values.fields.emplace_back(variables_.at(variable->as<Local>()));
        leave(ir::Break{chosen, variables.empty() ? Atom() : emit(tuple, std::move(values), choice.where)});
      });
    leave(ir::Break{failed});
    return Atom();
  };
  ir::Block attempt = makeBlock(pattern.where, [&] {
    const Atom values = emit(tuple, ir::Nested{chosen, makeBlock(pattern.where, choose)}, pattern.where);
    for (const auto [index, variable] : llvm::enumerate(variables))
      matched.emplace_back(variable, getField(values, index, variable->where));
    succeed();
    return Atom();
  });
  emit(ir::unitType, ir::Nested{failed, std::move(attempt)}, pattern.where);
}

/// Emits the tests of `untested`, last first, and calls `succeed` in the block that is reached if they all hold.
void BodyLowering::whenMatching(std::vector<Meeting>& untested, std::vector<Meeting>& matched,
                                llvm::function_ref<void()> succeed) {
  for (; !untested.empty() && !canFail(*untested.back().first); untested.pop_back()) matched.push_back(untested.back());
  if (untested.empty()) return succeed();
  const Pattern& pattern = *untested.back().first;
  const Atom value = untested.back().second;
  untested.pop_back();
  if (pattern.as<Alternatives>())
    return whenAnyMatches(pattern, value, matched, [&] { whenMatching(untested, matched, succeed); });
  const std::span<const Pattern> parts = pattern.parts();
  const Constructor* constructor = caseOf(pattern);
  if (!constructor && !pattern.as<ir::Constant>()) {
    for (uint32_t index = parts.size(); index-- > 0;)
      if (!parts[index].as<Wildcard>())
        untested.emplace_back(&parts[index], getField(value, index, parts[index].where));
    return whenMatching(untested, matched, succeed);
  }

  const ir::Block fallThrough{.where = pattern.where};
  const Atom condition = constructor ? Atom() : equals(value, pattern);
  ir::Block success = makeBlock(pattern.where, [&] {
    if (constructor)
      for (const ir::TypeId type : module_.types.variant(module_.typeOf(value)).cases[constructor->index].payload)
        addParameter({}, type);
    for (size_t index = parts.size(); index-- > 0;) untested.emplace_back(&parts[index], open_->block.params[index]);
    whenMatching(untested, matched, succeed);
    return Atom();
  });
  if (!constructor) {
    emit(ir::unitType, ir::If{condition, std::move(success), fallThrough}, pattern.where);
    return;
  }
  ir::Match match{value};
  match.arms.push_back({constructor->index, std::move(success)});
  if (constructor->owner->constructors.size() > 1) match.arms.push_back({std::nullopt, fallThrough});
  emit(ir::unitType, std::move(match), pattern.where);
}

} // namespace funarg::frontend::lam

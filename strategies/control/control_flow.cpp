// Each statement is two steps: one that uses its operands, and one that binds its result. Its blocks lie between them,
// and so does the wait of a `Suspend`.
#include "strategies/control/control_flow.h"

#include "ir/predicates.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/effects.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {

using namespace ir;

ControlFlow::ControlFlow(const Block& body) { addBlock(body, {.yield = addStep()}); }

ControlFlow::Step ControlFlow::addStep() {
  successors_.emplace_back();
  predecessors_.emplace_back();
  return successors_.size() - 1;
}

void ControlFlow::addEdge(Step from, std::optional<Step> to) {
  if (!to) return;
  successors_[from].push_back(*to);
  predecessors_[*to].push_back(from);
}

void ControlFlow::noteUse(VarId var, Step step, const Targets& targets) {
  variables_[var].uses.push_back(step);
  variables_[var].isMentionedInFilter |= targets.isInFilter;
}

ControlFlow::Step ControlFlow::addBlock(const Block& block, const Targets& targets) {
  const Step entry = addStep();
  for (const VarId param : block.params) variables_[param].declared = entry;
  Step last = entry;
  const auto append = [&] {
    const Step next = addStep();
    addEdge(last, next);
    return next;
  };
  for (const Stmt& stmt : block.stmts) last = addStatement(stmt, append(), targets);
  const Step exit = append();
  addExit(block.exit, exit, targets);
  noteConstantExit(block, exit, targets);
  return entry;
}

void ControlFlow::addExit(const Exit& exit, Step step, const Targets& targets) {
  if (const Atom* operand = operandOf(exit); operand && operand->var()) noteUse(operand->var(), step, targets);
  dispatch(
      exit, [&](const Yield&) { addEdge(step, targets.yield); },
      [&](const Break& jump) { addEdge(step, breaks_.at(jump.label)); },
      [&](const Continue& jump) { addEdge(step, continues_.at(jump.label)); },
      [&](const Throw&) { addEdge(step, targets.raise); }, ignoring<Return, Fail, Unreachable>());
}

/// Gives the statement's last step.
ControlFlow::Step ControlFlow::addStatement(const Stmt& stmt, Step start, const Targets& targets) {
  const Step done = addStep();
  variables_[stmt.result].declaration = &stmt;
  variables_[stmt.result].declared = done;

  const auto* assign = stmt.as<Assign>();
  forEachUse(stmt.op, [&](VarId var) {
    if (!assign || var != assign->var) return noteUse(var, start, targets);
    variables_[var].assignments.push_back(done);
    variables_[var].isMentionedInFilter |= targets.isInFilter;
  });
  if (const auto* address = stmt.as<VariableAddress>()) variables_[address->var].addressings.push_back(start);
  if (runsOtherCode(stmt) && !stmt.as<Suspend>()) addEdge(start, targets.raise);
  addBlocksOf(stmt, start, done, targets);
  if (constantExits_.contains(stmt.result)) starts_[start] = stmt.result;
  return done;
}

void ControlFlow::addBlocksOf(const Stmt& stmt, Step start, Step done, const Targets& targets) {
  const Targets inner{isLoop(stmt) ? start : done, targets.raise, targets.isInFilter,
                      isLoop(stmt) ? VarId{} : stmt.result};
  if (const LabelId* label = labelOf(stmt.op)) {
    labelled_[*label] = stmt.result;
    breaks_[*label] = done;
    continues_[*label] = start;
  }
  if (const auto* attempt = stmt.as<Try>()) return addTry(*attempt, start, inner);

  bool hasBlocks = false;
  forEachBlock(stmt.op, [&](const Block& block) {
    hasBlocks = true;
    const Step entry = addBlock(block, inner);
    addEdge(start, entry);
    if (const auto* test = stmt.as<If>()) noteExcludedExits(*test, block, entry);
  });
  if (const auto* suspend = stmt.as<Suspend>()) {
    const Step wait = addStep();
    addEdge(start, wait);
    addEdge(wait, done);
    waits_[wait] = suspend->point;
    resumptions_[suspend->point] = done;
  } else if (!hasBlocks || stmt.as<For>()) {
    addEdge(start, done);
  }
}

void ControlFlow::noteConstantExit(const Block& block, Step step, const Targets& targets) {
  const auto* jump = std::get_if<Break>(&block.exit);
  const VarId receiver = jump                                        ? labelled_.at(jump->label)
                         : std::holds_alternative<Yield>(block.exit) ? targets.yieldsTo
                                                                     : VarId{};
  if (!receiver) return;
  const Atom& value = *operandOf(block.exit);
  if (value.constant() && value.constant()->type == int32Type) {
    constantExits_[receiver].push_back({step, value.constant()->bits});
  } else if (!block.stmts.empty() && value.var() == block.stmts.back().result && constantExits_.contains(value.var())) {
    const std::vector<ConstantExit> inner = constantExits_.at(value.var());
    llvm::append_range(constantExits_[receiver], inner);
  }
}

void ControlFlow::noteExcludedExits(const If& test, const Block& branch, Step entry) {
  const Stmt* declaration = test.condition.var() ? variables_[test.condition.var()].declaration : nullptr;
  const Prim* comparison = declaration ? declaration->as<Prim>() : nullptr;
  if (!comparison || (comparison->op != PrimOp::Eq && comparison->op != PrimOp::Lt)) return;
  const Constant* bound = comparison->args[1].constant();
  const auto exits = constantExits_.find(comparison->args[0].var());
  if (!bound || exits == constantExits_.end()) return;
  for (const auto [step, value] : exits->second) {
    const bool holds = comparison->op == PrimOp::Eq ? value == bound->bits : value < bound->bits;
    if (holds != (&branch == &test.then)) excludedExits_[entry].push_back(step);
  }
}

/// Any call in the body may run this filter and those around it, and may end in the handler.
void ControlFlow::addTry(const Try& attempt, Step start, const Targets& targets) {
  const Step raised = addStep();
  addEdge(raised, targets.raise);
  addEdge(start, addBlock(attempt.body, {targets.yield, raised, targets.isInFilter, targets.yieldsTo}));
  const Step handler = addBlock(attempt.handler, targets);
  addEdge(raised, handler);
  if (attempt.filter) addEdge(raised, addBlock(*attempt.filter, {.yield = handler, .isInFilter = true}));
}

std::set<int32_t> ControlFlow::searchForwards(const Steps& sources, llvm::function_ref<bool(Step)> stops) const {
  std::set<int32_t> points;
  llvm::DenseSet<Step> seen;
  for (Steps pending = sources; !pending.empty();) {
    const Step from = pending.back();
    pending.pop_back();
    for (const Step step : successors_[from]) {
      if (!seen.insert(step).second) continue;
      if (const auto wait = waits_.find(step); wait != waits_.end()) points.insert(wait->second);
      if (!stops(step)) pending.push_back(step);
    }
  }
  return points;
}

std::set<int32_t> ControlFlow::pointsWhereLive(VarId var) const {
  const Mentions& mentions = variables_.at(var);
  const llvm::DenseSet<Step> assignments(mentions.assignments.begin(), mentions.assignments.end());
  // A step, with the exits through which the way back from it cannot lead.
  using Visit = std::pair<Step, std::set<Step>>;
  std::set<Visit> seen;
  std::vector<Visit> pending;
  for (const Step use : mentions.uses) pending.push_back({use, {}});
  std::set<int32_t> points;
  while (!pending.empty()) {
    auto [from, excluded] = std::move(pending.back());
    pending.pop_back();
    if (const auto more = excludedExits_.find(from); more != excludedExits_.end())
      excluded.insert(more->second.begin(), more->second.end());
    if (const auto start = starts_.find(from); start != starts_.end())
      for (const ConstantExit& exit : constantExits_.at(start->second)) excluded.erase(exit.step);
    for (const Step step : predecessors_[from]) {
      if (excluded.contains(step) || !seen.emplace(step, excluded).second) continue;
      if (const auto wait = waits_.find(step); wait != waits_.end()) points.insert(wait->second);
      if (step != mentions.declared && !assignments.contains(step)) pending.emplace_back(step, excluded);
    }
  }
  return points;
}

std::set<int32_t> ControlFlow::pointsAfter(const Steps& steps, VarId var) const {
  const Step declared = variables_.at(var).declared;
  return searchForwards(steps, [&](Step step) { return step == declared; });
}

std::set<int32_t> ControlFlow::nextPoints(const Steps& steps) const {
  return searchForwards(steps, [&](Step step) { return waits_.contains(step); });
}

} // namespace funarg::strategies

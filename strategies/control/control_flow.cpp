// Each statement is two steps: one that uses its operands, and one that binds its result. Its blocks lie between them,
// and so does the wait of a `Suspend`.
#include "strategies/control/control_flow.h"

#include "ir/predicates.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/effects.h"

#include <llvm/ADT/DenseSet.h>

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
  addExit(block.exit, append(), targets);
  return entry;
}

void ControlFlow::addExit(const Exit& exit, Step step, const Targets& targets) {
  if (const Atom* operand = operandOf(exit); operand && operand->var()) noteUse(operand->var(), step, targets);
  dispatch(
      exit, [&](const Yield&) { addEdge(step, targets.yield); },
      [&](const Break& jump) {
        addEdge(step, breaks_.at(jump.label));
        if (const Constant* value = jump.value.constant(); value && value->type == int32Type)
          constantBreaks_[{labelled_.at(jump.label), value->bits}].push_back(step);
      },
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
  return done;
}

void ControlFlow::addBlocksOf(const Stmt& stmt, Step start, Step done, const Targets& targets) {
  const Targets inner{isLoop(stmt) ? start : done, targets.raise, targets.isInFilter};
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
    if (const auto* test = stmt.as<If>()) noteExcludedBreaks(*test, block, entry);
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

void ControlFlow::noteExcludedBreaks(const If& test, const Block& branch, Step entry) {
  if (&branch != &test.otherwise || !test.condition.var()) return;
  const Stmt* declaration = variables_[test.condition.var()].declaration;
  const Prim* comparison = declaration ? declaration->as<Prim>() : nullptr;
  if (!comparison || comparison->op != PrimOp::Eq || !comparison->args[1].constant()) return;
  const auto breaks = constantBreaks_.find({comparison->args[0].var(), comparison->args[1].constant()->bits});
  if (breaks != constantBreaks_.end()) excludedBreaks_[entry] = breaks->second;
}

/// Any call in the body may run this filter and those around it, and may end in the handler.
void ControlFlow::addTry(const Try& attempt, Step start, const Targets& targets) {
  const Step raised = addStep();
  addEdge(raised, targets.raise);
  addEdge(start, addBlock(attempt.body, {targets.yield, raised, targets.isInFilter}));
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
  // A step, with the breaks through which the way back from it cannot lead.
  using Visit = std::pair<Step, std::set<Step>>;
  std::set<Visit> seen;
  std::vector<Visit> pending;
  for (const Step use : mentions.uses) pending.push_back({use, {}});
  std::set<int32_t> points;
  while (!pending.empty()) {
    auto [from, excluded] = std::move(pending.back());
    pending.pop_back();
    if (const auto more = excludedBreaks_.find(from); more != excludedBreaks_.end())
      excluded.insert(more->second.begin(), more->second.end());
    Steps earlier;
    for (const Step step : predecessors_[from])
      if (!excluded.erase(step)) earlier.push_back(step);
    for (const Step step : earlier) {
      if (!seen.emplace(step, excluded).second) continue;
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

// Lambda lifting: a local function or `let`-bound lambda that is only ever called needs no closure.
//   before: fn f(a) { var sum = 0; fn add(n) { sum += n * a; } add(1); sum }
//   after:  fn f(a) { let sum = Cell(0) on the stack; add(sum, a, 1); sum.sum }   fn add(sum, a, n) { ... }
// It declines where a call would take too many arguments, where a recursion would carry too many, or where a closure
// that calls the function would have to capture more than it does now (the criteria of Graf and Peyton Jones,
// "Selective Lambda Lifting"). Needs lambdas. Leaves the others for a conversion.
#include "strategies/conversion/lift.h"

#include "ir/predicates.h"
#include "ir/traverse.h"
#include "strategies/analysis/graph.h"
#include "strategies/conversion/cells.h"
#include "strategies/conversion/plan.h"
#include "strategies/memory/stack.h"

#include <llvm/ADT/STLExtras.h>

#include <set>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Past the default, arguments travel through memory at every call, which costs more than one closure does.
constexpr Option maxArgumentsOption{"max-args", 10, "the most arguments that a lifted function takes", 1000};
constexpr Option maxGrowthOption{"max-growth", 0, "the most captures that a closure which calls it may gain", 1000};
/// A frame that waits for a recursive call saves each of them, where it would have saved one closure.
constexpr Option maxCarriedOption{"max-carried", 2, "the most captures of one that waits for calls of itself", 1000};
constexpr Option forceOption{"force", 0, "lift whatever can be, without those three limits", 1};

/// The functions to lift, each with the variables that it will take.
using Selection = std::map<VarId, std::set<VarId>>;

/// What `lambda` captures once its calls to lifted functions pass their arguments.
std::set<VarId> capturesAfter(const ScopeTree& tree, const Selection& lifted, VarId lambda) {
  std::set<VarId> captures;
  for (const VarId var : tree.lambda(lambda).captures) {
    if (const auto callee = lifted.find(var); callee != lifted.end())
      captures.insert(callee->second.begin(), callee->second.end());
    else
      captures.insert(var);
  }
  captures.erase(lambda);
  return captures;
}

/// The lambdas that call each other, or themselves, and wait for the result somewhere on the way.
std::set<VarId> findWaitingRecursions(const ScopeTree& tree) {
  const std::vector<VarId>& lambdas = tree.lambdas();
  std::unordered_map<VarId, uint32_t> vertices;
  for (const VarId lambda : lambdas) vertices.emplace(lambda, vertices.size());
  Graph mentions(lambdas.size());
  for (const auto [vertex, lambda] : llvm::enumerate(lambdas))
    for (const VarId capture : tree.lambda(lambda).captures)
      if (vertices.contains(capture)) mentions[vertex].push_back(vertices.at(capture));
  const std::vector<uint32_t> groups = findComponents(mentions);

  std::set<uint32_t> waitingGroups;
  for (const auto [vertex, lambda] : llvm::enumerate(lambdas)) {
    const uint32_t group = groups[vertex];
    if (!isLocalFunction(*tree.lambda(lambda).stmt)) continue;
    walk(tree.lambda(lambda).node().body, [&](const Stmt& stmt) {
      const auto* call = stmt.as<Apply>();
      const auto callee = call && !call->isTail ? vertices.find(call->callee.var()) : vertices.end();
      if (callee != vertices.end() && groups[callee->second] == group) waitingGroups.insert(group);
    });
  }
  std::set<VarId> waiting;
  for (const auto [vertex, lambda] : llvm::enumerate(lambdas))
    if (waitingGroups.contains(groups[vertex])) waiting.insert(lambda);
  return waiting;
}

class Chooser {
public:
  Chooser(const Module& module, const ScopeTree& tree, Journal& journal, const Settings& settings)
      : module_(module), tree_(tree), journal_(journal),
        mostArguments_(settings[forceOption] ? UINT32_MAX : settings[maxArgumentsOption]),
        mostGrowth_(settings[forceOption] ? UINT32_MAX : settings[maxGrowthOption]),
        mostCarried_(settings[forceOption] ? UINT32_MAX : settings[maxCarriedOption]) {}

  Selection run() {
    findCandidates();
    do findArguments();
    while (declineLongCalls() || declineGrowth());
    return std::move(lifted_);
  }

private:
  void findCandidates() {
    std::set<FuncId> comparingFunctions;
    const auto functionOf = [&](VarId lambda) { return tree_[tree_.variable(lambda).scope].function; };
    for (const VarId lambda : tree_.lambdas()) {
      if (tree_.variable(lambda).reads == tree_.variable(lambda).calls) {
        lifted_[lambda];
        continue;
      }
      if (!module_.variables[lambda].name.empty()) decline(lambda, {NotLifted::Reason::UsedAsValue});
      if (tree_.lambda(lambda).node().identity.var()) comparingFunctions.insert(functionOf(lambda));
    }
    // Lifting moves variables to other scopes, and a conversion that compares targets would let the program see that.
    for (const VarId lambda : tree_.lambdas())
      if (lifted_.contains(lambda) && comparingFunctions.contains(functionOf(lambda)))
        decline(lambda, {NotLifted::Reason::NeighboursAreCompared});
  }

  /// A function takes its own captures and those of the lifted functions that it calls. The search for them stops
  /// once there are too many, which keeps it linear on long chains of calls.
  void findArguments() {
    std::unordered_map<VarId, std::vector<VarId>> callers;
    std::vector<std::pair<VarId, VarId>> pending;
    for (auto& [function, arguments] : lifted_) {
      arguments.clear();
      for (const VarId var : tree_.lambda(function).captures) {
        if (lifted_.contains(var))
          callers[var].push_back(function);
        else
          pending.emplace_back(function, var);
      }
    }
    while (!pending.empty()) {
      const auto [function, var] = pending.back();
      pending.pop_back();
      std::set<VarId>& arguments = lifted_.at(function);
      if (arguments.size() > mostArguments_ || !arguments.insert(var).second) continue;
      for (const VarId caller : callers[function]) pending.emplace_back(caller, var);
    }
  }

  bool declineLongCalls() {
    std::map<VarId, NotLifted> tooLong;
    for (const auto& [function, arguments] : lifted_) {
      if (!arguments.empty() && arguments.size() + tree_.lambda(function).node().body.params.size() > mostArguments_)
        tooLong[function] = {NotLifted::Reason::TooManyArguments, mostArguments_};
      else if (arguments.size() > mostCarried_ && waiting_.contains(function))
        tooLong[function] = {NotLifted::Reason::CarriedThroughRecursion};
    }
    for (const auto& [function, reason] : tooLong) decline(function, reason);
    return !tooLong.empty();
  }

  bool declineGrowth() {
    const size_t countBefore = lifted_.size();
    std::vector<VarId> closures = tree_.lambdas();
    std::erase_if(closures, [&](VarId lambda) { return lifted_.contains(lambda); });
    while (!closures.empty()) {
      const LambdaFacts& closure = tree_.lambda(closures.back());
      closures.pop_back();
      if (capturesAfter(tree_, lifted_, closure.stmt->result).size() <= closure.captures.size() + mostGrowth_) continue;
      for (const VarId callee : closure.captures) {
        if (!lifted_.contains(callee) || lifted_.at(callee).size() <= 1) continue;
        decline(callee, {.reason = NotLifted::Reason::ClosureWouldGrow, .closure = closure.stmt->where});
        closures.push_back(callee);
      }
    }
    return lifted_.size() < countBefore;
  }

  void decline(VarId function, const NotLifted& reason) {
    lifted_.erase(function);
    journal_.record(tree_.lambda(function).stmt->where, reason);
  }

  const Module& module_;
  const ScopeTree& tree_;
  Journal& journal_;
  size_t mostArguments_, mostGrowth_, mostCarried_;
  const std::set<VarId> waiting_ = findWaitingRecursions(tree_);
  Selection lifted_;
};

/// The variables that become arguments. A cell can go on the stack unless a closure holds it too.
std::map<VarId, Placement> placeArguments(const ScopeTree& tree, const Selection& lifted) {
  std::map<VarId, Placement> placements;
  for (const auto& [function, arguments] : lifted)
    for (const VarId var : arguments) placements[var] = Placement::Stack;
  for (const VarId lambda : tree.lambdas()) {
    if (lifted.contains(lambda)) continue;
    for (const VarId var : capturesAfter(tree, lifted, lambda))
      if (placements.contains(var)) placements[var] = Placement::Heap;
  }
  return placements;
}

class Lifter {
public:
  Lifter(Module& module, const Selection& lifted) : module_(module), lifted_(lifted) {}

  void run(const ScopeTree& tree) {
    const std::vector<FuncId> topLevel = module_.functions.ids();
    for (const auto& [lambda, arguments] : lifted_) {
      const TypeId result = module_.types.signature(module_.typeOf(lambda)).result;
      const LambdaFacts& facts = tree.lambda(lambda);
      functions_[lambda] = module_.functions.add(
          {codeName(module_, tree, lambda), result, {}, facts.stmt->where, facts.node().isNeverInlined});
    }
    for (const FuncId id : topLevel) rewriteBlock(module_.functions[id].body, {});
  }

private:
  /// The parameter that stands for each captured variable in the lifted function that is being rewritten.
  using Renaming = std::map<VarId, VarId>;

  void rewriteBlock(Block& block, const Renaming& renaming) {
    const auto rename = [&](Atom& atom) {
      if (const auto found = renaming.find(atom.var()); found != renaming.end()) atom = found->second;
    };
    for (Stmt& stmt : block.stmts) {
      if (lifted_.contains(stmt.result)) {
        lift(stmt.result, stmt.as<Lambda>()->body);
        continue;
      }
      if (const auto* apply = stmt.as<Apply>(); apply && lifted_.contains(apply->callee.var()))
        stmt.op = directCall(*apply);
      forEachOperand(stmt.op, rename);
      forEachBlock(stmt.op, [&](Block& inner) { rewriteBlock(inner, renaming); });
    }
    if (Atom* operand = operandOf(block.exit)) rename(*operand);
    std::erase_if(block.stmts, [&](const Stmt& stmt) { return lifted_.contains(stmt.result); });
  }

  Call directCall(const Apply& apply) const {
    const std::set<VarId>& captures = lifted_.at(apply.callee.var());
    Call call{functions_.at(apply.callee.var()), {captures.begin(), captures.end()}, apply.isTail};
    llvm::append_range(call.args, apply.args);
    return call;
  }

  void lift(VarId lambda, Block& body) {
    Renaming renaming;
    std::vector<VarId> params;
    for (const VarId var : lifted_.at(lambda)) {
      const Variable& captured = module_.variables[var];
      renaming[var] = params.emplace_back(module_.variables.add({captured.name, captured.type, captured.where}));
    }
    rewriteBlock(body, renaming);
    body.params.insert(body.params.begin(), params.begin(), params.end());
    module_.functions[functions_.at(lambda)].body = std::move(body);
  }

  Module& module_;
  const Selection& lifted_;
  std::unordered_map<VarId, FuncId> functions_;
};

} // namespace

void liftLambdas(Module& module, Journal& journal, const Settings& settings) {
  const ScopeTree tree(module);
  const Selection lifted = Chooser(module, tree, journal, settings).run();
  if (lifted.empty()) return;
  for (const auto& [lambda, arguments] : lifted)
    journal.record(tree.lambda(lambda).stmt->where, Lifted{namesOf(module, {arguments.begin(), arguments.end()})});
  freezeVariables(module, tree, placeArguments(tree, lifted), journal);
  for (const auto& [lambda, arguments] : lifted)
    for (const VarId var : arguments)
      journal.record(
          tree.lambda(lambda).stmt->where,
          StoredCapture{module.variables[var].where.id, isCell(module, var) ? Storage::Cell : Storage::Argument});
  Lifter(module, lifted).run(tree);
  settleStackPlacements(module, journal);
}

std::vector<Option> liftOptions() { return {maxArgumentsOption, maxGrowthOption, maxCarriedOption, forceOption}; }

} // namespace funarg::strategies

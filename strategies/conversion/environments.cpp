// Plans the environments of `display` and `roslyn`, in the steps and the order of Roslyn's ClosureConversion.Analysis.
//
//   fn f(a) {                  1. Find the scopes with captured variables: those of a, b and c.
//     { let b = ...;           2. A lambda's target is the innermost one that it needs, here c's. Each from there
//       for ... {                 out to a's gets a link to the next.
//         let c = ...;         3. Under `roslyn`, b's merges into a's, since the same lambda reaches both.
//         keep(() => a + b + c)   c's does not, since each turn of the loop needs its own.
//   } } }                      4. The records are  Env[a, b]  <-  Env[link, c]  <-  Delegate[target].
//
// What a plan must guarantee:
// - A captured variable has one home, so that all functions see each other's assignments.
// - A function reaches every home that it needs, from its target by links or through a parameter.
// - Two scopes share a record only if the inner is entered at most once for each entry to the outer.
// - An environment is on the stack only if no delegate and no function that suspends can reach it.
// `settleStackPlacements` checks this again.
//
// The order of the steps shows in the bytes. Links are chosen before scopes merge, and an environment that holds only
// the receiver is dropped after that.
#include "strategies/conversion/environments.h"

#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

struct Environment {
  std::vector<VarId> variables;
  VarId receiver; ///< Set in a method's outermost scope, if a function gets the receiver from there.
  ScopeId outer;  ///< The next scope out that has an environment.
  bool isOnStack = false;
  bool hasLink = false;
  ScopeId mergedInto;
  RecordId record;
};

struct Needs {
  std::vector<ScopeId> scopes; ///< Those whose environments a function needs, innermost first.
  VarId receiver;
  ScopeId target; ///< The innermost of them that is on the heap.
};

/// Where each local function is first used as a value.
std::unordered_map<VarId, Origin> findConversions(const ScopeTree& tree) {
  std::unordered_map<VarId, Origin> conversions;
  for (const Scope& scope : tree.scopes())
    for (const Stmt& stmt : scope.block->stmts)
      if (const auto* copy = stmt.as<Copy>(); copy && copy->value.var() && tree.isLocalFunction(copy->value.var()))
        conversions.try_emplace(copy->value.var(), stmt.where);
  return conversions;
}

class Planner {
public:
  Planner(const Module& module, const ScopeTree& tree, EnvironmentRules rules, Journal& journal)
      : module_(module), tree_(tree), rules_(rules), journal_(journal) {}

  ClosurePlan run() {
    findEnvironments();
    for (const VarId lambda : tree_.lambdas()) chooseTargetAndLinks(needs_.at(lambda));
    if (rules_.followsRoslyn) mergeEnvironments();
    for (auto& [scope, environment] : environments_) addRecord(scope, environment);
    for (const VarId lambda : tree_.lambdas()) addFunction(lambda);
    if (rules_.followsRoslyn) blameLocalFunctions();
    return std::move(plan_);
  }

private:
  void findEnvironments() {
    const std::unordered_map<VarId, Reach> reach = findReach(module_, tree_);
    const std::unordered_map<VarId, ScopeId> receiverScopes = findReceiverScopes(reach);
    for (const VarId lambda : tree_.lambdas()) {
      Needs& needs = needs_[lambda] = {reach.at(lambda).scopes, reach.at(lambda).receiver};
      if (needs.receiver && !(rules_.alwaysTargetsReceiver && needs.scopes.empty())) {
        const ScopeId outermost = receiverScopes.at(needs.receiver);
        if (!llvm::is_contained(needs.scopes, outermost)) needs.scopes.push_back(outermost);
        environmentOf(outermost).receiver = needs.receiver;
      }
      const VariableFacts& facts = tree_.variable(lambda);
      const bool becomesDelegate = !tree_.isLocalFunction(lambda) || facts.reads != facts.calls;
      const bool outlivesCaller = becomesDelegate || !suspendsOf(tree_.lambda(lambda).node().body).empty();
      for (const ScopeId scope : needs.scopes) environmentOf(scope).isOnStack &= !outlivesCaller;
    }

    std::vector<ScopeId> nearest;
    for (const ScopeId scope : tree_.scopes().ids()) {
      const ScopeId outer = tree_[scope].parent ? nearest[tree_[scope].parent.index] : ScopeId{};
      const auto found = environments_.find(scope);
      nearest.push_back(found == environments_.end() ? outer : scope);
      if (found != environments_.end()) found->second.outer = outer;
    }
  }

  /// The method's outermost scope, for each captured receiver.
  std::unordered_map<VarId, ScopeId> findReceiverScopes(const std::unordered_map<VarId, Reach>& reach) const {
    std::unordered_map<VarId, ScopeId> scopes;
    for (const auto& [lambda, needs] : reach) {
      if (!needs.receiver) continue;
      ScopeId other = tree_.variable(lambda).scope;
      ScopeId& common = scopes.try_emplace(needs.receiver, other).first->second;
      while (common != other) {
        ScopeId& inner = common > other ? common : other;
        inner = tree_[inner].parent;
      }
    }
    for (auto& [receiver, scope] : scopes) scope = outermostScopeAbove(scope, tree_.variable(receiver).scope);
    return scopes;
  }

  /// That is `body`, unless the method is an iterator. Then it is the first scope after the start that declares a name.
  ScopeId outermostScopeAbove(ScopeId scope, ScopeId body) const {
    if (!hasStart(body) || !capturedState(module_, tree_, body).empty()) return body;
    const auto isNamed = [&](const Stmt& stmt) { return !module_.variables[stmt.result].name.empty(); };
    ScopeId outermost = scope;
    for (; scope != body; scope = tree_[scope].parent) {
      const Scope& each = tree_[scope];
      if (!each.captured.empty() || llvm::any_of(each.block->stmts, isNamed)) outermost = scope;
      if (mayRepeat(*each.owner, *each.block)) outermost = each.parent;
    }
    return outermost;
  }

  bool hasStart(ScopeId scope) const { return llvm::any_of(tree_[scope].block->stmts, isStart); }

  Environment& environmentOf(ScopeId scope) {
    const auto [entry, isNew] = environments_.try_emplace(scope);
    if (isNew) entry->second = {.variables = capturedState(module_, tree_, scope), .isOnStack = rules_.followsRoslyn};
    return entry->second;
  }

  void chooseTargetAndLinks(Needs& needs) {
    const auto target = llvm::find_if(needs.scopes, [&](ScopeId scope) { return !at(scope).isOnStack; });
    if (target == needs.scopes.end()) return;
    needs.target = *target;
    for (ScopeId scope = needs.target; scope && scope > needs.scopes.back();) {
      const ScopeId next = rules_.followsRoslyn ? outerOnHeap(scope) : linkTarget(scope);
      if (rules_.followsRoslyn && (!next || next < needs.scopes.back())) break; // What remains is on the stack.
      at(scope).hasLink = true;
      scope = next;
    }
  }

  /// The next scope out that has a heap environment of its own.
  ScopeId outerOnHeap(ScopeId scope) {
    do scope = at(scope).outer;
    while (scope && (at(scope).isOnStack || at(scope).mergedInto));
    return scope;
  }

  /// What the environment of `scope` links to: the next one out in the same function, or else that function's target.
  ScopeId linkTarget(ScopeId scope) {
    const VarId function = tree_[scope].lambda;
    const ScopeId outer = outerOnHeap(scope);
    if (!function || (outer && tree_[outer].lambda == function)) return outer;
    return needs_.at(function).target;
  }

  /// Folds an environment into one further out if that keeps no variable alive for longer, and mixes no loop's turns.
  void mergeEnvironments() {
    std::map<ScopeId, std::vector<VarId>> reachedBy;
    for (const VarId lambda : tree_.lambdas()) {
      for (ScopeId scope : needs_.at(lambda).scopes) {
        // Roslyn stops at a stack environment here, though a link passes over it.
        for (; scope; scope = at(scope).hasLink ? at(scope).outer : ScopeId{}) {
          std::vector<VarId>& functions = reachedBy[scope];
          if (!functions.empty() && functions.back() == lambda) break;
          functions.push_back(lambda);
        }
      }
    }

    for (auto& [scope, environment] : environments_) {
      const ScopeId outer = environment.isOnStack ? ScopeId{} : outerOnHeap(scope);
      if (!outer || repeatsWithin(scope, outer) || reachedBy[outer] != reachedBy[scope]) continue;
      environment.mergedInto = outer;
      llvm::append_range(at(outer).variables, environment.variables);
      journal_.record(where(outer), MergedScopes{namesOf(module_, environment.variables)});
    }
  }

  bool repeatsWithin(ScopeId scope, ScopeId outer) const {
    for (; scope != outer; scope = tree_[scope].parent)
      if (mayRepeat(*tree_[scope].owner, *tree_[scope].block) || hasStart(tree_[scope].parent)) return true;
    return false;
  }

  void addRecord(ScopeId scope, Environment& environment) {
    if (environment.mergedInto) environment.record = at(environment.mergedInto).record;
    // If a scope captures only `this`, skip the environment and use `this` as the delegate's target.
    if (environment.mergedInto || environment.variables.empty()) return;

    const VarId function = tree_[scope].lambda;
    const std::string name =
        function ? codeName(module_, tree_, function) : module_.functions[tree_[scope].function].name;
    RecordPlan record{.name = "Env_" + name, .kind = ObjectKind::Environment, .variables = environment.variables};
    VarId receiver = environment.isOnStack ? VarId{} : environment.receiver;
    if (environment.hasLink) {
      record.link = recordOf(linkTarget(scope));
      if (!record.link) receiver = function ? needs_.at(function).receiver : at(outerOnHeap(scope)).receiver;
    }
    if (receiver) record.variables.insert(record.variables.begin(), receiver);
    if (environment.isOnStack) {
      record.placement = Placement::Stack;
      journal_.record(where(scope), EnvironmentInFrame{namesOf(module_, environment.variables)});
    }

    environment.record = plan_.environments[scope] = plan_.records.add(std::move(record));
    for (const VarId var : environment.variables) plan_.homes[var] = environment.record;
  }

  void addFunction(VarId lambda) {
    const Needs& needs = needs_.at(lambda);
    const RecordId target = recordOf(needs.target);
    if (!tree_.isLocalFunction(lambda)) {
      RecordPlan delegate{"Closure_" + codeName(module_, tree_, lambda), ObjectKind::Closure, target};
      if (!target && needs.receiver) delegate.variables = {needs.receiver};
      plan_.lambdas[lambda] = {.closure = plan_.records.add(std::move(delegate))};
      return;
    }

    MethodPlan& method = plan_.methods[lambda] = {.target = target};
    if (needs.receiver && (!target || at(needs.scopes.back()).isOnStack)) method.receiver = needs.receiver;
    for (const ScopeId scope : needs.scopes)
      if (at(scope).isOnStack && at(scope).record) method.stackEnvironments.push_back(at(scope).record);
  }

  /// Says why an environment is on the heap, where no lambda in the source shows it.
  void blameLocalFunctions() {
    const std::unordered_map<VarId, Origin> conversions = findConversions(tree_);
    std::set<ScopeId> explained;
    for (const VarId lambda : tree_.lambdas())
      if (!tree_.isLocalFunction(lambda))
        explained.insert(needs_.at(lambda).scopes.begin(), needs_.at(lambda).scopes.end());
    for (const VarId lambda : tree_.lambdas()) {
      const auto conversion = conversions.find(lambda);
      if (conversion == conversions.end() && suspendsOf(tree_.lambda(lambda).node().body).empty()) continue;
      for (const ScopeId scope : needs_.at(lambda).scopes)
        if (plan_.environments.contains(scope) && explained.insert(scope).second)
          journal_.record(where(scope),
                          EnvironmentForLocalFunction{module_.variables[lambda].name,
                                                      conversion == conversions.end() ? Origin{} : conversion->second});
    }
  }

  Environment& at(ScopeId scope) { return environments_.at(scope); }
  RecordId recordOf(ScopeId scope) { return scope ? at(scope).record : RecordId{}; }
  Origin where(ScopeId scope) const { return tree_[scope].block->where; }

  const Module& module_;
  const ScopeTree& tree_;
  EnvironmentRules rules_;
  Journal& journal_;
  std::map<ScopeId, Environment> environments_; ///< Outer ones first.
  std::unordered_map<VarId, Needs> needs_;
  ClosurePlan plan_{.values = FunctionValues::Delegates};
};

} // namespace

ClosurePlan planEnvironments(const Module& module, const ScopeTree& tree, EnvironmentRules rules, Journal& journal) {
  return Planner(module, tree, rules, journal).run();
}

} // namespace funarg::strategies

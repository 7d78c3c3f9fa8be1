// The `roslyn` and `roslyn10` conversions: `display` with the C# compiler's rules for environments, and its caches.
//   before: for i in 0..n { g(() => a); g(() => 0) }
//   after:  for i in 0..n { g(env.cached ?? (env.cached = ...)); g(global ?? (global = ...)) }
// The two differ in one rule: from C# 11, the delegate of a static method group is cached too.
#include "ir/identity.h"
#include "ir/predicates.h"
#include "ir/traverse.h"
#include "strategies/conversion/conversions.h"
#include "strategies/conversion/environments.h"
#include "strategies/stack.h"
#include "strategies/wording.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Whether `scope` is a loop statement's own, as is that of the variable in C#'s `for (int i = 0; ...)`.
/// Such a scope holds a loop that has the position of its own statement.
bool belongsToLoop(const Scope& scope) {
  return scope.owner && scope.owner->as<Nested>() && llvm::any_of(scope.block->stmts, [&](const Stmt& stmt) {
           return isLoop(stmt) && stmt.where == scope.owner->where;
         });
}

/// What the rule for caching in an environment counts, from the outside down to a scope. It goes by syntax.
struct Nesting {
  uint32_t repeaters = 0; ///< Loop statements and `=>` lambdas.
  uint32_t declarers = 0; ///< Function bodies, and scopes that declare something.
  bool isLoopStatement = false;
};

std::vector<Nesting> measureNesting(const ScopeTree& tree) {
  std::vector<Nesting> nesting;
  for (const Scope& scope : tree.scopes()) {
    Nesting here;
    if (scope.owner) {
      const Nesting& outer = nesting[scope.parent.index];
      const auto* lambda = scope.owner->as<Lambda>();
      here.isLoopStatement = belongsToLoop(scope);
      const bool repeats = here.isLoopStatement || (isLoop(*scope.owner) && !outer.isLoopStatement) ||
                           (lambda && lambda->syntax == LambdaSyntax::Arrow);
      const bool declares = lambda || scope.owner->as<For>() || scope.block->declaresLocals;
      here.repeaters = outer.repeaters + (repeats ? 1 : 0);
      here.declarers = outer.declarers + (declares ? 1 : 0);
    }
    nesting.push_back(here);
  }
  return nesting;
}

class CachePlanner {
public:
  CachePlanner(const Module& module, const ScopeTree& tree, ClosurePlan& plan, Journal& journal)
      : module_(module), tree_(tree), plan_(plan), journal_(journal), nesting_(measureNesting(tree)) {
    for (const auto& [scope, record] : plan.environments) scopeOf_[record] = scope;
  }

  void planLambda(VarId lambda) {
    const RecordPlan& delegate = plan_.records[plan_.lambdas.at(lambda).closure];
    std::string remark = "not cached: its target is the receiver";
    if (delegate.link)
      remark = cacheInTarget(lambda, delegate.link);
    else if (delegate.variables.empty())
      remark = cachePerProgram(lambda);
    journal_.remark(tree_.lambda(lambda).stmt->where, std::move(remark));
  }

private:
  std::string cachePerProgram(VarId lambda) {
    ValuePlan& value = plan_.lambdas.at(lambda);
    const CacheTraits& traits = tree_.lambda(lambda).node().caching;
    if (!traits.owner.empty()) {
      RecordId& target = sharedTargets_[traits.owner];
      if (!target)
        target = plan_.records.add({.name = "SharedTarget", .kind = ObjectKind::Environment, .isSingleton = true});
      plan_.records[value.closure].link = target;
    }
    if (traits.neverCached) return "not cached: the C# compiler keeps no slot for it in this position";
    value.caching = Caching::PerProgram;
    return "cached: it captures nothing, so it is made once per program";
  }

  std::string cacheInTarget(VarId lambda, RecordId target) {
    const Nesting& outer = nesting_[scopeOf_.at(target).index];
    const Nesting& inner = nesting_[tree_.variable(lambda).scope.index];
    if (inner.repeaters == outer.repeaters)
      return "not cached: captures " + listNames(module_, tree_.lambda(lambda).captures);
    if (inner.declarers == outer.declarers)
      return "not cached: no scope between it and the variables that it captures declares anything";
    plan_.lambdas.at(lambda).caching = Caching::InTarget;
    plan_.records[target].cachedLambdas.push_back(lambda);
    return "cached in a field of its target: it is in a loop or a lambda, and what it captures is outside";
  }

  const Module& module_;
  const ScopeTree& tree_;
  ClosurePlan& plan_;
  Journal& journal_;
  std::vector<Nesting> nesting_;
  std::unordered_map<RecordId, ScopeId> scopeOf_;
  std::map<std::string, RecordId> sharedTargets_;
};

void remarkOnMethodGroups(const Module& module, const ClosurePlan& plan, Journal& journal) {
  const auto verdict = [&](const FunctionRef& group) {
    if (group.receiver) return "not cached: a method group with a receiver never is";
    if (group.caching.neverCached) return "not cached: `new`, or a static constructor, always makes a delegate";
    return plan.cachesStaticMethodGroups ? "cached: a static method group is made once"
                                         : "not cached: up to C# 10, no method group is";
  };
  for (const Function& function : module.functions) {
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* group = stmt.as<FunctionRef>()) journal.remark(stmt.where, verdict(*group));
    });
  }
}

/// The variables of function type that nothing reads, and the temporaries that only carry a value to one.
std::unordered_set<VarId> findUnread(const Module& module, const ScopeTree& tree) {
  std::unordered_set<VarId> unread;
  const auto note = [&](VarId var, const Atom* stored) {
    const VariableFacts& facts = tree.variable(var);
    if (!module.types.as<FunctionType>(module.typeOf(var)) || facts.reads > 0 || facts.isCaptured) return;
    unread.insert(var);
    const VarId source = stored ? stored->var() : VarId{};
    if (source && module.variables[source].name.empty() && tree.variable(source).reads == 1) unread.insert(source);
  };
  for (const Function& function : module.functions) {
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* assign = stmt.as<Assign>()) note(assign->var, &assign->value);
      note(stmt.result, stmt.as<Copy>() ? &stmt.as<Copy>()->value : nullptr);
    });
  }
  return unread;
}

void convert(Module& module, bool cachesStaticMethodGroups, Journal& journal) {
  dropIdentities(module);
  const ScopeTree tree(module);
  ClosurePlan plan = planEnvironments(module, tree, {.followsRoslyn = true}, journal);
  plan.cachesStaticMethodGroups = cachesStaticMethodGroups;
  plan.unread = findUnread(module, tree);

  CachePlanner caches(module, tree, plan, journal);
  for (const VarId lambda : tree.lambdas()) {
    const Lambda& node = tree.lambda(lambda).node();
    if (tree.isLocalFunction(lambda))
      plan.methods.at(lambda).isCached = cachesStaticMethodGroups && node.isStatic && !node.caching.neverCached;
    else
      caches.planLambda(lambda);
  }
  remarkOnMethodGroups(module, plan, journal);

  rewriteClosures(module, tree, plan);
  settleStackPlacements(module, journal);
}

} // namespace

void convertRoslyn(Module& module, Journal& journal) { convert(module, /*cachesStaticMethodGroups=*/true, journal); }
void convertRoslyn10(Module& module, Journal& journal) { convert(module, /*cachesStaticMethodGroups=*/false, journal); }

} // namespace funarg::strategies

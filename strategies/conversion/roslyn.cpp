// The `roslyn` and `roslyn10` conversions: `display` with the C# compiler's rules for environments, and its caches.
//   before: for i in 0..n { g(() => a); g(() => 0) }
//   after:  for i in 0..n { g(env.cached ?? (env.cached = ...)); g(global ?? (global = ...)) }
// The two differ in one rule: from C# 11, the delegate of a static method group is cached too.
#include "strategies/conversion/roslyn.h"

#include "ir/identity.h"
#include "ir/predicates.h"
#include "ir/traverse.h"
#include "strategies/conversion/conversions.h"
#include "strategies/conversion/environments.h"
#include "strategies/memory/stack.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

/// What the rule for caching in an environment counts, from the outside down to a scope. It goes by syntax.
struct Nesting {
  uint32_t repeaters = 0; ///< Loop statements and `=>` lambdas.
  uint32_t declarers = 0; ///< Function bodies, and scopes that declare something.
  bool isLoopStatement = false;
};

std::vector<Nesting> measureNesting(const ScopeTree& tree, const CSharpTraits& traits) {
  std::vector<Nesting> nesting;
  for (const Scope& scope : tree.scopes()) {
    Nesting here;
    if (scope.owner) {
      const Nesting& outer = nesting[scope.parent.index];
      const auto* lambda = scope.owner->as<Lambda>();
      here.isLoopStatement = scope.owner->as<Nested>() && traits.loopScopes.contains(scope.block->where.id);
      const bool isWrittenLoop = isLoop(*scope.owner) && !scope.owner->where.isLibrary();
      const bool repeats = here.isLoopStatement || (isWrittenLoop && !outer.isLoopStatement) ||
                           (lambda && lambda->syntax == LambdaSyntax::Arrow);
      const bool declares = lambda || scope.owner->as<For>() || traits.declaringScopes.contains(scope.block->where.id);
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
      : module_(module), tree_(tree), plan_(plan), journal_(journal), nesting_(measureNesting(tree, module.csharp)) {
    for (const auto& [scope, record] : plan.environments) scopeOf_[record] = scope;
  }

  void planLambda(VarId lambda) {
    const RecordPlan& delegate = plan_.records[plan_.lambdas.at(lambda).closure];
    Verdict verdict = NotCached{NotCached::Reason::TargetsReceiver};
    if (delegate.link)
      verdict = cacheInTarget(lambda, delegate.link);
    else if (delegate.variables.empty())
      verdict = cachePerProgram(lambda);
    journal_.record(tree_.lambda(lambda).stmt->where, std::move(verdict));
  }

private:
  Verdict cachePerProgram(VarId lambda) {
    ValuePlan& value = plan_.lambdas.at(lambda);
    const CacheTraits traits = module_.csharp.cachingOf(lambda);
    if (!traits.owner.empty()) {
      RecordId& target = sharedTargets_[traits.owner];
      if (!target)
        target = plan_.records.add({.name = "SharedTarget", .kind = ObjectKind::Environment, .isSingleton = true});
      plan_.records[value.closure].link = target;
    }
    if (traits.neverCached) return NotCached{NotCached::Reason::HasNoSlot};
    value.caching = Caching::PerProgram;
    return Cached{Cached::Place::PerProgram};
  }

  Verdict cacheInTarget(VarId lambda, RecordId target) {
    const Nesting& outer = nesting_[scopeOf_.at(target).index];
    const Nesting& inner = nesting_[tree_.variable(lambda).scope.index];
    if (inner.repeaters == outer.repeaters)
      return NotCached{NotCached::Reason::Captures, namesOf(module_, tree_.lambda(lambda).captures)};
    if (inner.declarers == outer.declarers) return NotCached{NotCached::Reason::NoScopeBetween};
    plan_.lambdas.at(lambda).caching = Caching::InTarget;
    plan_.records[target].cachedLambdas.push_back(lambda);
    return Cached{Cached::Place::InTarget};
  }

  const Module& module_;
  const ScopeTree& tree_;
  ClosurePlan& plan_;
  Journal& journal_;
  std::vector<Nesting> nesting_;
  std::unordered_map<RecordId, ScopeId> scopeOf_;
  std::map<std::string, RecordId> sharedTargets_;
};

void recordMethodGroups(const Module& module, const ClosurePlan& plan, Journal& journal) {
  const auto verdict = [&](const Stmt& group) -> Verdict {
    if (group.as<FunctionRef>()->receiver) return NotCached{NotCached::Reason::GroupHasReceiver};
    if (module.csharp.cachingOf(group.result).neverCached) return NotCached{NotCached::Reason::GroupIsAlwaysNew};
    if (!plan.cachesStaticMethodGroups) return NotCached{NotCached::Reason::GroupBeforeCSharp11};
    return Cached{Cached::Place::PerStaticMethod};
  };
  for (const Function& function : module.functions) {
    walk(function.body, [&](const Stmt& stmt) {
      if (stmt.as<FunctionRef>()) journal.record(stmt.where, verdict(stmt));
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
  const ClosurePlan plan = planRoslyn(module, tree, cachesStaticMethodGroups, journal);
  rewriteClosures(module, tree, plan, journal);
  settleStackPlacements(module, journal);
}

} // namespace

ClosurePlan planRoslyn(const Module& module, const ScopeTree& tree, bool cachesStaticMethodGroups, Journal& journal) {
  ClosurePlan plan = planEnvironments(module, tree, {.followsRoslyn = true}, journal);
  plan.cachesStaticMethodGroups = cachesStaticMethodGroups;
  plan.unread = findUnread(module, tree);

  CachePlanner caches(module, tree, plan, journal);
  for (const VarId lambda : tree.lambdas()) {
    const Lambda& node = tree.lambda(lambda).node();
    if (tree.isLocalFunction(lambda))
      plan.methods.at(lambda).isCached =
          cachesStaticMethodGroups && node.isStatic && !module.csharp.cachingOf(lambda).neverCached;
    else
      caches.planLambda(lambda);
  }
  recordMethodGroups(module, plan, journal);
  return plan;
}

void convertRoslyn(Module& module, Journal& journal) { convert(module, /*cachesStaticMethodGroups=*/true, journal); }
void convertRoslyn10(Module& module, Journal& journal) { convert(module, /*cachesStaticMethodGroups=*/false, journal); }

} // namespace funarg::strategies

// The changes to the source that `explain` suggests, each with the test for when it applies.
#include "ir/traverse.h"
#include "strategies/wording.h"
#include "tools/lab/explain/evidence.h"
#include "tools/lab/explain/vocabulary.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::lab {
namespace {

using namespace ir;
using strategies::listNames;
using strategies::namesOf;

class Adviser {
public:
  Adviser(const Evidence& evidence, Items& items)
      : language_(evidence.language), source_(evidence.source), tree_(evidence.scopes), items_(items) {
    for (const ScopeId scope : tree_.scopes().ids())
      for (const Stmt& stmt : tree_[scope].block->stmts) note(stmt, scope);
  }

  void run() {
    std::set<Origin> done;
    for (const VarId lambda : tree_.lambdas()) {
      const Origin where = tree_.lambda(lambda).stmt->where;
      if (!where || !done.insert(where).second) continue;
      Item& item = items_.at({where, ObjectKind::Closure});
      adviseStatic(lambda, item);
      adviseState(lambda, item);
      adviseLoopCopy(lambda, item);
    }
    adviseOnEnvironments();
  }

private:
  void note(const Stmt& stmt, ScopeId scope) {
    if (const auto* call = stmt.as<Call>()) {
      for (const Atom& arg : call->args)
        if (tree_.isLambda(arg.var())) passedTo_[arg.var()] = call->callee;
    } else if (const auto* assign = stmt.as<Assign>(); assign && tree_.variable(assign->var).isCaptured) {
      if (tree_[scope].lambda == tree_.ownerOf(assign->var))
        assignedInLoop_.emplace(assign->var, outermostLoop(scope, assign->var));
    }
  }

  /// The body of the outermost loop that lies around `scope` and within the scope of `var`, if there is one.
  ScopeId outermostLoop(ScopeId scope, VarId var) const {
    const uint32_t declaredAt = tree_[tree_.variable(var).scope].loopDepth;
    ScopeId loop;
    for (; tree_[scope].loopDepth > declaredAt; scope = tree_[scope].parent) loop = scope;
    return loop;
  }

  void adviseStatic(VarId lambda, Item& item) const {
    const auto isStaticFunction = [&](VarId var) {
      return tree_.isLocalFunction(var) && tree_.lambda(var).node().isStatic;
    };
    if (tree_.lambda(lambda).node().isStatic || !llvm::all_of(tree_.lambda(lambda).captures, isStaticFunction)) return;
    item.advice.push_back({AdviceKind::CouldBeStatic, "could be `static`, so that a later capture is a compile error"});
  }

  void adviseState(VarId lambda, Item& item) const {
    const std::vector<VarId>& captures = tree_.lambda(lambda).captures;
    const auto isPlainValue = [&](VarId var) { return !tree_.variable(var).isAssigned && !tree_.isLocalFunction(var); };
    if (item.cost.objects < 2 || !passedTo_.contains(lambda)) return;
    if (captures.empty() || !llvm::all_of(captures, isPlainValue)) return;
    const Function& callee = source_.functions[passedTo_.at(lambda)];
    const std::string carrier = (callee.where.isLibrary() ? "your own version of `" : "`") + callee.name + "`";
    item.advice.push_back({AdviceKind::PassAsState, "pass " + listNames(namesOf(source_, captures)) + " through " +
                                                        carrier + " as state: a `static` lambda can be made once"});
  }

  void adviseLoopCopy(VarId lambda, Item& item) const {
    const VariableFacts& facts = tree_.variable(lambda);
    if (facts.reads == facts.calls) return; // It is over before the loop goes round.
    for (const VarId var : tree_.lambda(lambda).captures) {
      const ScopeId loop = tree_.variable(var).isAssigned ? outermostLoop(facts.scope, var) : ScopeId{};
      if (!loop || !assignedInLoop_.contains({var, loop})) continue;
      item.advice.push_back({AdviceKind::SharedLoopVariable,
                             "every " + wordFor(language_, ObjectKind::Closure) + " of this loop shares one " +
                                 listNames(namesOf(source_, {var})) +
                                 " and sees its latest value; to keep this turn's, copy it in the loop's body"});
    }
  }

  /// An environment that reached a lambda has at least one closure to show for it, even if that is cached.
  void adviseOnEnvironments() {
    std::map<Origin, std::set<const Item*>> users;
    for (const auto& [site, item] : items_)
      for (const Capture& capture : item.captures)
        if (capture.environment) users[capture.environment].insert(&item);

    const auto isCounted = [](const Item* user) {
      return user->kind == ItemKind::Lambda && user->residences == std::set{Residence::Heap};
    };
    for (const auto& [where, functions] : users) {
      Item& environment = items_.at({where, ObjectKind::Environment});
      uint64_t closures = 0;
      for (const Item* function : functions) closures += function->cost.objects;
      if (!llvm::all_of(functions, isCounted) || closures >= environment.cost.objects) continue;
      environment.advice.push_back(
          {AdviceKind::EnvironmentOnColdPath,
           "made on paths that never reach a lambda (" + formatCount(environment.cost.objects - closures) + " of " +
               formatCount(environment.cost.objects) + " at least); move the lambda to a function of its own"});
    }
  }

  Language language_;
  const Module& source_;
  const ScopeTree& tree_;
  Items& items_;
  std::unordered_map<VarId, FuncId> passedTo_;
  /// Captured variables that their own function assigns, each with the outermost loop that it does so in.
  std::set<std::pair<VarId, ScopeId>> assignedInLoop_;
};

} // namespace

void addAdvice(const Evidence& evidence, Items& items) { Adviser(evidence, items).run(); }

} // namespace funarg::lab

// The changes to the source that `explain` suggests, each with the test for when it applies.
#include "ir/prim_traits.h"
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
  Adviser(const Evidence& evidence, frontend::Refactorer* refactorer, Items& items)
      : evidence_(evidence), source_(evidence.source), tree_(evidence.scopes), refactorer_(refactorer), items_(items) {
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
      if (refactorer_ && item.kind == ItemKind::Lambda && refactorer_->isSubtracted(where))
        item.advice.push_back({AdviceKind::RemovesNothing,
                               "this `-=` removes nothing, since no other lambda equals this one; keep the handler "
                               "that was added, and remove that"});
    }
    adviseOnEnvironments();
    adviseOnMethodGroups();
  }

private:
  void note(const Stmt& stmt, ScopeId scope) {
    if (const auto* call = stmt.as<Call>()) {
      for (const auto [arg, param] : llvm::zip(call->args, source_.functions[call->callee].body.params))
        if (tree_.isLambda(arg.var())) passedTo_[arg.var()] = {call->callee, param};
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

  /// Whether the function does nothing with its parameter but call it, test it for null, or hand it to others that do
  /// so.
  bool onlyCalls(FuncId function, VarId param, std::set<VarId> underWay = {}) const {
    if (!underWay.insert(param).second) return true;
    if (tree_.variable(param).isCaptured) return false;
    const Block& body = source_.functions[function].body;
    size_t uses = 0, harmless = 0;
    walkUses(body, [&](VarId var) { uses += var == param; });
    bool suspends = false;
    walk(body, [&](const Stmt& stmt) {
      suspends |= stmt.as<Suspend>() != nullptr;
      if (const auto* apply = stmt.as<Apply>()) harmless += apply->callee == param;
      if (const auto* prim = stmt.as<Prim>()) harmless += testsNull(prim->op) && prim->args.front() == param;
      if (const auto* call = stmt.as<Call>())
        for (const auto [arg, inner] : llvm::zip(call->args, source_.functions[call->callee].body.params))
          harmless += arg == param && onlyCalls(call->callee, inner, underWay);
    });
    return !suspends && harmless == uses;
  }

  /// Whether the lambda's one use is as an argument of a function that is done with it on returning.
  bool isOnlyLent(VarId lambda) const {
    const auto passed = passedTo_.find(lambda);
    return passed != passedTo_.end() && tree_.variable(lambda).reads == 1 &&
           onlyCalls(passed->second.first, passed->second.second);
  }

  frontend::Refactorer::Closure closureOf(VarId lambda) const {
    frontend::Refactorer::Closure closure{tree_.lambda(lambda).stmt->where};
    for (const VarId var : tree_.lambda(lambda).captures) closure.captures.push_back(source_.variables[var]);
    return closure;
  }

  void advise(Item& item, Advice advice, llvm::function_ref<Edits()> findEdits) const {
    if (refactorer_) advice.edits = findEdits();
    if (!refactorer_ || !advice.edits.empty()) item.advice.push_back(std::move(advice));
  }

  void adviseStatic(VarId lambda, Item& item) const {
    const auto isStaticFunction = [&](VarId var) {
      return tree_.isLocalFunction(var) && tree_.lambda(var).node().isStatic;
    };
    if (tree_.lambda(lambda).node().isStatic || !llvm::all_of(tree_.lambda(lambda).captures, isStaticFunction)) return;
    const VariableFacts& facts = tree_.variable(lambda);
    const bool saves = refactorer_ && tree_.isLocalFunction(lambda) && facts.reads > facts.calls;
    advise(item,
           {.kind = AdviceKind::CouldBeStatic,
            .text = saves ? "make it `static`: its delegate is then made once, not at each use"
                          : "could be `static`, so that a later capture is a compile error",
            .needsTrial = saves},
           [&] { return refactorer_->makeStatic(item.where); });
  }

  void adviseState(VarId lambda, Item& item) const {
    const std::vector<VarId>& captures = tree_.lambda(lambda).captures;
    const auto isPlainValue = [&](VarId var) { return !tree_.variable(var).isAssigned && !tree_.isLocalFunction(var); };
    if (item.cost.objects < 2 || !isOnlyLent(lambda)) return;
    if (captures.empty() || !llvm::all_of(captures, isPlainValue)) return;
    const Function& callee = source_.functions[passedTo_.at(lambda).first];
    if (callee.where.isLibrary()) return;
    advise(item,
           {.kind = AdviceKind::PassAsState,
            .text = "pass " + listNames(namesOf(source_, captures)) + " through `" + titleOf(evidence_, callee) +
                    "` as state: a `static` lambda can be made once",
            .needsTrial = true},
           [&] {
             return refactorer_->passAsState(closureOf(lambda), callee.where,
                                             source_.variables[passedTo_.at(lambda).second].where);
           });
  }

  void adviseLoopCopy(VarId lambda, Item& item) const {
    const VariableFacts& facts = tree_.variable(lambda);
    if (facts.reads == facts.calls || isOnlyLent(lambda)) return; // It is over before the loop goes round.
    for (const VarId var : tree_.lambda(lambda).captures) {
      const ScopeId loop = tree_.variable(var).isAssigned ? outermostLoop(facts.scope, var) : ScopeId{};
      if (!loop || !assignedInLoop_.contains({var, loop})) continue;
      item.advice.push_back({AdviceKind::SharedLoopVariable,
                             "every " + wordFor(evidence_.language, ObjectKind::Closure) + " of this loop shares one " +
                                 listNames(namesOf(source_, {var})) +
                                 " and sees its latest value; to keep this turn's, copy it in the loop's body"});
    }
  }

  /// An environment that reached a lambda has at least one closure to show for it, even if that is cached.
  void adviseOnEnvironments() {
    // A function of its own would get copies, which is the same only for variables that never change.
    const auto isShared = [&](VarId var) { return tree_.variable(var).isAssigned || tree_.isLocalFunction(var); };
    std::map<Origin, std::map<Origin, VarId>> users;
    for (const VarId lambda : tree_.lambdas()) {
      const auto item = items_.find({tree_.lambda(lambda).stmt->where, ObjectKind::Closure});
      if (item == items_.end()) continue;
      for (const Capture& capture : item->second.captures)
        if (capture.environment) users[capture.environment].try_emplace(item->second.where, lambda);
    }

    for (const auto& [where, functions] : users) {
      Item& environment = items_.at({where, ObjectKind::Environment});
      std::vector<frontend::Refactorer::Closure> lambdas;
      uint64_t closures = 0;
      for (const auto& [origin, lambda] : functions) {
        const Item& user = items_.at({origin, ObjectKind::Closure});
        closures += user.cost.objects;
        if (user.kind == ItemKind::Lambda && user.residences == std::set{Residence::Heap} &&
            llvm::none_of(tree_.lambda(lambda).captures, isShared))
          lambdas.push_back(closureOf(lambda));
      }
      if (lambdas.size() < functions.size() || closures >= environment.cost.objects) continue;
      advise(environment,
             {.kind = AdviceKind::EnvironmentOnColdPath,
              .text = "made on paths that never reach a lambda (" + formatCount(environment.cost.objects - closures) +
                      " of " + formatCount(environment.cost.objects) +
                      " at least); move the lambda to a function of its own",
              .needsTrial = true},
             [&] { return refactorer_->moveToOwnFunctions(lambdas); });
    }
  }

  void adviseOnMethodGroups() {
    for (Item& item : llvm::make_second_range(items_))
      if (item.kind == ItemKind::MethodGroup && item.cost.objects > 1 && item.captures.size() == 1 &&
          item.captures.front().name == "this")
        advise(item,
               {.kind = AdviceKind::KeepInField,
                .text = "keep the delegate in a field, so that each object makes it once",
                .needsTrial = true},
               [&] { return refactorer_->keepInField(item.where); });
  }

  const Evidence& evidence_;
  const Module& source_;
  const ScopeTree& tree_;
  frontend::Refactorer* refactorer_;
  Items& items_;
  std::unordered_map<VarId, std::pair<FuncId, VarId>> passedTo_; ///< The callee, and its parameter.
  /// Captured variables that their own function assigns, each with the outermost loop that it does so in.
  std::set<std::pair<VarId, ScopeId>> assignedInLoop_;
};

} // namespace

void addAdvice(const Evidence& evidence, frontend::Refactorer* refactorer, Items& items) {
  Adviser(evidence, refactorer, items).run();
}

} // namespace funarg::lab

// Tests for the targets that a call had in a rehearsal, the commonest first, so that they can be inlined.
//   before: handler(event)
//   after:  if @bound count(c) = handler { count(c, event) } else { handler(event) }
// A target is tested for only if it takes most of the calls that come as far as its test. Where none does, the tests
// would be as hard to predict as the call. It belongs after `defunc-some`: a test in front of a `match` gains nothing.
#include "strategies/adaptive/seen_guards.h"

#include "ir/editing.h"
#include "ir/interpreter/rehearsal.h"
#include "ir/traverse.h"
#include "strategies/adaptive/prefix.h"
#include "strategies/analysis/indirect_calls.h"
#include "strategies/analysis/open_places.h"
#include "strategies/dispatch/guarded_calls.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

constexpr Option leastSeenOption{"min-calls", 1000, "how often the rehearsal must call a target from one place"};
constexpr Option leastShareOption{"min-percent", 60, "its least share of the calls that reach its test", 100};
constexpr Option largestTargetOption{"max-size", 40, "the most statements in a target that is tested for"};
constexpr size_t mostSeenGuards = 3;

struct TargetCounter : Audience {
  Mark seeObject(const Stmt&, std::span<const Mark>) override { return 0; }
  void seeCall(const IndirectCall& call) override { ++calls[call.stmt.result][call.target]; }

  std::unordered_map<VarId, std::map<FuncId, uint64_t>> calls;
};

class SeenGuarder {
public:
  SeenGuarder(Module& module, Journal& journal, const Settings& settings)
      : module_(module), journal_(journal), settings_(settings), flow_(module, Flow::NominalTypes::Split),
        open_(module, flow_) {}

  void run() {
    const std::unordered_set<VarId> polymorphic = findPolymorphicCalls();
    if (polymorphic.empty()) return;

    rehearse(module_, settings_.arguments, settings_[stepsOption], seen_);
    for (Function& function : module_.functions)
      rewrite(module_, function.body, [&](Stmt& stmt, Builder& builder) {
        if (polymorphic.contains(stmt.result)) guard(stmt, builder);
        return false;
      });
  }

private:
  std::unordered_set<VarId> findPolymorphicCalls() {
    std::unordered_set<VarId> candidates;
    for (const Function& function : module_.functions)
      walk(function.body, [&](const Stmt& stmt) {
        const Atom* callee = calleeOf(stmt);
        if (callee && callee->var() && !open_.contains(*callee) && countTargets(flow_, stmt) > 1)
          candidates.insert(stmt.result);
      });
    return candidates;
  }

  void guard(Stmt& stmt, Builder& builder) {
    const std::vector<FuncId> targets = chooseTargets(stmt);
    const TypeId result = module_.typeOf(stmt.result);
    if (const auto* apply = stmt.as<Apply>()) {
      stmt.op = guardCall(*apply, result, targets, builder);
      return;
    }
    const std::vector<MethodTarget> possible = flow_.targetsOf(*stmt.as<Invoke>());
    std::vector<MethodTarget> methods;
    for (const FuncId target : targets) methods.push_back(*std::ranges::find(possible, target, &MethodTarget::method));
    stmt.op = guardCall(*stmt.as<Invoke>(), result, methods, builder);
  }

  std::vector<FuncId> chooseTargets(const Stmt& call) {
    std::vector<std::pair<FuncId, uint64_t>> counts(seen_.calls[call.result].begin(), seen_.calls[call.result].end());
    llvm::stable_sort(counts, [](const auto& left, const auto& right) { return left.second > right.second; });
    uint64_t total = 0;
    for (const auto& [target, count] : counts) total += count;

    std::vector<FuncId> targets;
    GuardedAsSeen verdict;
    for (uint64_t left = total; const auto& [target, count] : llvm::ArrayRef(counts).take_front(mostSeenGuards)) {
      const Function& function = module_.functions[target];
      if (count < settings_[leastSeenOption] || 100 * count < settings_[leastShareOption] * left ||
          function.isNeverInlined || sizeOf(function.body) > settings_[largestTargetOption])
        break;
      left -= count;
      targets.push_back(target);
      verdict.targets.push_back({function.name, static_cast<uint32_t>(100 * count / total)});
    }
    if (!targets.empty()) journal_.record(call.where, std::move(verdict));
    return targets;
  }

  Module& module_;
  Journal& journal_;
  const Settings& settings_;
  Flow flow_;
  OpenPlaces open_;
  TargetCounter seen_;
};

} // namespace

void guardSeenCalls(Module& module, Journal& journal, const Settings& settings) {
  if (module.entry) SeenGuarder(module, journal, settings).run();
}

std::vector<Option> guardSeenOptions() { return {stepsOption, leastSeenOption, leastShareOption, largestTargetOption}; }

} // namespace funarg::strategies

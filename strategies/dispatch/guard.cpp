// Tests for the trivial targets of an indirect call, so that they can be inlined. In a tree of closures half of all
// calls reach a leaf, and a comparison costs far less than the call.
//   before: left(vars)
//   after:  if @bound constant(c) = left { constant(c, vars) } else { left(vars) }
// A virtual call is guarded likewise, by tests of its receiver's class.
#include "strategies/dispatch/guard.h"

#include "ir/builder.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"
#include "strategies/analysis/open_places.h"
#include "strategies/dispatch/guarded_calls.h"
#include "strategies/dispatch/method_calls.h"

#include <algorithm>
#include <unordered_set>

namespace funarg::strategies {
namespace {

using namespace ir;

/// With more trivial targets than this there is no telling which are worth a test, so none gets one.
constexpr Option maxGuardsOption{"max-guards", 3, "the most targets that one call tests for", 32};
constexpr Option trivialSizeOption{"max-size", 3, "the most statements in a target that is tested for"};

bool isTrivial(const Function& function, size_t maxTrivialStatements) {
  return !function.isNeverInlined && function.body.stmts.size() <= maxTrivialStatements &&
         std::ranges::none_of(function.body.stmts, [](const Stmt& stmt) {
           bool branches = false;
           forEachBlock(stmt.op, [&](const Block&) { branches = true; });
           return branches || runsOtherCode(stmt);
         });
}

class Guarder {
public:
  Guarder(Module& module, Journal& journal, const Settings& settings)
      : module_(module), journal_(journal), maxGuards_(settings[maxGuardsOption]),
        flow_(module, Flow::NominalTypes::Split), open_(module, flow_) {
    for (const FuncId id : module.functions.ids())
      if (isTrivial(module.functions[id], settings[trivialSizeOption])) trivial_.insert(id);
  }

  void run() {
    for (Function& function : module_.functions)
      rewrite(module_, function.body, [&](Stmt& stmt, Builder& builder) {
        const TypeId result = module_.typeOf(stmt.result);
        if (const auto* apply = stmt.as<Apply>(); apply && apply->callee.var() && !open_.contains(apply->callee))
          stmt.op = guardCall(*apply, result, targetsOf(*apply), builder);
        else if (const auto* invoke = stmt.as<Invoke>(); invoke && !open_.contains(invoke->args.front()))
          stmt.op = guardCall(*invoke, result, targetsOf(*invoke, stmt.where), builder);
        return false;
      });
  }

private:
  const std::vector<FuncId>& targetsOf(const Apply& call) {
    const auto [entry, isNew] = targetsOfSet_.try_emplace(flow_.of(call.callee.var()));
    std::vector<FuncId>& targets = entry->second;
    if (isNew)
      std::ranges::copy_if(flow_[entry->first].members, std::back_inserter(targets),
                           [&](FuncId code) { return trivial_.contains(code); });
    if (targets.size() > maxGuards_) targets.clear();
    return targets;
  }

  std::vector<MethodTarget> targetsOf(const Invoke& call, Origin where) {
    std::vector<MethodTarget> targets = flow_.targetsOf(call);
    std::erase_if(targets, [&](const MethodTarget& target) { return !trivial_.contains(target.method); });
    if (targets.empty() || targets.size() > maxGuards_) return {};
    journal_.record(where, Guarded{module_.selectors[call.selector].name, namesOf(module_, targets)});
    return targets;
  }

  Module& module_;
  Journal& journal_;
  size_t maxGuards_;
  Flow flow_;
  OpenPlaces open_;
  std::unordered_set<FuncId> trivial_;
  std::unordered_map<FlowId, std::vector<FuncId>> targetsOfSet_;
};

} // namespace

void guardCalls(Module& module, Journal& journal, const Settings& settings) {
  Guarder(module, journal, settings).run();
}

std::vector<Option> guardOptions() { return {maxGuardsOption, trivialSizeOption}; }

} // namespace funarg::strategies

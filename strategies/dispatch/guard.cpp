// Tests for the trivial targets of an indirect call, so that they can be inlined. In a tree of closures half of all
// calls reach a leaf, and a comparison costs far less than the call.
//   before: left(vars)
//   after:  if @bound constant(c) = left { constant(c, vars) } else { left(vars) }
#include "strategies/dispatch/guard.h"

#include "ir/builder.h"
#include "ir/traverse.h"
#include "strategies/analysis/flow.h"

#include <algorithm>
#include <span>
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
           return branches || stmt.as<Call>() || stmt.as<Apply>();
         });
}

Op guard(const Apply& call, TypeId result, std::span<const FuncId> targets, Builder& builder) {
  if (targets.empty()) return call;
  const FuncId code = targets.front();
  Module& module = builder.module;
  const VarId closure = module.variables.add(module.variables[module.functions[code].body.params.front()]);
  std::vector<Atom> args{closure};
  args.insert(args.end(), call.args.begin(), call.args.end());
  return IfBound{call.callee, code,
                 builder.makeBlock([&](Builder& hit) { return hit.call(code, args, call.isTail); }, {closure}),
                 builder.makeBlock(
                     [&](Builder& miss) { return miss.emit(result, guard(call, result, targets.subspan(1), miss)); })};
}

} // namespace

void guardCalls(Module& module, Journal& /*journal*/, const Settings& settings) {
  Flow flow(module, Flow::NominalTypes::Split);
  std::unordered_set<FuncId> trivial;
  for (const FuncId id : module.functions.ids())
    if (isTrivial(module.functions[id], settings[trivialSizeOption])) trivial.insert(id);

  std::unordered_map<FlowId, std::vector<FuncId>> targetsOfSet;
  for (Function& function : module.functions)
    rewrite(module, function.body, [&](Stmt& stmt, Builder& builder) {
      const auto* call = stmt.as<Apply>();
      if (!call || !call->callee.var()) return false;
      const auto [entry, isNew] = targetsOfSet.try_emplace(flow.of(call->callee.var()));
      std::vector<FuncId>& targets = entry->second;
      if (isNew)
        std::ranges::copy_if(flow[entry->first].members, std::back_inserter(targets),
                             [&](FuncId code) { return trivial.contains(code); });
      if (targets.size() <= settings[maxGuardsOption])
        stmt.op = guard(*call, module.typeOf(stmt.result), targets, builder);
      return false;
    });
}

std::vector<Option> guardOptions() { return {maxGuardsOption, trivialSizeOption}; }

} // namespace funarg::strategies

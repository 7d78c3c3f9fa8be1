// Passes a boxed closure's captures in place of the closure, to a function that only reads them. A caller that has
// just made the closure then has no use for it.
//   before: step(Step(f, n), x)     fn step(env, x) { ... env.f ... env.n ... }
//   after:  step_2(f, n, x)         fn step(env, x) { step_2(env.f, env.n, x) }
// Needs: a converted program, and finds its calls after `simplify`. Leaves: a simplified program.
#include "strategies/simplify/unpack.h"

#include "ir/builder.h"
#include "ir/layout.h"
#include "ir/traverse.h"
#include "strategies/analysis/copying_costs.h"
#include "strategies/analysis/effects.h"
#include "strategies/analysis/record_uses.h"
#include "strategies/simplify/simplify.h"

#include <set>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// More would not fit in registers.
constexpr Option maxFieldsOption{"max-fields", 6, "the most fields that are passed in place of a closure", 64};

std::set<FuncId> findCalleesOfNewClosures(const Module& module) {
  std::set<FuncId> callees;
  std::unordered_set<VarId> made;
  for (const FuncId id : module.functions.ids())
    walk(module.functions[id].body, [&](const Stmt& stmt) {
      if (allocatedKind(module, stmt) == ObjectKind::Closure && *placementOf(stmt.op) == Placement::Heap)
        made.insert(stmt.result);
      const auto* call = stmt.as<Call>();
      if (call && !call->args.empty() && made.contains(call->args.front().var()) && !module.areApart(id, call->callee))
        callees.insert(call->callee);
    });
  return callees;
}

bool onlyReadsFields(const Function& function) {
  const VarId closure = function.body.params.front();
  uint32_t loads = 0;
  walk(function.body,
       [&](const Stmt& stmt) { loads += stmt.as<GetField>() && stmt.as<GetField>()->object == closure; });
  return countUses(function.body)[closure] == loads;
}

/// `call`, made to `worker` with the fields of its first argument.
Call unpacked(const Call& call, FuncId worker, Builder& builder) {
  Call made{worker, {}, call.isTail};
  const Atom closure = call.args.front();
  const size_t fieldCount = builder.module.types.record(builder.module.typeOf(closure)).fields.size();
  for (uint32_t field = 0; field < fieldCount; ++field) made.args.emplace_back(builder.getField(closure, field));
  made.args.insert(made.args.end(), call.args.begin() + 1, call.args.end());
  return made;
}

/// Moves the body to a new function that takes the fields, and gives that. The old one is left to call it.
FuncId split(Module& module, FuncId id) {
  Function& wrapper = module.functions[id];
  const FuncId workerId =
      module.functions.add({wrapper.name, wrapper.result, std::exchange(wrapper.body, {}), wrapper.where});
  Block& worker = module.functions[workerId].body;
  for (const VarId param : worker.params) wrapper.body.params.push_back(module.variables.add(module.variables[param]));

  Builder builder(module, wrapper.body, wrapper.where);
  const Call whole{id, {wrapper.body.params.begin(), wrapper.body.params.end()}, /*isTail=*/true};
  wrapper.body.exit = Yield{builder.emit(wrapper.result, unpacked(whole, workerId, builder))};

  const VarId closure = worker.params.front();
  std::vector<VarId> fields;
  for (const Field& field : module.types.record(module.typeOf(closure)).fields)
    fields.push_back(module.variables.add({field.name, field.type, field.where}));
  worker.params.erase(worker.params.begin());
  worker.params.insert(worker.params.begin(), fields.begin(), fields.end());
  walk(worker, [&](Stmt& stmt) {
    if (const auto* load = stmt.as<GetField>(); load && load->object == closure) stmt.op = Copy{fields[load->field]};
  });
  return workerId;
}

} // namespace

void unpackClosures(Module& module, Journal& journal, const Settings& settings) {
  const RecordUses records(module);
  const std::unordered_map<TypeId, SizeLimit> limits = findOftenCopiedTypes(module);
  std::unordered_map<FuncId, FuncId> workers;
  for (const FuncId id : findCalleesOfNewClosures(module)) {
    const Function& function = module.functions[id];
    const TypeId type = module.typeOf(function.body.params.front());
    const size_t fieldCount = module.types.record(type).fields.size();
    const auto limit = limits.find(type);
    if (limit != limits.end() && limit->second.reason == Boxed::Reason::CarriedThroughRecursion &&
        fieldCount > limit->second.words)
      continue;
    bool isMutable = false;
    for (uint32_t field = 0; field < fieldCount; ++field) isMutable |= records.isAssigned(type, field);
    if (fieldCount <= settings[maxFieldsOption] && !isMutable && !function.isNeverInlined && onlyReadsFields(function))
      workers[id] = split(module, id);
  }
  if (workers.empty()) return;

  // Left to itself, the inliner might as well put a recursive worker back into its wrapper.
  for (const FuncId id : module.functions.ids())
    rewrite(module, module.functions[id].body, [&](Stmt& stmt, Builder& builder) {
      if (const auto* call = stmt.as<Call>();
          call && workers.contains(call->callee) && !module.areApart(id, call->callee))
        stmt.op = unpacked(*call, workers[call->callee], builder);
      return false;
    });
  simplify(module, journal, {});
}

std::vector<Option> unpackOptions() { return {maxFieldsOption}; }

} // namespace funarg::strategies

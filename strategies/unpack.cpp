// Passes a boxed closure's captures in place of the closure, to a function that only reads them. A caller that has
// just made the closure then has no use for it.
//   before: step(Step(f, n), x)     fn step(env, x) { ... env.f ... env.n ... }
//   after:  step_2(f, n, x)         fn step(env, x) { step_2(env.f, env.n, x) }
// Needs: a converted program, and finds its calls after `simplify`. Leaves: a simplified program.
#include "strategies/unpack.h"

#include "ir/builder.h"
#include "ir/layout.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"
#include "strategies/analysis/record_uses.h"
#include "strategies/simplify/simplify.h"

#include <set>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// More would not fit in registers.
constexpr size_t maxFields = 6;

std::set<FuncId> findCalleesOfNewClosures(const Module& module) {
  std::set<FuncId> callees;
  std::unordered_set<VarId> made;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (allocatedKind(module, stmt) == ObjectKind::Closure && *placementOf(stmt.op) == Placement::Heap)
        made.insert(stmt.result);
      const auto* call = stmt.as<Call>();
      if (call && !call->args.empty() && made.contains(call->args.front().var())) callees.insert(call->callee);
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

/// Moves the body to a new function that takes the fields, and leaves a wrapper that calls it.
void split(Module& module, FuncId id) {
  Function& wrapper = module.functions[id];
  const FuncId workerId =
      module.functions.add({wrapper.name, wrapper.result, std::exchange(wrapper.body, {}), wrapper.where});
  Block& worker = module.functions[workerId].body;
  for (const VarId param : worker.params) wrapper.body.params.push_back(module.variables.add(module.variables[param]));

  const VarId closure = worker.params.front();
  Builder builder(module, wrapper.body, wrapper.where);
  std::vector<VarId> fields;
  std::vector<Atom> args;
  for (const Field& field : module.types.record(module.typeOf(closure)).fields) {
    args.emplace_back(builder.getField(wrapper.body.params.front(), fields.size()));
    fields.push_back(module.newVariable(field.type, field.name));
  }
  args.insert(args.end(), wrapper.body.params.begin() + 1, wrapper.body.params.end());
  wrapper.body.exit = Yield{builder.call(workerId, std::move(args), /*isTail=*/true)};

  worker.params.erase(worker.params.begin());
  worker.params.insert(worker.params.begin(), fields.begin(), fields.end());
  walk(worker, [&](Stmt& stmt) {
    if (const auto* load = stmt.as<GetField>(); load && load->object == closure) stmt.op = Copy{fields[load->field]};
  });
}

} // namespace

void unpackClosures(Module& module, Journal& journal) {
  const RecordUses records(module);
  bool changed = false;
  for (const FuncId id : findCalleesOfNewClosures(module)) {
    const Function& function = module.functions[id];
    const TypeId type = module.typeOf(function.body.params.front());
    const size_t fieldCount = module.types.record(type).fields.size();
    bool isMutable = false;
    for (uint32_t field = 0; field < fieldCount; ++field) isMutable |= records.isAssigned(type, field);
    if (fieldCount > maxFields || isMutable || !onlyReadsFields(function)) continue;
    split(module, id);
    changed = true;
  }
  if (changed) simplify(module, journal);
}

} // namespace funarg::strategies

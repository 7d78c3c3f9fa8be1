// Turns each function that suspends into a state machine: fields in its holder, and a second function that resumes it.
//   before: fn f(a) { var m = M(); @suspend(m, 1) { return m; }; print(a); m }       @resume(m, 1, false)
//   after:  fn f(a) { var m = M(0); m.a = a; return m; }                             f_resume(m, 1, false)
//           fn f_resume(m, point, signal) { print(m.a); m }
// The function keeps its own body, so one that never suspends needs no holder and runs as it was written.
// Needs: a converted program. Leaves: no `Suspend`, `Resume` or `CopyStart`.
#include "strategies/control/state_machines.h"

#include "ir/builder.h"
#include "ir/editing.h"
#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "strategies/control/machine_functions.h"
#include "strategies/control/preparation.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

/// What the rest of the program needs to know of a state machine.
struct Machine {
  FuncId resume;
  std::vector<FieldIndex> startFields;
};

void openScopeAfterStart(Module& module, Block& body, TypeId result) {
  const auto start = llvm::find_if(body.stmts, isStart);
  if (start == body.stmts.end()) return;
  Block rest{.exit = body.exit, .where = body.where};
  std::move(start + 1, body.stmts.end(), std::back_inserter(rest.stmts));
  body.stmts.erase(start + 1, body.stmts.end());

  body.exit = Yield{Builder(module, body, body.where).emit(result, Nested{{}, std::move(rest)})};
}

MadeStateMachine describe(const Module& module, const Function& function, const MachinePlan& plan) {
  MadeStateMachine made{function.name};
  for (const Stmt* stmt : suspendsOf(function.body)) {
    const int32_t number = stmt->as<Suspend>()->point;
    const PointPlan& point = plan.points.at(number);
    MadeStateMachine::Suspension& suspension = made.suspensions.emplace_back(stmt->where, number == startPoint);
    for (const auto& [var, saved] : plan.saved) {
      if (!llvm::is_contained(point.kept, var) && !saved.startField) continue;
      const Variable& variable = module.variables[var];
      const bool isNeeded = llvm::is_contained(point.live, var) || saved.startField;
      if (!isNeeded && variable.where.position() > stmt->where.position()) continue; // It has no value yet.
      suspension.held.push_back({variable.name, variable.where, isNeeded, saved.fieldAt(number)});
    }
  }
  return made;
}

Machine makeMachine(Module& module, Journal& journal, FuncId id, Retention retention, bool startLasts) {
  Function& function = module.functions[id];
  flattenBindingControl(module, function.body);
  recomputeAcrossSuspensions(module, function.body, retention);
  const MachinePlan plan = planMachine(module, function.body, retention, startLasts);
  journal.record(function.where, describe(module, function, plan));

  RecordType& holder = module.types.record(module.typeOf(plan.holder));
  holder.name = "Machine_" + function.name;
  holder.where = function.where;
  llvm::append_range(holder.fields, plan.addedFields);

  Machine machine{module.functions.add(makeResumeFunction(module, function, plan))};
  leaveAtSuspensions(module, function.body, plan);
  for (const auto& [var, saved] : plan.saved)
    if (saved.startField) machine.startFields.push_back(*saved.startField);
  return machine;
}

/// Gives whether `stmt` has been replaced.
bool useMachines(const std::map<TypeId, Machine>& machines, Stmt& stmt, Builder& builder) {
  const Module& module = builder.module;
  if (auto* made = stmt.as<New>(); made && machines.contains(module.typeOf(stmt.result))) {
    const std::vector<TypeId> fields = module.types.components(module.typeOf(stmt.result));
    for (const TypeId type : llvm::drop_begin(fields, made->fields.size())) made->fields.push_back(Atom::zero(type));
    return false;
  }
  if (const auto* resume = stmt.as<Resume>()) {
    if (const auto machine = machines.find(module.typeOf(resume->holder)); machine != machines.end())
      builder.call(machine->second.resume, {resume->holder, resume->point, resume->signal});
    else
      builder.perform(Nested{{}, {.exit = Unreachable{}, .where = stmt.where}});
  } else if (const auto* copy = stmt.as<CopyStart>()) {
    if (const auto machine = machines.find(module.typeOf(copy->from));
        machine != machines.end() && copy->from != copy->to)
      for (const FieldIndex field : machine->second.startFields)
        builder.perform(SetField{copy->to, field, builder.getField(copy->from, field)});
  } else {
    return false;
  }
  builder.define(stmt.result, Copy{});
  return true;
}

} // namespace

void openScopesAfterStarts(Module& module) {
  for (Function& function : module.functions) {
    openScopeAfterStart(module, function.body, function.result);
    walk(function.body, [&](Stmt& stmt) {
      if (auto* lambda = stmt.as<Lambda>())
        openScopeAfterStart(module, lambda->body, module.types.signature(module.typeOf(stmt.result)).result);
    });
  }
}

llvm::Error checkSuspensions(const Module& module) {
  for (const Function& function : module.functions)
    if (!suspendsOf(function.body).empty())
      if (llvm::Error error = checkAddressesAcrossSuspensions(module, function.body)) return error;
  return llvm::Error::success();
}

void makeStateMachines(Module& module, Journal& journal, const Settings& settings) {
  const Retention retention = settings[keepScopeOption] ? Retention::Scope : Retention::Live;
  const std::set<TypeId> lastingStarts = findLastingStarts(module);
  std::map<TypeId, Machine> machines;
  for (const FuncId id : module.functions.ids()) {
    const std::vector<const Stmt*> suspends = suspendsOf(module.functions[id].body);
    if (suspends.empty()) continue;
    const TypeId holder = module.typeOf(suspends.front()->as<Suspend>()->holder);
    machines.emplace(holder, makeMachine(module, journal, id, retention, lastingStarts.contains(holder)));
  }
  for (Function& function : module.functions)
    rewrite(module, function.body, [&](Stmt& stmt, Builder& builder) { return useMachines(machines, stmt, builder); });
  if (!machines.empty()) removeUnreachableFunctions(module);
}

} // namespace funarg::strategies

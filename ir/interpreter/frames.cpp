#include "ir/interpreter/frames.h"

#include "ir/traverse.h"

namespace funarg::ir::interpreter {
namespace {

class Planner {
public:
  explicit Planner(const Module& module) : module_(module) {}

  FramePlan run() {
    plan_.homes.resize(module_.variables.size());
    for (const Function& function : module_.functions) plan_.procedures.push_back({&function.body});
    for (const FuncId id : module_.functions.ids()) planProcedure(id.index, 0);
    return std::move(plan_);
  }

private:
  void planProcedure(uint32_t procedure, uint32_t firstSlot) {
    enclosing_.push_back(procedure);
    planBlock(*plan_.procedures[procedure].body, firstSlot);
    enclosing_.pop_back();
  }

  uint32_t planClosure(Procedure procedure) {
    const uint32_t index = plan_.procedures.size();
    plan_.procedures.push_back(std::move(procedure));
    planProcedure(index, 1);
    return index;
  }

  void planBlock(const Block& block, uint32_t slot) {
    for (const VarId param : block.params) place(param, slot++);
    // All are placed first, since a local function may mention a later one.
    for (const Stmt& stmt : block.stmts) place(stmt.result, slot++);
    for (const Stmt& stmt : block.stmts) {
      forEachUse(stmt.op, [&](VarId var) { use(var); });
      Home& home = plan_.homes[stmt.result.index];
      if (const auto* address = stmt.as<VariableAddress>()) plan_.homes[address->var.index].inCell = true;
      if (const auto* suspend = stmt.as<Suspend>()) plan_.holderTypes.insert(module_.typeOf(suspend->holder).index);
      if (const auto* lambda = stmt.as<Lambda>()) {
        home.code = planClosure({&lambda->body, lambda});
      } else if (const auto* attempt = stmt.as<Try>()) {
        planBlock(attempt->body, home.slot + 1);
        if (attempt->filter) home.code = planClosure({&*attempt->filter});
        planBlock(attempt->handler, home.slot);
      } else {
        forEachBlock(stmt.op, [&](const Block& inner) { planBlock(inner, home.slot); });
      }
    }
    if (const Atom* operand = operandOf(block.exit); operand && operand->var()) use(operand->var());
  }

  void place(VarId var, uint32_t slot) { plan_.homes[var.index] = {module_.typeOf(var), enclosing_.back(), slot}; }

  void use(VarId var) {
    Home& home = plan_.homes[var.index];
    for (auto index = enclosing_.rbegin(); *index != home.procedure; ++index) {
      Procedure& inner = plan_.procedures[*index];
      if (!inner.closureFields.try_emplace(var.index, inner.captures.size() + 1).second) return;
      inner.captures.push_back(var);
      home.inCell = module_.variables[var].isMutable;
      home.isHeldByLambda |= inner.lambda != nullptr;
    }
  }

  const Module& module_;
  FramePlan plan_;
  std::vector<uint32_t> enclosing_; ///< The procedures around the current statement, outermost first.
};

} // namespace

FramePlan planFrames(const Module& module) { return Planner(module).run(); }

} // namespace funarg::ir::interpreter

#include "strategies/conversion/plan.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {

using namespace ir;

void addClosure(ClosurePlan& plan, const Module& module, const ScopeTree& tree, VarId lambda,
                std::vector<VarId> variables, RecordId link) {
  const VarId identity = tree.lambda(lambda).node().identity.var();
  if (identity && !llvm::is_contained(variables, identity)) variables.push_back(identity);
  RecordPlan closure{"Closure_" + codeName(module, tree, lambda), ObjectKind::Closure, link, std::move(variables)};
  plan.lambdas[lambda] = {.closure = plan.records.add(std::move(closure))};
}

std::string codeName(const Module& module, const ScopeTree& tree, VarId lambda) {
  const std::string& name = module.variables[lambda].name;
  return name.empty() ? module.functions[tree[tree.variable(lambda).scope].function].name + "_lambda" : name;
}

} // namespace funarg::strategies

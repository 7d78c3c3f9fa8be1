#include "strategies/decisions.h"

namespace funarg::strategies {

Names namesOf(const ir::Module& module, const std::vector<ir::VarId>& variables) {
  Names names;
  for (const ir::VarId var : variables) names.push_back(module.variables[var].name);
  return names;
}

} // namespace funarg::strategies

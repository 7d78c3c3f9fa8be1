// The `display` conversion: the closures of a scope share one environment, which is made on entering it.
//   before: fn f(a) { var b = 0; g(() => a); g(() => b) }
//   after:  fn f(a) { let env = Env(a, 0); g(@bind first Closure(env)); g(@bind second Closure(env)) }
// A local function takes its environment as an argument, and becomes a delegate wherever it is used as a value.
// Not safe for space: a closure keeps alive what its neighbours captured.
#include "ir/identity.h"
#include "strategies/conversion/conversions.h"
#include "strategies/conversion/environments.h"

namespace funarg::strategies {

void convertDisplay(ir::Module& module, Journal& journal) {
  ir::dropIdentities(module);
  const ir::ScopeTree tree(module);
  // A program that compares delegates can see their targets, which must then be the ones that .NET picks.
  const EnvironmentRules rules{.alwaysTargetsReceiver = ir::comparedTypes(module).empty()};
  rewriteClosures(module, tree, planEnvironments(module, tree, rules, journal), journal);
}

} // namespace funarg::strategies

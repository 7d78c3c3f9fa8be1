// Plans environments in the manner of C#: one per scope with captured variables, and delegates that point to them.
#pragma once

#include "strategies/conversion/plan.h"
#include "strategies/pass.h"

namespace funarg::strategies {

struct EnvironmentRules {
  /// Whether to follow the C# compiler: a scope that no delegate reaches stays on the stack, scopes merge, and every
  /// scope between a function and what it needs gets a link, even if the function's own links skip that scope.
  bool followsRoslyn = false;
  /// Whether a function that needs only the receiver targets it even if the method has an environment.
  bool alwaysTargetsReceiver = false;
};

/// A plan with no caching.
ClosurePlan planEnvironments(const ir::Module& module, const ir::ScopeTree& tree, EnvironmentRules rules,
                             Journal& journal);

} // namespace funarg::strategies

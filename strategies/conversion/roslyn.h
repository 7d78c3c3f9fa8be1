// The plan of the `roslyn` conversions, for those who want to show it and not carry it out.
#pragma once

#include "strategies/conversion/plan.h"

namespace funarg::strategies {

/// From C# 11 on, the compiler caches the delegates of static method groups.
ClosurePlan planRoslyn(const ir::Module& module, const ir::ScopeTree& tree, bool cachesStaticMethodGroups,
                       Journal& journal);

} // namespace funarg::strategies

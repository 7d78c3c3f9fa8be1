// The two functions that carry out a `MachinePlan`. The holder's record has the plan's fields by then.
#pragma once

#include "strategies/control/machine_plan.h"

namespace funarg::strategies {

/// Makes each `Suspend` save and leave for good, and drops what follows it in its block.
void leaveAtSuspensions(ir::Module& module, ir::Block& body, const MachinePlan& plan);

/// A function of the holder, the point and the signal, with variables of its own, that goes on with `original`.
ir::Function makeResumeFunction(ir::Module& module, const ir::Function& original, const MachinePlan& plan);

} // namespace funarg::strategies

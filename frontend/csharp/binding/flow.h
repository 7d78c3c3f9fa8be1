// Reachability and definite assignment.
#pragma once

#include "frontend/csharp/error.h"
#include "frontend/csharp/model/tree.h"

namespace funarg::frontend::csharp {

/// Refuses a member in which a variable may be read before it is assigned, an `out` parameter may be left unassigned,
/// or control may run off the end of a `switch`'s section or of a function that has a result.
void checkFlow(const Function& function);

/// Whether control can run off the end of `function`, whose returned values need not be converted yet.
bool reachesEnd(const Function& function);

CompileError missingReturnIn(const Function& function);

} // namespace funarg::frontend::csharp

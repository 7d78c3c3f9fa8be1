// Finds the assignments of delegates that the C# compiler's optimiser drops, along with making the delegate.
//
//     Func<int> f = () => n;    // never made
//     f = () => n + 1;
//     Use(f);
//
// It does so for a local that it can keep on the evaluation stack: one whose every read comes first in a statement,
// after an assignment in the same block, and with no other local assigned in between. Any other local keeps all its
// assignments, dead or not.
#pragma once

#include "frontend/csharp/model/tree.h"

namespace funarg::frontend::csharp {

/// Sets `Assignment::isDead` in the statements of `function`, but not in those of the functions inside it.
void markDeadStores(const Function& function);

} // namespace funarg::frontend::csharp

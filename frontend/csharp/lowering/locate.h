// Gives the library's allocations and failures the position of the user's call that leads to them.
#pragma once

#include "ir/module.h"

namespace funarg::frontend::csharp {

/// The library's functions are those with no position. A small one that allocates or fails is copied for each line
/// that calls it. One that is still reached from several lines keeps no position, rather than a misleading one.
void locateLibraryCode(ir::Module& module);

} // namespace funarg::frontend::csharp

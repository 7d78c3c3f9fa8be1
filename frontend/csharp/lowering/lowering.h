// Lowers the typed tree to IR, from the entry point outwards, with one function for each instantiation that is used.
// IR blocks are the source's scopes, so that closure conversion sees what the C# compiler's does.
#pragma once

#include "frontend/csharp/model/program.h"
#include "ir/module.h"

namespace funarg::frontend::csharp {

/// The user's code must be bound.
ir::Module lowerProgram(Program& program, Function& entry);

} // namespace funarg::frontend::csharp

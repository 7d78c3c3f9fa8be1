// The names that the C# compiler gives to methods, as `Method.Name` shows them.
#pragma once

#include "frontend/csharp/model/symbols.h"

namespace funarg::frontend::csharp {

/// None for a lambda or a local function, whose name holds numbers that the compiler chooses.
std::optional<std::string> runtimeNameOf(const Function& function);

} // namespace funarg::frontend::csharp

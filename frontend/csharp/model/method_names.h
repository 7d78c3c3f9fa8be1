// The names of methods: those that the C# compiler gives them, and those that reports use.
#pragma once

#include "frontend/csharp/model/symbols.h"
#include "ir/csharp_traits.h"

namespace funarg::frontend::csharp {

/// None for a lambda or a local function, whose name holds numbers that the compiler chooses.
std::optional<std::string> runtimeNameOf(const Function& function);

ir::DeclaredFunction declarationOf(const Function& function);

} // namespace funarg::frontend::csharp

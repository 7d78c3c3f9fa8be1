// A C# program as the C# compiler lowers its closures.
#pragma once

#include "tools/lab/program.h"

namespace funarg::lab {

/// Takes what `explain` does. `pipeline` must be `roslyn` or `roslyn10`.
llvm::Expected<std::string> listAsCSharp(const Input& input, const strategies::Pipeline& pipeline);

} // namespace funarg::lab

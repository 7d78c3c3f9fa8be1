// The `dotnet` row of `compare`.
#pragma once

#include "tools/lab/dotnet/dotnet.h"
#include "tools/lab/measure/results.h"

namespace funarg::lab {

/// Gives each comparison, all of which are of `program`, its `dotnet`. Fails with the errors of those rows.
llvm::Error addDotnetRows(const DotnetSdk& sdk, const Program& program, const Options& options,
                          llvm::MutableArrayRef<Comparison> comparisons);

} // namespace funarg::lab

// Makes a program of BenchmarkDotNet classes.
#pragma once

#include "frontend/csharp/syntax/settings.h"
#include "ir/source.h"

namespace funarg::frontend {

/// Gives plain C#, with each line where it was: what needs BenchmarkDotNet is blanked, and a last file has the entry
/// point, whose arguments and output csharp/editing/Harness.cs describes. Errors are `ir::Diagnostic`s.
llvm::Expected<ir::Sources> addBenchmarkHarness(const ir::Sources& sources, const csharp::Settings& settings);

} // namespace funarg::frontend

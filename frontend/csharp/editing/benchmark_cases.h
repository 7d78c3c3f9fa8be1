// Writes the code that offers the benchmarks of a class to Harness.cs.
//
//     [Params(16)] int N;  [Benchmark] int Sum() ...
//
//     sealed class Funarg_Case0 : Case { Bench target; int result; ...  void Call() { result = target.Sum(); } }
//     static void Funarg_AddCases(List<Case> cases) { foreach (int p0 in new int[] { 16 }) cases.Add(new ...); }
//
// `Call` is never inlined, its arguments come from fields and its result goes to one, so no compiler can drop the work.
#pragma once

#include "frontend/csharp/editing/benchmark_classes.h"

namespace funarg::frontend::csharp {

inline constexpr const char* caseAdderName = "Funarg_AddCases";

/// Members for the class itself, where the names in its attributes mean what they should. Throws a `CompileError` for
/// what BenchmarkDotNet refuses too, and for what is not supported.
std::string writeCases(const BenchmarkClass& benchmarks);

} // namespace funarg::frontend::csharp

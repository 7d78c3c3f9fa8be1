// The exact counts, which come from an instrumented compilation that is never timed.
#pragma once

#include "tools/lab/measure/results.h"

namespace funarg::lab {

/// Compiles `lowered` with instrumentation and runs it once. No setting of the nursery changes what it finds.
/// If only the instrumented code overflows the stack, this calls `restarting` and runs it again with a larger one.
llvm::Expected<jit::RunResult> runInstrumented(const Program& program, const Lowered& lowered,
                                               const jit::CompileOptions& compileOptions, jit::RunOptions runOptions,
                                               llvm::function_ref<void()> restarting = nullptr);

/// Does that for a program that has run, and fills in the profile and the peak live bytes of `result`.
/// Fails with status 4 if the counts do not add up to `timedBytes`, which the timed code took from the heap, unless the
/// program reads a clock.
llvm::Error countAllocations(const Program& program, const Lowered& lowered, jit::CompileOptions compileOptions,
                             const jit::RunOptions& runOptions, uint64_t timedBytes, Result& result);

} // namespace funarg::lab

// Takes the counts, and checks them against the timed code.
#include "tools/lab/measure/counting.h"

#include "tools/lab/measure/observations.h"

namespace funarg::lab {

llvm::Expected<jit::RunResult> runInstrumented(const Program& program, const Lowered& lowered,
                                               jit::CompileOptions compileOptions, jit::RunOptions runOptions) {
  compileOptions.instrumented = true;
  auto native = compileNative(program, lowered, compileOptions);
  if (!native) return native.takeError();
  runOptions.nurseryBytes = 0;
  return native->run(runOptions);
}

llvm::Error countAllocations(const Program& program, const Lowered& lowered, jit::CompileOptions compileOptions,
                             const jit::RunOptions& runOptions, uint64_t timedBytes, Result& result) {
  compileOptions.announceSymbols = false;
  jit::RunResult run;
  if (llvm::Error error = runInstrumented(program, lowered, compileOptions, runOptions).moveInto(run)) return error;
  if (run.outcome.failure) {
    run.outcome.failure->message += " (while counting allocations)";
    result.setOutcome(run.outcome);
    return llvm::Error::success();
  }
  result.profile = run.profile.byPosition();
  result.peakLiveBytes = run.peakLiveBytes;

  const uint64_t countedBytes = result.profile.allAllocations().bytes;
  if (countedBytes == timedBytes || readsClock(program.module)) return llvm::Error::success();
  return fail(ExitStatus::CheckFailed, "under '" + result.strategy + "' the timed code allocated " +
                                           llvm::Twine(timedBytes) + " bytes, but the instrumented code counted " +
                                           llvm::Twine(countedBytes) + "; this is a bug in funarg");
}

} // namespace funarg::lab

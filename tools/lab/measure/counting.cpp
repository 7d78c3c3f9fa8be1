// Takes the counts, and checks them against the timed code.
#include "tools/lab/measure/counting.h"

#include "ir/editing.h"
#include "tools/lab/measure/observations.h"
#include "tools/lab/quick_start.h"

namespace funarg::lab {
namespace {

/// Instrumented code runs once, so where that run is brief the interpreter can tell which functions it needs.
std::optional<Lowered> withOnlyWhatRuns(const Lowered& lowered, ir::Layout layout, ir::Invocation invocation) {
  invocation.output = nullptr;
  const std::optional<ir::Interpretation> run = tryQuickStart(lowered.module, layout, invocation);
  if (!run) return std::nullopt;
  Lowered needed{lowered.module};
  for (const ir::FuncId id : needed.module.functions.ids())
    if (!run->isEntered[id.index]) ir::emptyBody(needed.module.functions[id]);
  return needed;
}

} // namespace

llvm::Expected<jit::RunResult> runInstrumented(const Program& program, const Lowered& lowered,
                                               jit::CompileOptions compileOptions, jit::RunOptions runOptions) {
  compileOptions.instrumented = true;
  const std::optional<Lowered> needed = withOnlyWhatRuns(lowered, compileOptions.layout, runOptions.invocation);
  auto native = compileNative(program, needed ? *needed : lowered, compileOptions);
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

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

/// Instrumented code is not optimised, so its frames are larger than those that the limit was meant for.
jit::RunOptions withRoomToCount(jit::RunOptions options) {
  constexpr uint64_t mostGrowth = 16;
  uint64_t& bytes = options.invocation.maxStackBytes;
  if (bytes < jit::affordableStackBytes()) bytes = std::min(bytes * mostGrowth, jit::affordableStackBytes());
  return options;
}

bool overflows(const jit::RunResult& run) {
  return run.outcome.failure && run.outcome.failure->cause == ir::Failure::Cause::StackOverflow;
}

llvm::Expected<jit::Program> compileInstrumented(const Program& program, const Lowered& lowered,
                                                 jit::CompileOptions options, const ir::Invocation& invocation) {
  options.instrumented = true;
  const std::optional<Lowered> needed = withOnlyWhatRuns(lowered, options.layout, invocation);
  return compileNative(program, needed ? *needed : lowered, options);
}

} // namespace

llvm::Expected<jit::RunResult> runInstrumented(const Program& program, const Lowered& lowered,
                                               const jit::CompileOptions& compileOptions, jit::RunOptions runOptions,
                                               llvm::function_ref<void()> restarting) {
  auto instrumented = compileInstrumented(program, lowered, compileOptions, runOptions.invocation);
  if (!instrumented) return instrumented.takeError();
  runOptions.nurseryBytes = 0;
  jit::RunResult run = instrumented->run(runOptions);
  if (!overflows(run)) return run;

  // Endless recursion should not be given more room.
  auto plain = compileNative(program, lowered, {.optLevel = compileOptions.optLevel, .layout = compileOptions.layout});
  if (!plain) return plain.takeError();
  jit::RunOptions silent{.invocation = runOptions.invocation, .timeout = runOptions.timeout};
  silent.invocation.output = nullptr;
  if (overflows(plain->run(silent))) return run;
  if (restarting) restarting();
  return instrumented->run(withRoomToCount(runOptions));
}

llvm::Error countAllocations(const Program& program, const Lowered& lowered, jit::CompileOptions compileOptions,
                             const jit::RunOptions& runOptions, uint64_t timedBytes, Result& result) {
  compileOptions.announceSymbols = false;
  auto instrumented = compileInstrumented(program, lowered, compileOptions, runOptions.invocation);
  if (!instrumented) return instrumented.takeError();
  jit::RunOptions counting = withRoomToCount(runOptions);
  counting.nurseryBytes = 0;
  jit::RunResult run = instrumented->run(counting);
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

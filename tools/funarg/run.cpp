// `funarg run`: runs a program once, and on request says what it cost.
#include "ir/interpreter/interpreter.h"
#include "tools/funarg/commands.h"
#include "tools/funarg/interruption.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"
#include "tools/lab/measure/counting.h"
#include "tools/lab/measure/focus.h"
#include "tools/lab/quick_start.h"
#include "tools/lab/report/formats.h"
#include "tools/lab/report/stats.h"

namespace funarg::tools {

using namespace lab;

namespace {

bool runsFrontendIr(const CommandOptions& options) {
  return options.interpret && options.strategies.empty() && options.passLists.empty();
}

/// Calls `run` so that all that the program prints reaches standard output, even if Ctrl-C ends it.
template <class Run> auto runPrinting(ir::Invocation invocation, Run run) {
  const Uninterrupted untilFlushed;
  invocation.output = &standardOutput();
  invocation.stop = Uninterrupted::stopToken();
  auto result = run(invocation);
  standardOutput().flush();
  return result;
}

void interpret(const Program& program, const ir::Module& module, const CommandOptions& options, Result& result) {
  const Stopwatch stopwatch;
  ir::Interpretation run = runPrinting(options.invocation, [&](const ir::Invocation& invocation) {
    return ir::interpret(module, compileOptions(options, program).layout, invocation);
  });
  result.setTime(stopwatch.elapsed());
  result.setOutcome(run.outcome);
  result.profile = run.profile.byPosition();
  result.isInterpreted = true;
}

llvm::Error runNative(const Program& program, const Lowered& lowered, const CommandOptions& options, Result& result) {
  const uint64_t outputStart = standardOutput().tell();
  if (options.startsQuickly) {
    const std::optional<ir::Interpretation> ended =
        runPrinting(options.invocation, [&](const ir::Invocation& invocation) {
          return tryQuickStart(lowered.module, compileOptions(options, program).layout, invocation);
        });
    if (ended) {
      result.setOutcome(ended->outcome);
      return llvm::Error::success();
    }
  }

  const Stopwatch stopwatch;
  auto native = compileNative(program, lowered, compileOptions(options, program));
  if (!native) return native.takeError();
  result.llvmTime = stopwatch.elapsed();

  const jit::RunResult run = runPrinting(options.invocation, [&](const ir::Invocation& invocation) {
    jit::RunOptions printing = runOptions(options);
    printing.invocation = invocation;
    printing.printedBytes = standardOutput().tell() - outputStart;
    return native->run(printing);
  });
  result.setTime(run.time);
  result.setOutcome(run.outcome);
  result.collector = collectorCostOf(run);
  result.codeBytes = native->codeBytes();

  const bool wantsCounts = options.stats || options.statsJsonPath || (options.maxClosureBytes && !options.guardedName);
  if (!wantsCounts || !result.isOk()) return llvm::Error::success();
  return countAllocations(program, lowered, compileOptions(options, program), runOptions(options), run.allocatedBytes,
                          result);
}

llvm::Error execute(const Program& program, const strategies::Pipeline& pipeline, const CommandOptions& options,
                    Result& result) {
  if (runsFrontendIr(options)) {
    interpret(program, program.module, options, result);
    return llvm::Error::success();
  }
  auto lowered = applyPasses(program, pipeline);
  if (!lowered) return lowered.takeError();
  result.passTime = lowered->passTime;
  if (!options.interpret) return runNative(program, *lowered, options, result);
  interpret(program, lowered->module, options, result);
  return llvm::Error::success();
}

llvm::Error reportCost(const Program& program, const Result& result, const CommandOptions& options) {
  if (options.stats && result.isOk()) {
    writeStats(llvm::errs(), program.source, result);
    if (program.language == Language::CSharp)
      llvm::errs() << whoseFigures(compileOptions(options, program).layout) << '\n';
  }
  if (!options.statsJsonPath) return llvm::Error::success();
  Report report{thisMachine(), {Comparison(program, options)}};
  report.comparisons.front().results = {result};
  return writeTo(*options.statsJsonPath, [&](llvm::raw_ostream& out) { writeJson(out, report); });
}

llvm::Error checkClosureBytes(const Job& job, const Result& result, const CommandOptions& options) {
  const auto& name = options.guardedName;
  if (!options.maxClosureBytes || (name && !result.isOk())) return llvm::Error::success();
  auto profile = name ? countWithin(job.program, *name, job.pipeline, options) : result.profile;
  if (!profile) return profile.takeError();
  const uint64_t bytes = profile->closureAllocations().bytes;
  if (bytes <= *options.maxClosureBytes) return llvm::Error::success();
  return fail(ExitStatus::CheckFailed, "closures, environments and cells allocated " + llvm::Twine(bytes) + " bytes" +
                                           (name ? " in " + *name : "") + " under '" + result.strategy +
                                           "', and --max-closure-bytes is " + llvm::Twine(*options.maxClosureBytes) +
                                           listClosureSites(job.program.source, *profile));
}

} // namespace

llvm::Error run(const CommandOptions& options) {
  auto job = loadJob(options);
  if (!job) return job.takeError();
  auto& [program, pipeline] = *job;
  if (runsFrontendIr(options)) pipeline = {"frontend"};

  Result result(program, pipeline);
  if (llvm::Error error = execute(program, pipeline, options, result)) return error;
  llvm::Error errors =
      llvm::joinErrors(checkOutcome(program.source, result.outcome), reportCost(program, result, options));
  return llvm::joinErrors(std::move(errors), checkClosureBytes(*job, result, options));
}

} // namespace funarg::tools

#include "tools/lab/dotnet/dotnet_row.h"

#include "tools/lab/dotnet/timer_text.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace funarg::lab {
namespace {

constexpr unsigned defaultRuns = 15;
constexpr double defaultSeconds = 5;

void readAnswers(llvm::StringRef answers, const Comparison& comparison, DotnetResult& row) {
  const auto [ending, runs] = answers.trim().split('\n');
  const auto [status, digest] = ending.split(' ');
  std::vector<double> bytes;
  for (const llvm::StringRef run : llvm::split(runs, '\n')) {
    llvm::to_float(run.split(' ').first, row.samples.emplace_back());
    llvm::to_float(run.split(' ').second, bytes.emplace_back());
  }
  row.time = estimateMedian(row.samples);
  row.allocatedBytes = static_cast<uint64_t>(median(bytes));

  const Result& baseline = *comparison.find(comparison.baseline);
  if (!baseline.isOk()) return;
  row.ratio = estimateQuotient(row.time, baseline.time);
  const bool isSame =
      digest == llvm::toHex(baseline.outputDigest) && status == std::to_string(baseline.outcome.exitStatus);
  if (isSame || !comparison.excuse) row.agreement = isSame ? Agreement::Same : Agreement::Different;
}

llvm::Error measure(DotnetWorkspace& workspace, const std::string& timer, const std::string& assembly,
                    const Options& options, Comparison& comparison) {
  const unsigned runs = options.runs.value_or(options.timeSeconds ? INT32_MAX : defaultRuns);
  const double seconds = options.timeSeconds.value_or(options.runs ? runs * options.timeoutSeconds : defaultSeconds);
  std::vector<std::string> args{assembly, std::to_string(runs), std::to_string(seconds)};
  llvm::append_range(args, comparison.args);
  constexpr int fewestRuns = 3;
  auto answers =
      workspace.run(timer, args, fewestRuns * timeoutOf(options) + std::chrono::seconds(std::llround(seconds)));
  if (!answers) return answers.takeError();
  readAnswers(*answers, comparison, *comparison.dotnet);
  return llvm::Error::success();
}

} // namespace

llvm::Error addDotnetRows(const DotnetSdk& sdk, const Program& program, const Options& options,
                          llvm::MutableArrayRef<Comparison> comparisons) {
  for (Comparison& comparison : comparisons) comparison.dotnet = {.version = sdk.version};
  DotnetWorkspace workspace(sdk, options.invocation.stop);
  auto assembly = workspace.build("program", program.source, program.settings);
  if (!assembly) return assembly.takeError();
  auto timer = workspace.build("timer", ir::SourceFile{"Timer.cs", timerText}, {});
  if (!timer) return timer.takeError();
  llvm::Error errors = llvm::Error::success();
  for (Comparison& comparison : comparisons)
    errors = llvm::joinErrors(std::move(errors), measure(workspace, *timer, *assembly, options, comparison));
  return errors;
}

} // namespace funarg::lab

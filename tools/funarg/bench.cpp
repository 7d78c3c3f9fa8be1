// `funarg bench`: runs BenchmarkDotNet classes.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"
#include "tools/funarg/progress.h"
#include "tools/lab/bench/benchmarks.h"

namespace funarg::tools {

using namespace lab;

llvm::Error bench(const CommandOptions& options) {
  auto lineup = loadLineup(options, {"roslyn"});
  if (!lineup) return lineup.takeError();
  auto input = readForCommand(options.files, options);
  if (!input) return input.takeError();

  Options measuring = options;
  measuring.onProgress = showProgress;
  auto report = runBenchmarks(std::move(*input), lineup->pipelines, options.filters, measuring);
  if (!report) return report.takeError();
  llvm::Error errors = withDotnet(options, measuring, [&](const DotnetSdk& sdk, const Options& stoppable) {
    return addDotnetResults(sdk, stoppable, *report);
  });
  clearProgress();
  errors = llvm::joinErrors(std::move(errors), checkResults(*report));
  const bool hasFigures = llvm::any_of(report->results, [](const BenchmarkResult& result) { return !result.failure; });
  return llvm::joinErrors(std::move(errors), emitFigures(options, hasFigures, [&](llvm::raw_ostream& out) {
                            if (options.format == Format::Json) return writeJson(out, *report);
                            options.format == Format::Csv ? writeCsv(out, *report)
                                                          : writeOutline(out, options.format, outline(*report));
                          }));
}

} // namespace funarg::tools

// `funarg compare`: measures programs under several strategies, and writes a report.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"
#include "tools/funarg/progress.h"
#include "tools/lab/measure/experiment.h"
#include "tools/lab/report/formats.h"

namespace funarg::tools {

using namespace lab;

namespace {

llvm::Error writeReport(const Report& report, const CommandOptions& options) {
  const bool hasFigures = llvm::any_of(report.comparisons, [](const Comparison& comparison) {
    return llvm::any_of(comparison.results, [](const Result& result) { return result.isOk(); });
  });
  if (!hasFigures && wouldReplace(options.outputPath))
    return fail(ExitStatus::BadInput, "nothing was measured, so '" + options.outputPath + "' is left as it was");
  return emit(options, [&](llvm::raw_ostream& out) {
    switch (options.format) {
    case Format::Table: return writeTerminal(out, outline(report, options.details));
    case Format::Markdown: return writeMarkdown(out, outline(report, options.details));
    case Format::Json: return writeJson(out, report);
    case Format::Csv: return writeCsv(out, report);
    case Format::Html: return writeHtml(out, report);
    case Format::Sarif: llvm_unreachable("only `explain` offers it");
    }
  });
}

} // namespace

llvm::Error compare(const CommandOptions& options) {
  auto registry = loadRegistry(options);
  if (!registry) return registry.takeError();
  auto lineup = chooseLineup(*registry, options);
  if (!lineup) return lineup.takeError();

  // A mistake in the last file should not wait until the others have been measured.
  std::deque<Program> programs;
  const size_t pathsEach = arePartsOfOneProgram(options.files, options) ? options.files.size() : 1;
  for (llvm::ArrayRef rest = options.files; !rest.empty(); rest = rest.drop_front(pathsEach)) {
    auto program = loadForCommand(rest.take_front(pathsEach), options);
    if (!program) return program.takeError();
    programs.push_back(std::move(*program));
  }

  lab::Options measuring = options;
  measuring.keepsListings = options.format == Format::Html;
  measuring.onProgress = showProgress;
  Report report{thisMachine()};
  llvm::Error errors = llvm::Error::success();
  for (const Program& program : programs)
    errors = llvm::joinErrors(std::move(errors),
                              runExperiment(program, withBaseline(*lineup, program.language), measuring, report));
  clearProgress();
  return llvm::joinErrors(std::move(errors), writeReport(report, options));
}

} // namespace funarg::tools

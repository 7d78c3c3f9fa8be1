// `funarg compare`: measures programs under several strategies, and writes a report.
#include "tools/funarg/commands.h"
#include "tools/funarg/job.h"
#include "tools/funarg/output.h"
#include "tools/funarg/progress.h"
#include "tools/lab/dotnet/dotnet_row.h"
#include "tools/lab/explain/comparisons.h"
#include "tools/lab/measure/experiment.h"
#include "tools/lab/picture/pictures.h"
#include "tools/lab/report/formats.h"

namespace funarg::tools {

using namespace lab;

namespace {

llvm::Error writeReport(const Report& report, const CommandOptions& options) {
  const bool hasFigures = llvm::any_of(report.comparisons, [](const Comparison& comparison) {
    return llvm::any_of(comparison.results, [](const Result& result) { return result.isOk(); });
  });
  return emitFigures(options, hasFigures, [&](llvm::raw_ostream& out) {
    if (options.format == Format::Json) return writeJson(out, report);
    if (options.format == Format::Csv) return writeCsv(out, report);
    options.format == Format::Html ? writeHtml(out, report)
                                   : writeOutline(out, options.format, outline(report, options.details));
  });
}

llvm::Error addComparisons(const Program& program, const Lineup& lineup, const CommandOptions& options,
                           Report& report) {
  lab::Options measuring = options;
  measuring.keepsListings = options.format == Format::Html;
  measuring.onProgress = showProgress;
  const size_t earlier = report.comparisons.size();
  llvm::Error errors = runExperiment(program, lineup, measuring, report);
  if (options.format == Format::Html)
    errors = llvm::joinErrors(std::move(errors),
                              addExplanations(program, lineup.pipelines, measuring, report.comparisons.back()));
  if (options.drawnLine)
    errors = llvm::joinErrors(std::move(errors),
                              addPictures(program, lineup.pipelines, measuring, report.comparisons.back()));
  if (program.language != Language::CSharp) return errors;
  return llvm::joinErrors(
      std::move(errors), withDotnet(options, measuring, [&](const DotnetSdk& sdk, const Options& stoppable) {
        return addDotnetRows(sdk, program, stoppable, llvm::MutableArrayRef(report.comparisons).drop_front(earlier));
      }));
}

} // namespace

llvm::Error compare(const CommandOptions& options) {
  auto lineup = loadLineup(options);
  if (!lineup) return lineup.takeError();

  // A mistake in the last file should not wait until the others have been measured.
  std::deque<Program> programs;
  const size_t pathsEach = arePartsOfOneProgram(options.files, options) ? options.files.size() : 1;
  for (llvm::ArrayRef rest = options.files; !rest.empty(); rest = rest.drop_front(pathsEach)) {
    auto program = loadForCommand(rest.take_front(pathsEach), options);
    if (!program) return program.takeError();
    if (options.drawnLine)
      if (llvm::Error error = findDrawnLine(program->source, options).takeError()) return error;
    programs.push_back(std::move(*program));
  }

  if (options.measuresDotnet && std::ranges::count(programs, Language::CSharp, &Program::language) == 0)
    return fail(ExitStatus::Usage, "--dotnet needs a C# program");

  Report report{thisMachine()};
  llvm::Error errors = llvm::Error::success();
  for (const Program& program : programs)
    for (const strategies::Setting setting : options.settings())
      errors = llvm::joinErrors(
          std::move(errors),
          addComparisons(program, withSetting(withBaseline(*lineup, program.language), setting), options, report));
  clearProgress();
  return llvm::joinErrors(std::move(errors), writeReport(report, options));
}

} // namespace funarg::tools

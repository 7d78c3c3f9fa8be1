// `funarg compare`: measures programs under several strategies, and writes a report.
#include "tools/funarg/commands.h"
#include "tools/funarg/measure/experiment.h"
#include "tools/funarg/output.h"
#include "tools/funarg/report/formats.h"

namespace funarg::tools {
namespace {

using strategies::Pipeline;

std::vector<std::string> strategyNames(const strategies::Registry& registry, const Options& options) {
  if (!options.strategies.empty() || !options.passLists.empty()) return options.strategies;
  std::vector<std::string> names;
  for (const auto& strategy : registry.strategies())
    if (strategy.name != "roslyn10" && strategy.name != "none") names.push_back(strategy.name);
  return names;
}

bool hasPipeline(const Lineup& lineup, llvm::StringRef name) {
  return llvm::any_of(lineup.pipelines, [&](const Pipeline& pipeline) { return pipeline.name == name; });
}

/// A pipeline that is there already, as in `-s flat -p flat`, gets a number after its name.
llvm::Error addPipeline(Lineup& lineup, llvm::Expected<Pipeline> pipeline) {
  if (!pipeline) return pipeline.takeError();
  const std::string name = pipeline->name;
  for (int copy = 2; hasPipeline(lineup, pipeline->name); ++copy) pipeline->name = name + "#" + std::to_string(copy);
  lineup.pipelines.push_back(std::move(*pipeline));
  return llvm::Error::success();
}

/// The baseline is left empty unless `--baseline` gives one.
llvm::Expected<Lineup> chooseLineup(const strategies::Registry& registry, const Options& options) {
  Lineup lineup;
  for (const std::string& name : strategyNames(registry, options))
    if (llvm::Error error = addPipeline(lineup, findStrategy(registry, name))) return error;
  for (const std::string& list : options.passLists)
    if (llvm::Error error = addPipeline(lineup, parsePassList(registry, list))) return error;
  if (!options.baseline) return lineup;

  lineup.baseline = *options.baseline;
  if (hasPipeline(lineup, lineup.baseline)) return lineup;
  auto baseline = findStrategy(registry, lineup.baseline);
  if (!baseline) return baseline.takeError();
  lineup.baseline = baseline->name;
  if (!hasPipeline(lineup, lineup.baseline)) lineup.pipelines.insert(lineup.pipelines.begin(), std::move(*baseline));
  return lineup;
}

Lineup withBaseline(Lineup lineup, Language language) {
  if (lineup.baseline.empty()) lineup.baseline = language == Language::CSharp ? "roslyn" : "flat";
  if (!hasPipeline(lineup, lineup.baseline))
    lineup.baseline = hasPipeline(lineup, "flat") ? "flat" : lineup.pipelines.front().name;
  return lineup;
}

llvm::Error writeReport(const Report& report, const Options& options) {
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
    }
  });
}

} // namespace

llvm::Error compare(const Options& options) {
  auto registry = loadRegistry(options);
  if (!registry) return registry.takeError();
  auto lineup = chooseLineup(*registry, options);
  if (!lineup) return lineup.takeError();

  // A mistake in the last file should not wait until the others have been measured.
  std::deque<Program> programs;
  for (const std::string& path : options.files) {
    auto program = loadProgram(path, options);
    if (!program) return program.takeError();
    programs.push_back(std::move(*program));
  }

  Report report{thisMachine()};
  llvm::Error errors = llvm::Error::success();
  for (const Program& program : programs)
    errors = llvm::joinErrors(std::move(errors),
                              runExperiment(program, withBaseline(*lineup, program.language), options, report));
  return llvm::joinErrors(std::move(errors), writeReport(report, options));
}

} // namespace funarg::tools

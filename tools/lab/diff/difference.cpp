#include "tools/lab/diff/difference.h"

#include "tools/lab/measure/contender.h"
#include "tools/lab/measure/observations.h"
#include "tools/lab/measure/schedule.h"

namespace funarg::lab {
namespace {

using Pair = std::array<Contender, 2>;

llvm::Error checkFailures(const Pair& contenders, const std::array<const Program*, 2>& programs) {
  for (const auto [contender, program] : llvm::zip_equal(contenders, programs))
    if (const auto& failure = contender.result().outcome.failure)
      return llvm::make_error<CommandError>(contender.isCompiled() ? ExitStatus::ProgramFailed : ExitStatus::BadInput,
                                            failure->message, program->source, failure->where);
  return llvm::Error::success();
}

llvm::Expected<std::array<Result, 2>> timeBoth(Pair& contenders, const Options& options) {
  for (Contender& contender : contenders) contender.start(options.invocation.args, timeoutOf(options));
  const uint64_t nurseryBytes = std::max(contenders[0].nurseryWanted(), contenders[1].nurseryWanted());
  for (Contender& contender : contenders)
    if (llvm::Error error = contender.prepare(nurseryBytes)) return error;
  auto samples = sampleInRounds(
      contenders.size(), {options.runs, options.timeSeconds, /*defaultSeconds=*/2},
      [&](size_t index, unsigned copy) { return contenders[index].sample(copy); },
      [&](double fraction) {
        if (options.onProgress) options.onProgress(fraction, "timing");
      });
  return std::array{contenders[0].finish(std::move(samples[0])), contenders[1].finish(std::move(samples[1]))};
}

std::map<uint32_t, LineCost> costsOf(const Version& version) {
  std::map<uint32_t, LineCost> costs;
  for (const auto& [site, count] : version.result.profile.sites) {
    LineCost& cost = costs[site.where.line];
    (site.kind == ir::ObjectKind::Data ? cost.dataBytes : cost.closureBytes) += count.bytes;
  }
  for (const auto& [where, calls] : version.result.profile.indirectCalls) costs[where.line].indirectCalls += calls;
  for (const HiddenReference& reference : version.hiddenReferences)
    costs[reference.where.line].retainedBytes += reference.bytes;
  return costs;
}

std::vector<ChangedLine> findChangedLines(const Version& before, const Version& after) {
  const std::vector<std::string> oldLines = before.sources.lines(), newLines = after.sources.lines();
  std::map<uint32_t, LineCost> oldCosts = costsOf(before), newCosts = costsOf(after);
  std::vector<ChangedLine> lines;
  for (const LinePair pair : alignLines(oldLines, newLines))
    lines.push_back({pair, pair.after ? newLines[pair.after - 1] : oldLines[pair.before - 1],
                     pair.before ? oldCosts[pair.before] : LineCost{}, pair.after ? newCosts[pair.after] : LineCost{}});
  lines.push_back({{}, "(the library)", oldCosts[0], newCosts[0]});
  std::erase_if(lines, [](const ChangedLine& line) { return line.before == line.after; });
  return lines;
}

} // namespace

llvm::Expected<Difference> measureDifference(const Program& before, const Program& after,
                                             const strategies::Pipeline& pipeline, const Options& options) {
  Pair contenders{Contender(before, pipeline, options), Contender(after, pipeline, options)};
  const std::array programs{&before, &after};
  auto results = timeBoth(contenders, options);
  if (!results) return results.takeError();
  if (llvm::Error error = checkFailures(contenders, programs)) return error;

  Difference difference{.machine = thisMachine(),
                        .hasSameOutput = contenders[0].behaviour() == contenders[1].behaviour()};
  const std::array versions{&difference.before, &difference.after};
  for (const auto [program, result, version] : llvm::zip_equal(programs, *results, versions)) {
    auto explanation = describeRun(*program, pipeline, options);
    if (!explanation) return explanation.takeError();
    if (explanation->outcome.failure) return checkOutcome(program->source, explanation->outcome);
    *version = {program->source, std::move(result), std::move(explanation->hiddenReferences)};
    if (readsMemoryCounter(program->module)) difference.excuse = Excuse::MemoryCounter;
    if (readsClock(program->module)) difference.excuse = Excuse::Clock;
    if (program->language == Language::CSharp) difference.whoseFigures = whoseFigures(explanation->layout);
  }
  difference.after.result.ratio = estimateRatio(difference.after.result.samples, difference.before.result.samples);
  difference.lines = findChangedLines(difference.before, difference.after);
  return difference;
}

} // namespace funarg::lab

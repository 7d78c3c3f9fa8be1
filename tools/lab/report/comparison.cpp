// The section of a report for one comparison: its tables, its caveats and its verdict.
#include "tools/lab/report/outline.h"

#include "tools/lab/report/units.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {
namespace {

/// A "same" whose interval is wider than this, to each side, earns a warning.
constexpr double noisyMargin = 0.10;

/// One row for each strategy: its name, then `figuresOf` it, or else its status.
Table tabulate(const Comparison& comparison, std::vector<std::string> header,
               llvm::function_ref<std::vector<Cell>(const Result&)> figuresOf) {
  Table table{std::move(header)};
  for (const Result& result : comparison.results) {
    auto row = result.isOk() ? figuresOf(result) : std::vector<Cell>{{nameOf(result.status), Tone::Bad}};
    row.insert(row.begin(), {result.strategy});
    table.rows.push_back(std::move(row));
  }
  return table;
}

Cell ratioCell(const Comparison& comparison, const Result& result) {
  return lab::ratioCell(result.ratio, result.hasInterval() && result.strategy != comparison.baseline);
}

std::vector<Cell> rowOf(const DotnetResult& result) {
  if (result.samples.empty()) return {{dotnetRowName}, {nameOf(Status::Failed), Tone::Bad}};
  const bool hasInterval = result.samples.size() > 1;
  const Cell unknown{"-", Tone::Faint};
  return {{dotnetRowName},
          {formatTime(result.time.median)},
          hasInterval ? Cell{formatPercent(result.time.margin(), 1), Tone::Faint} : unknown,
          lab::ratioCell(result.ratio, hasInterval),
          unknown,
          unknown,
          {formatBytes(result.allocatedBytes)}};
}

std::string noteOn(const DotnetResult& result) {
  return "dotnet is .NET " + result.version +
         " with its default settings, less the time of its JIT. Each run starts in " +
         "unoptimised code, so for a brief one use `bench`." +
         (result.agreement == Agreement::Different ? " It printed something else than the baseline did." : "");
}

Table mainTable(const Comparison& comparison) {
  return tabulate(comparison,
                  {"strategy", "time", "±", "vs " + comparison.baseline, "closures", "bytes", "all bytes", "peak live",
                   "indirect", "code", "compile"},
                  [&](const Result& result) -> std::vector<Cell> {
                    const ir::AllocationCount closures = result.profile.closureAllocations();
                    return {{formatTime(result.time.median)},
                            {result.hasInterval() ? formatPercent(result.time.margin(), 1) : "-", Tone::Faint},
                            ratioCell(comparison, result),
                            {formatCount(closures.objects)},
                            {formatBytes(closures.bytes)},
                            {formatBytes(result.profile.allAllocations().bytes)},
                            {formatBytes(result.peakLiveBytes)},
                            {formatCount(result.profile.indirectCallCount())},
                            {formatBytes(result.codeBytes)},
                            {formatTime(result.compileTime().count())}};
                  });
}

Table countingTable(const Comparison& comparison) {
  return tabulate(comparison, {"strategy", "retains", "releases", "frees", "leaked"},
                  [](const Result& result) -> std::vector<Cell> {
                    const ir::ReferenceCounts& counts = result.profile.references;
                    return {{formatCount(counts.retains)},
                            {formatCount(counts.releases)},
                            {formatCount(counts.frees)},
                            {formatBytes(counts.leakedBytes), counts.leakedBytes ? Tone::Bad : Tone::Faint}};
                  });
}

Table intervalTable(const Comparison& comparison) {
  return tabulate(comparison, {"strategy", "time, 95% interval", "ratio", "95% interval", "samples", "runs per sample"},
                  [&](const Result& result) -> std::vector<Cell> {
                    auto range = [&](const std::optional<Estimate>& estimate, auto format) -> Cell {
                      if (!estimate || !result.hasInterval()) return {"-", Tone::Faint};
                      return {format(estimate->low) + " to " + format(estimate->high)};
                    };
                    return {range(result.time, formatTime),
                            {result.ratio ? formatRatio(result.ratio->median) : "-", toneOf(result)},
                            range(result.strategy == comparison.baseline ? std::nullopt : result.ratio, formatRatio),
                            {formatCount(result.samples.size())},
                            {formatCount(result.runsPerSample)}};
                  });
}

Table allocationTable(const Comparison& comparison) {
  std::vector<std::string> header{"strategy"};
  for (const ir::ObjectKind kind : ir::objectKinds) header.insert(header.end(), {ir::nameOf(kind), "bytes"});
  return tabulate(comparison, header, [](const Result& result) {
    std::vector<Cell> row;
    for (const ir::ObjectKind kind : ir::objectKinds) {
      const ir::AllocationCount count = result.profile.allocations(kind);
      const Tone tone = count.objects ? Tone::Plain : Tone::Faint;
      row.insert(row.end(), {{formatCount(count.objects), tone}, {formatBytes(count.bytes), tone}});
    }
    return row;
  });
}

Table overheadTable(const Comparison& comparison) {
  return tabulate(
      comparison,
      {"strategy", "nursery", "minor GCs", "major GCs", "GC time", "promoted", "indirect", "code", "passes", "LLVM"},
      [&](const Result& result) -> std::vector<Cell> {
        return {{formatBytes(comparison.nurseryBytes)},
                {formatCount(result.collector.minorCollections)},
                {formatCount(result.collector.majorCollections)},
                {formatTime(result.collector.nanoseconds)},
                {formatBytes(result.collector.promotedBytes)},
                {formatCount(result.profile.indirectCallCount())},
                {formatBytes(result.codeBytes)},
                {formatTime(result.passTime.count())},
                {formatTime(result.llvmTime.count())}};
      });
}

std::vector<std::string> notesOn(const Comparison& comparison) {
  const auto& results = comparison.results;
  std::vector<std::string> notes;
  if (comparison.excuse == Excuse::MemoryCounter)
    notes.emplace_back("The program reads a memory counter, so the outputs were not compared.");
  else if (comparison.excuse == Excuse::Clock)
    notes.emplace_back("The program reads a clock, so the outputs were not compared, and the counts are of one run.");
  else if (comparison.excuse == Excuse::FunctionIdentity)
    notes.emplace_back(
        "The program can see the identity of delegates, which strategies change, and its outputs differ.");
  else if (comparison.agreement == Agreement::Different)
    notes.push_back("The strategies disagree: the output or the ending differs under " +
                    llvm::join(comparison.dissenters, ", ") + ".");
  else if (comparison.agreement == Agreement::Same && llvm::all_of(results, std::mem_fn(&Result::isOk)))
    notes.emplace_back("All strategies printed the same output.");

  const auto exited = llvm::find_if(results, [](const Result& result) { return result.outcome.exitStatus != 0; });
  if (exited != results.end())
    notes.push_back("The program exited with status " + std::to_string(exited->outcome.exitStatus) + ".");
  if (llvm::any_of(results, [](const Result& result) {
        return result.isSameAsBaseline() && result.ratio->margin() > noisyMargin;
      }))
    notes.emplace_back(
        "The times are noisy, so \"same\" may hide a difference; try a longer --time or a quieter machine.");
  return notes;
}

/// "best is", "best and stack are", "best and 3 others are"
std::string subjectFor(llvm::ArrayRef<std::string> names) {
  if (names.size() == 1) return names.front() + " is";
  if (names.size() > 3) return llvm::formatv("{0} and {1} others are", names.front(), names.size() - 1);
  return llvm::join(names.drop_back(), ", ") + " and " + names.back() + " are";
}

std::string verdictOn(const Comparison& comparison) {
  std::vector<const Result*> finished;
  for (const Result& result : comparison.results)
    if (result.isOk()) finished.push_back(&result);
  if (finished.empty()) return "No strategy finished the program.";
  if (finished.size() == 1) return "Only " + finished.front()->strategy + " was measured.";
  if (!finished.front()->hasInterval()) return "One sample of each strategy cannot tell which is fastest.";
  if (!finished.front()->ratio)
    return "The baseline, " + comparison.baseline + ", did not finish, so there are no ratios.";

  const size_t slower = llvm::count_if(finished, [](const Result* result) { return toneOf(*result) == Tone::Bad; });
  if (slower + 1 == finished.size()) return "The baseline, " + comparison.baseline + ", is fastest.";
  std::erase_if(finished, [](const Result* result) { return toneOf(*result) != Tone::Good; });
  if (finished.empty()) return "No strategy is measurably faster than " + comparison.baseline + ".";
  llvm::sort(finished,
             [](const Result* left, const Result* right) { return left->ratio->median < right->ratio->median; });
  const Result& winner = *finished.front();
  std::vector<std::string> level{winner.strategy};
  for (const Result* other : llvm::drop_begin(finished))
    if (estimateRatio(other->samples, winner.samples).low <= 1) level.push_back(other->strategy);
  return llvm::formatv("{0} fastest, {1}{2} times as fast as {3}.", subjectFor(level), level.size() > 1 ? "up to " : "",
                       formatRatio(1 / winner.ratio->median), comparison.baseline);
}

} // namespace

Tone toneOf(const Result& result) {
  if (!result.ratio || !result.hasInterval() || result.isSameAsBaseline()) return Tone::Plain;
  return result.ratio->median < 1 ? Tone::Good : Tone::Bad;
}

Section describeComparison(const Comparison& comparison, bool withDetails) {
  Section section{.title = titleOf(comparison),
                  .tables = {mainTable(comparison)},
                  .notes = notesOn(comparison),
                  .verdict = verdictOn(comparison)};
  if (comparison.results.front().isCounted()) section.tables.push_back(countingTable(comparison));
  if (comparison.dotnet) {
    section.tables.front().rows.push_back(rowOf(*comparison.dotnet));
    section.notes.push_back(noteOn(*comparison.dotnet));
  }
  if (!comparison.args.empty()) section.title += " -- " + llvm::join(comparison.args, " ");
  if (withDetails)
    section.tables.insert(section.tables.end(),
                          {intervalTable(comparison), allocationTable(comparison), overheadTable(comparison)});
  return section;
}

} // namespace funarg::lab

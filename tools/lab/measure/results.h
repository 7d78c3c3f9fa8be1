// What `run` and `compare` find out, and what every report is written from.
#pragma once

#include "ir/interpreter/snapshot.h"
#include "strategies/wording.h"
#include "tools/lab/measure/statistics.h"
#include "tools/lab/program.h"

namespace funarg::lab {

struct Explanation;

enum class Status : uint8_t { Ok, Failed, Timeout };

/// What one run cost the collector.
struct CollectorCost {
  uint64_t minorCollections = 0;
  uint64_t majorCollections = 0;
  double nanoseconds = 0;
  uint64_t promotedBytes = 0;
  uint64_t pageFaults = 0;
};

/// One program under one strategy. The figures mean something only if the status is `Ok`.
struct Result {
  std::string strategy;
  std::vector<std::string> passes;
  strategies::Setting setting;
  Status status = Status::Ok;
  ir::Outcome outcome;
  std::array<uint8_t, 20> outputDigest{}; ///< SHA-1, in a comparison.
  bool isInterpreted = false;             ///< If so, there is no code and no collector to measure.

  std::vector<double> samples; ///< Nanoseconds per run, one for each round.
  unsigned runsPerSample = 1;
  Estimate time;
  std::optional<Estimate> ratio; ///< Of the time to the baseline's.

  std::chrono::nanoseconds frontendTime{}, passTime{}, llvmTime{};
  uint64_t codeBytes = 0;
  ir::Profile profile;
  CollectorCost collector;
  uint64_t peakLiveBytes = 0;

  // For the HTML report only.
  std::string description;
  std::vector<strategies::Remark> remarks;
  std::shared_ptr<const Explanation> explanation; ///< May be null.
  std::string irListing, llvmListing;
  std::optional<ir::Snapshot> snapshot; ///< At `Comparison::drawnLine`, if the strategy leaves code there.

  Result() = default;
  Result(const Program& program, const strategies::Pipeline& pipeline);
  bool isOk() const { return status == Status::Ok; }
  bool isCounted() const { return setting.memory == strategies::Memory::Counted; }
  /// Whether there are enough samples for an interval.
  bool hasInterval() const { return samples.size() > 1; }
  /// Whether the time cannot be told from the baseline's.
  bool isSameAsBaseline() const { return ratio && hasInterval() && ratio->contains(1); }
  std::chrono::nanoseconds compileTime() const { return frontendTime + passTime + llvmTime; }
  /// Keeps how a run ended, and sets the status from that.
  void setOutcome(ir::Outcome ending);
  /// Makes `nanoseconds` the only sample.
  void setTime(std::chrono::nanoseconds nanoseconds);
};

enum class Agreement : uint8_t {
  Same,
  Different,
  NotChecked, ///< The program has an excuse, or fewer than two strategies finished it.
};

/// Why strategies may rightly make a program behave differently.
enum class Excuse : uint8_t { MemoryCounter, Clock, FunctionIdentity };

inline constexpr const char* dotnetRowName = "dotnet";

/// The program on the real .NET. It has no samples if that failed.
struct DotnetResult {
  std::string version;
  std::vector<double> samples;
  Estimate time;
  std::optional<Estimate> ratio;
  uint64_t allocatedBytes = 0;
  Agreement agreement = Agreement::NotChecked; ///< With the baseline.
};

/// One program with one list of arguments, under every strategy.
struct Comparison {
  ir::Sources source;
  std::vector<std::string> args;
  std::optional<int64_t> sweepValue; ///< Also the first of `args`.
  unsigned optLevel = 2;
  ir::Layout layout = ir::Layout::Compact;
  Language language = Language::Lam;
  std::vector<Result> results; ///< All of one setting.
  ir::SourceLoc drawnLine;
  std::optional<DotnetResult> dotnet;

  std::string baseline;      ///< Empty for `run`.
  uint64_t nurseryBytes = 0; ///< That of every timed run. 0 for `run`, and if nothing was timed.
  std::optional<Excuse> excuse;
  Agreement agreement = Agreement::NotChecked;
  std::vector<std::string> dissenters; ///< The strategies that did not behave as most did.

  Comparison() = default;
  Comparison(const Program& program, const Options& options);
  strategies::Setting setting() const { return results.front().setting; }
  const Result* find(llvm::StringRef strategy) const;
};

struct Machine {
  std::string cpu, llvm, funarg;
};

Machine thisMachine();

struct Report {
  Machine machine;
  std::vector<Comparison> comparisons; ///< By file, then by setting, and then by sweep value.
};

CollectorCost collectorCostOf(const jit::RunResult& run);
Status statusOf(const std::optional<ir::Failure>& failure);
/// "ok", "failed" or "timeout".
const char* nameOf(Status status);
/// "same", "different" or "unchecked".
const char* nameOf(Agreement agreement);
/// "compact" or "clr".
const char* nameOf(ir::Layout layout);
/// "gc" or "rc".
const char* nameOf(strategies::Memory memory);
/// "program", "file" or "function".
const char* nameOf(ir::Unit unit);
/// "rc, by file"
std::string nameOf(strategies::Setting setting);

} // namespace funarg::lab

// The order in which strategies are sampled, and when to stop.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <chrono>
#include <optional>
#include <vector>

namespace funarg::lab {

struct Schedule {
  std::optional<unsigned> rounds; ///< `--runs`
  std::optional<double> seconds;  ///< `--time`
  double defaultSeconds = 5;      ///< With neither, how long to try for a precise answer.

  /// How far along the sampling is. At 1 or more it stops.
  double progress(unsigned roundsDone, double secondsSpent, bool isPrecise) const;
};

/// Gives one sample of a contender, in nanoseconds, or none if the contender failed.
using TakeSample = llvm::function_ref<std::optional<double>(size_t contender, unsigned copy)>;

/// How many runs make one sample of a brief program. `timeRun` runs it, and gives the time with all that surrounds it.
unsigned chooseBatch(llvm::function_ref<std::chrono::nanoseconds()> timeRun);

/// Samples each contender once per round, in a new random order and at the round's own code copy.
/// A contender that fails takes no further part and is left with no samples.
std::vector<std::vector<double>> sampleInRounds(size_t contenderCount, const Schedule& schedule, TakeSample takeSample,
                                                llvm::function_ref<void(double)> onProgress);

} // namespace funarg::lab

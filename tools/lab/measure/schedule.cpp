// Interleaves the contenders, so that whatever else the machine is doing falls on all of them alike.
#include "tools/lab/measure/schedule.h"

#include "tools/lab/measure/statistics.h"
#include "tools/lab/program.h"

#include <numeric>
#include <random>

namespace funarg::lab {
namespace {

/// The fewest values whose range holds their median 95 times in 100.
constexpr unsigned fewestRankedRounds = 6;
constexpr unsigned fewestRoundsForInterval = 2;
constexpr double preciseMargin = 0.01;

/// Looks only at whole turns through the copies, and only at the intervals' widths. Stopping as soon as two
/// strategies look different would find differences that are not there.
bool isPrecise(const std::vector<std::vector<double>>& samples, unsigned roundsDone) {
  return roundsDone % copyCount == 0 && llvm::all_of(samples, [](const std::vector<double>& times) {
           return times.empty() || estimateTime(times).margin() <= preciseMargin;
         });
}

} // namespace

double Schedule::progress(unsigned roundsDone, double secondsSpent, bool isPrecise) const {
  auto towards = [&](unsigned target) { return static_cast<double>(roundsDone) / target; };
  if (!rounds && !seconds) return isPrecise ? 1 : std::min(towards(fewestRankedRounds), secondsSpent / defaultSeconds);
  return std::max(rounds ? towards(*rounds) : 0,
                  seconds ? std::min(towards(fewestRoundsForInterval), secondsSpent / *seconds) : 0);
}

std::vector<std::vector<double>> sampleInRounds(size_t contenderCount, const Schedule& schedule, TakeSample takeSample,
                                                llvm::function_ref<void(double)> onProgress) {
  std::vector<std::vector<double>> samples(contenderCount);
  std::vector<size_t> order(contenderCount);
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 random(std::random_device{}());
  const Stopwatch stopwatch;

  for (unsigned round = 0; !order.empty(); ++round) {
    std::shuffle(order.begin(), order.end(), random);
    for (const size_t contender : order) {
      if (const auto sample = takeSample(contender, round % copyCount))
        samples[contender].push_back(*sample);
      else
        samples[contender].clear();
    }
    std::erase_if(order, [&](size_t contender) { return samples[contender].empty(); });

    const std::chrono::duration<double> spent = stopwatch.elapsed();
    const double progress = schedule.progress(round + 1, spent.count(), isPrecise(samples, round + 1));
    if (progress >= 1) break;
    onProgress(progress);
  }
  return samples;
}

/// It goes by the fastest of several runs. One that is held up would give its strategy a batch of one, and a single run
/// finds the caches colder than the others' batches do.
unsigned chooseBatch(llvm::function_ref<std::chrono::nanoseconds()> timeRun) {
  constexpr std::chrono::nanoseconds batchTime = std::chrono::milliseconds(2);
  constexpr int trials = 5;
  std::chrono::nanoseconds fastest = batchTime;
  for (int trial = 0; trial < trials; ++trial) fastest = std::min(fastest, timeRun());
  return batchTime / std::max<std::chrono::nanoseconds>(fastest, std::chrono::microseconds(1));
}

} // namespace funarg::lab

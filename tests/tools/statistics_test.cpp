// The intervals, against tables and against simulated machines whose true speeds are known; and the schedule.
#include "tools/lab/measure/statistics.h"

#include "tools/lab/measure/schedule.h"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

namespace funarg::lab {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

Estimate estimateOfOneTo(size_t count) {
  std::vector<double> values(count);
  std::iota(values.rbegin(), values.rend(), 1);
  return estimateMedian(values);
}

TEST(Statistics, BoundsAreTheRanksOfTheSignTest) {
  for (const auto& [count, rank] : {std::pair{6, 1}, {8, 1}, {9, 2}, {12, 3}, {20, 6}, {32, 10}}) {
    const Estimate estimate = estimateOfOneTo(count);
    EXPECT_EQ(estimate.median, (count + 1) / 2.0);
    EXPECT_EQ(estimate.low, rank) << count;
    EXPECT_EQ(estimate.high, count + 1 - rank) << count;
  }
}

TEST(Statistics, FewValuesGiveAnIntervalWiderThanTheirRange) {
  const Estimate estimate = estimateMedian({100, 110, 121}); // 110 * 1.1^(±4.303 / sqrt 3)
  EXPECT_NEAR(estimate.low, 86.8, 0.1);
  EXPECT_NEAR(estimate.high, 139.4, 0.1);
}

TEST(Statistics, AnOutlierMovesNothing) {
  std::vector<double> samples(12, 50);
  samples[3] = 5000;
  EXPECT_EQ(estimateTime(samples).high, 50);
}

TEST(Statistics, RepeatingPlacementsDoesNotNarrowTheInterval) {
  std::vector<double> samples;
  for (unsigned round = 0; round < 100 * copyCount; ++round) samples.push_back(100 + round % copyCount);
  EXPECT_EQ(estimateTime(samples).margin(), estimateTime(llvm::ArrayRef(samples).take_front(copyCount)).margin());
}

/// The share of experiments that find a difference, on a machine that drifts, stalls and cares about alignment.
double shareCalledDifferent(double trueRatio, unsigned rounds) {
  constexpr int experiments = 1000;
  std::mt19937 random(1);
  std::lognormal_distribution<> alignment(0, 0.08), jitter(0, 0.03), drift(0, 0.3);
  std::bernoulli_distribution stall(0.1);
  int different = 0;
  for (int experiment = 0; experiment < experiments; ++experiment) {
    std::array<std::vector<double>, 2> copies, samples;
    for (auto& factors : copies)
      std::generate_n(std::back_inserter(factors), copyCount, [&] { return alignment(random); });
    for (unsigned round = 0; round < rounds; ++round) {
      const double load = drift(random);
      for (const int side : {0, 1})
        samples[side].push_back((side ? trueRatio : 1) * load * copies[side][round % copyCount] * jitter(random) *
                                (stall(random) ? 2 : 1));
    }
    different += !estimateRatio(samples[1], samples[0]).contains(1);
  }
  return static_cast<double>(different) / experiments;
}

TEST(Statistics, EqualStrategiesAreCalledTheSame) {
  for (const unsigned rounds : {2, 4, 6, 17, 32, 128}) EXPECT_LE(shareCalledDifferent(1, rounds), 0.05) << rounds;
}

TEST(Statistics, ARealDifferenceShowsThroughDrift) { EXPECT_GE(shareCalledDifferent(1.2, 32), 0.95); }

TEST(Statistics, GrowthIsTheExponentOfAPowerLaw) {
  EXPECT_NEAR(growthExponent({{10, 300}, {20, 1200}, {40, 4800}}).value(), 2, 1e-9);
  EXPECT_NEAR(growthExponent({{0, 1}, {10, 7}, {20, 7}}).value(), 0, 1e-9);
  EXPECT_FALSE(growthExponent({{10, 0}, {20, 0}}));
  EXPECT_FALSE(growthExponent({{10, 1}, {10, 2}}));
}

TEST(Schedule, StopsAtPrecisionOrTimeUnlessOverridden) {
  EXPECT_GE(Schedule{}.progress(32, 0.1, /*isPrecise=*/true), 1);
  EXPECT_LT(Schedule{}.progress(32, 0.1, false), 1);
  EXPECT_GE(Schedule{}.progress(6, 5, false), 1);
  EXPECT_LT(Schedule{}.progress(5, 100, false), 1);
  EXPECT_LT(Schedule{.rounds = 50}.progress(32, 100, true), 1);
  EXPECT_LT(Schedule{.seconds = 10}.progress(32, 9, true), 1);
  EXPECT_GE((Schedule{.rounds = 50, .seconds = 10}.progress(3, 10, false)), 1);
}

TEST(Schedule, EachRoundHasEveryoneInANewOrderAtOneCopy) {
  constexpr unsigned rounds = 200;
  std::vector<size_t> order;
  auto take = [&](size_t contender, unsigned copy) {
    EXPECT_EQ(copy, order.size() / 3 % copyCount);
    order.push_back(contender);
    return std::optional(1.0);
  };
  EXPECT_THAT(sampleInRounds(3, {.rounds = rounds}, take, [](double) {}), testing::Each(SizeIs(rounds)));
  std::set<std::vector<size_t>> orders;
  for (auto round = order.begin(); round != order.end(); round += 3) orders.emplace(round, round + 3);
  EXPECT_THAT(orders, SizeIs(6));
}

TEST(Schedule, AFailureDropsOnlyThatContender) {
  auto take = [](size_t contender, unsigned copy) {
    return contender == 1 && copy == 2 ? std::nullopt : std::optional(1.0);
  };
  EXPECT_THAT(sampleInRounds(3, {.rounds = 5}, take, [](double) {}), ElementsAre(SizeIs(5), SizeIs(0), SizeIs(5)));
}

TEST(Batch, IsNotShrunkByARunThatIsHeldUp) {
  using namespace std::chrono_literals;
  int runs = 0;
  EXPECT_EQ(chooseBatch([&]() -> std::chrono::nanoseconds { return ++runs == 1 ? 30'000us : 5us; }), 400);
  EXPECT_EQ(chooseBatch([]() -> std::chrono::nanoseconds { return 7ms; }), 1);
}

} // namespace
} // namespace funarg::lab

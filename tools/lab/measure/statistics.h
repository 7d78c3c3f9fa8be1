// Medians, ratios and their 95% intervals. docs/method.md gives the reasoning.
#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace funarg::lab {

/// Round `r` runs every strategy at code copy `r % copyCount`.
inline constexpr unsigned copyCount = 32;
/// What a ratio's interval is widened by, for the biases that are fixed within one process and so never sampled.
inline constexpr double biasAllowance = 0.01;

/// A median, and the bounds of its 95% interval.
struct Estimate {
  double median = 0;
  double low = 0;
  double high = 0;

  bool contains(double value) const { return low <= value && value <= high; }
  /// Half the interval's width, as a fraction of the median.
  double margin() const { return (high - low) / (2 * median); }
};

double median(std::vector<double> values);
double geometricMean(llvm::ArrayRef<double> values);

/// For positive values that are independent of each other. One value gives an interval of no width.
Estimate estimateMedian(std::vector<double> values);
/// For one sample per round. Samples that share a copy count as one observation, so that repeating a lucky
/// copy cannot narrow the interval.
Estimate estimateTime(llvm::ArrayRef<double> samples);
/// For the samples of the same rounds. Dividing within each round cancels the machine's slow drift.
Estimate estimateRatio(llvm::ArrayRef<double> samples, llvm::ArrayRef<double> baseline);
/// For times that were not taken in the same rounds. The interval spans every quotient that theirs allow.
inline Estimate estimateQuotient(Estimate time, Estimate baseline) {
  return {time.median / baseline.median, time.low / baseline.high, time.high / baseline.low};
}

/// The `k` of the curve `y = c * x^k` that fits best, or none without two different positive points.
std::optional<double> growthExponent(llvm::ArrayRef<std::pair<double, double>> points);

} // namespace funarg::lab

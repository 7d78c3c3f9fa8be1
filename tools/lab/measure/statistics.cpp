// Timings are skewed and have outliers, so intervals come from ranks and assume no distribution.
#include "tools/lab/measure/statistics.h"

#include <array>
#include <cmath>

namespace funarg::lab {
namespace {

/// How many of `count` sorted values may be cut from each end while the rest still hold the true median 95 times in
/// 100. The number of values below the median is binomial. None if even the whole range holds it less often.
std::optional<size_t> valuesToTrim(size_t count) {
  std::optional<size_t> trim;
  double logChance = static_cast<double>(count) * std::log(0.5); // Of exactly `below` values below the median.
  double tail = std::exp(logChance);
  for (size_t below = 0; tail <= 0.025; ++below) {
    trim = below;
    logChance += std::log(static_cast<double>(count - below) / static_cast<double>(below + 1));
    tail += std::exp(logChance);
  }
  return trim;
}

/// Two to five values are too few for ranks. Student's t on their logarithms gives the factor to either bound.
double studentFactor(llvm::ArrayRef<double> values) {
  constexpr std::array quantiles{12.706, 4.303, 3.182, 2.776}; // At 97.5%, for 1 to 4 degrees of freedom.
  const double mean = geometricMean(values);
  double squares = 0;
  for (const double value : values) squares += std::pow(std::log(value / mean), 2);
  const auto count = static_cast<double>(values.size());
  return std::exp(quantiles[values.size() - 2] * std::sqrt(squares / (count - 1) / count));
}

} // namespace

double median(std::vector<double> values) {
  llvm::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double geometricMean(llvm::ArrayRef<double> values) {
  double logs = 0;
  for (const double value : values) logs += std::log(value);
  return std::exp(logs / static_cast<double>(values.size()));
}

Estimate estimateMedian(std::vector<double> values) {
  llvm::sort(values);
  const double middle = median(values);
  if (const auto trim = valuesToTrim(values.size())) return {middle, values[*trim], values[values.size() - 1 - *trim]};
  if (values.size() == 1) return {middle, middle, middle};
  const double mean = geometricMean(values), factor = studentFactor(values);
  return {middle, std::min(middle, mean / factor), std::max(middle, mean * factor)};
}

Estimate estimateTime(llvm::ArrayRef<double> samples) {
  std::vector<double> copyMedians;
  for (size_t copy = 0; copy < std::min<size_t>(copyCount, samples.size()); ++copy) {
    std::vector<double> atCopy;
    for (size_t round = copy; round < samples.size(); round += copyCount) atCopy.push_back(samples[round]);
    copyMedians.push_back(median(std::move(atCopy)));
  }
  return estimateMedian(std::move(copyMedians));
}

Estimate estimateRatio(llvm::ArrayRef<double> samples, llvm::ArrayRef<double> baseline) {
  std::vector<double> ratios;
  for (const auto [sample, base] : llvm::zip_equal(samples, baseline)) ratios.push_back(sample / base);
  const Estimate ratio = estimateTime(ratios);
  if (ratios.size() == 1) return ratio;
  return {ratio.median, ratio.low / (1 + biasAllowance), ratio.high * (1 + biasAllowance)};
}

std::optional<double> growthExponent(llvm::ArrayRef<std::pair<double, double>> points) {
  std::vector<double> xs, ys;
  for (const auto& [x, y] : points) {
    if (x <= 0 || y <= 0) continue;
    xs.push_back(x);
    ys.push_back(y);
  }
  if (llvm::all_equal(xs)) return std::nullopt;
  const double meanX = geometricMean(xs), meanY = geometricMean(ys);
  double covariance = 0, variance = 0;
  for (const auto [x, y] : llvm::zip_equal(xs, ys)) {
    covariance += std::log(x / meanX) * std::log(y / meanY);
    variance += std::pow(std::log(x / meanX), 2);
  }
  return covariance / variance;
}

} // namespace funarg::lab

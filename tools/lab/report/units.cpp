// Rounds figures to three digits, and picks their units.
#include "tools/lab/report/units.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/ScopedPrinter.h>

#include <cmath>

namespace funarg::lab {
namespace {

std::string withDecimals(double value, int decimals) { return llvm::to_string(llvm::format("%.*f", decimals, value)); }

/// Each of `units` is 1,000 of the one before. The first is never divided.
std::string scaled(double value, llvm::ArrayRef<const char*> units) {
  size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) value /= 1000;
  return withDecimals(value, unit == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2) + " " + units[unit];
}

} // namespace

std::string formatCount(uint64_t count) { return llvm::formatv("{0:N}", count); }

std::string formatCount(uint64_t count, const std::string& noun) {
  return formatCount(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string formatBytes(uint64_t bytes) { return scaled(static_cast<double>(bytes), {"B", "kB", "MB", "GB", "TB"}); }

std::string formatTime(double nanoseconds) { return scaled(nanoseconds, {"ns", "us", "ms", "s"}); }

std::string formatRatio(double ratio) {
  if (ratio > 0 && ratio < 0.1) return withDecimals(ratio, 1 - static_cast<int>(std::floor(std::log10(ratio))));
  return withDecimals(ratio, ratio >= 100 ? 0 : ratio >= 10 ? 1 : 2);
}

std::string formatPercent(double fraction, int decimals) {
  if (fraction >= 9.995) return ">999%";
  return withDecimals(fraction * 100, fraction < 0.0995 ? decimals : 0) + "%";
}

std::string formatGrowth(double exponent) { return "n^" + withDecimals(std::abs(exponent) < 0.05 ? 0 : exponent, 1); }

} // namespace funarg::lab

// Figures as people read them.
#pragma once

#include <cstdint>
#include <string>

namespace funarg::lab {

/// "1,200,000"
std::string formatCount(uint64_t count);
/// "1 object", "1,200 objects"
std::string formatCount(uint64_t count, const std::string& noun);
/// "24 B", "38.4 MB". A kilobyte is 1,000 bytes.
std::string formatBytes(uint64_t bytes);
/// "41.2 ms"
std::string formatTime(double nanoseconds);
/// "1.33", "0.15", "0.0042"
std::string formatRatio(double ratio);
/// "0.6%", "12%". From 10% on there are no decimals.
std::string formatPercent(double fraction, int decimals);
/// "n^2.0"
std::string formatGrowth(double exponent);

} // namespace funarg::lab

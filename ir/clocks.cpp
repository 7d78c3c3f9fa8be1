#include "ir/clocks.h"

#include <chrono>
#include <ctime>

namespace funarg::ir {

int64_t readClock(int64_t which) {
  using namespace std::chrono;
  const bool isLocal = which == static_cast<int64_t>(ClockKind::Local);
  if (!isLocal && which != static_cast<int64_t>(ClockKind::Utc))
    return nanoseconds(steady_clock::now().time_since_epoch()).count();
  const system_clock::time_point now = system_clock::now();
  const std::time_t second = system_clock::to_time_t(now);
  std::tm local{};
  if (isLocal) localtime_r(&second, &local);
  return nanoseconds(now.time_since_epoch() + seconds(local.tm_gmtoff)).count();
}

} // namespace funarg::ir

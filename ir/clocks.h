// The clocks that a program can read, in the interpreter and in native code alike.
#pragma once

#include <cstdint>

namespace funarg::ir {

enum class ClockKind : uint8_t {
  Steady, ///< From some moment in the past. It never goes back.
  Utc,    ///< From the start of 1970.
  Local,  ///< The same, in the system's time zone.
};

/// In nanoseconds. `which` is a `ClockKind`, and any other number reads the steady clock.
int64_t readClock(int64_t which);

} // namespace funarg::ir

// Turns the signals that can end a program into a return from `enterProgram`, so compiled code needs no checks for
// them.
#pragma once

#include "jit/runtime/arena.h"

#include <chrono>
#include <optional>
#include <stop_token>

namespace funarg::jit::runtime {

enum class Trap : uint8_t { None, StackOverflow, InvalidAccess, Timeout };

/// Calls `run`, which enters a program in `arena`, and says what trap ended it. Signals that the program did not cause
/// go to their earlier handlers. A request to `stop` acts as the end of the time allowed.
Trap catchTraps(const Arena& arena, std::optional<std::chrono::nanoseconds> timeout, const std::stop_token& stop,
                void (*run)());

} // namespace funarg::jit::runtime

// Turns the signals that can end a program into a return from `enterProgram`, so compiled code needs no checks for
// them.
#pragma once

#include "jit/runtime/arena.h"

#include <chrono>
#include <optional>

namespace funarg::jit::runtime {

enum class Trap : uint8_t { None, StackOverflow, InvalidAccess, Timeout };

/// Calls `run`, which enters a program in `arena`, and says what trap ended it. Signals that the program did not cause
/// go to their earlier handlers.
Trap catchTraps(const Arena& arena, std::optional<std::chrono::nanoseconds> timeout, void (*run)());

} // namespace funarg::jit::runtime

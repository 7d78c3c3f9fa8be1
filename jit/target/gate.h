// The crossings between C++ and compiled code.
//
// Compiled code runs on the arena's stack, and every call to the runtime goes back to the host's. So a stack overflow
// never strikes inside the collector or the C++ library, and a program can be abandoned at any of its instructions.
#pragma once

#include "jit/runtime/abi.h"

#include <csignal>
#include <cstddef>

namespace funarg::jit::runtime {

/// The suspended program's registers.
struct Mutator {
  Address heapPointer;
  Address stackPointer;
  Address hostStackPointer;
  volatile std::sig_atomic_t mustStop; ///< Makes the program leave when it would next resume.
};

// The assembly counts on these.
static_assert(offsetof(Mutator, stackPointer) == 8 && offsetof(Mutator, hostStackPointer) == 16 &&
              offsetof(Mutator, mustStop) == 24);

[[gnu::visibility("hidden")]] extern Mutator mutator asm("funarg_mutator");

/// Runs `start` on the stack at `mutator.stackPointer`, until something calls `leaveProgram`.
[[gnu::visibility("hidden")]] void enterProgram(Address start) asm("funarg_enter");

/// Returns from `enterProgram`, destroying nothing on the way.
[[gnu::visibility("hidden"), noreturn]] void leaveProgram() asm("funarg_leave");

/// Called by compiled code, in its own convention, with the heap pointer, a C function and up to five integers for it.
/// Gives the heap pointer and the function's result. Floats pass through untouched.
[[gnu::visibility("hidden")]] void gate() asm("funarg_gate");

} // namespace funarg::jit::runtime

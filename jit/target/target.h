// All that depends on the processor. Each has a header, for what must be known when compiling, and a source file, which
// defines the functions here and in gate.h.
#pragma once

#if defined(__x86_64__)
#include "jit/target/x86_64.h"
#elif defined(__aarch64__)
#include "jit/target/aarch64.h"
#else
#error "funarg runs on x86-64 and AArch64"
#endif

#include <ucontext.h>

namespace funarg::jit::target {

/// Why this processor cannot run native code, or null.
const char* findShortfall();

/// `mmap` of private, writable memory, within the first 2 GB if the system allows. The caller checks where it is.
void* mapLow(uint64_t bytes, int flags);

// For a signal handler.
uint64_t stackPointerIn(const ucontext_t& context);
void resumeAt(ucontext_t& context, void (*function)());

} // namespace funarg::jit::target

// Runs a program as native code and holds it to what the interpreter does.
#pragma once

#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace funarg::test {

inline constexpr uint64_t kilobyte = 1 << 10, megabyte = 1 << 20;

/// Checks output, failure and bytes at -O0 and -O2, with and without the collector under stress. Gives the output.
std::string expectAsInterpreted(llvm::StringRef source, llvm::StringRef passes = "flat");

/// The same for a lowered program without its header, at -O3 too and in both layouts. Also checks the counts.
std::string expectLoweredAsInterpreted(llvm::StringRef source);

/// The header of a lowered program, which takes the strategy `none`.
inline const std::string lowered = "@format 1;";

/// The optimised LLVM code of one function of a lowered program.
std::string optimizedCodeOf(llvm::StringRef source, llvm::StringRef function);

struct NativeRun : jit::RunResult {
  std::string output;
};

/// For programs that are too long or too greedy to interpret.
NativeRun runAlone(llvm::StringRef source, jit::RunOptions options = {}, llvm::StringRef passes = "flat",
                   bool instrumented = false);

} // namespace funarg::test

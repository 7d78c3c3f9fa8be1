// Finds which lines of one text are which of another.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace funarg::lab {

/// Line numbers, from 1. A line that was added or removed has 0 for the other.
struct LinePair {
  uint32_t before = 0, after = 0;

  friend bool operator==(LinePair, LinePair) = default;
};

/// Every line of both, in order. Indentation is ignored. Lines that differ are paired only where as many were removed
/// as were added.
std::vector<LinePair> alignLines(llvm::ArrayRef<std::string> before, llvm::ArrayRef<std::string> after);

} // namespace funarg::lab

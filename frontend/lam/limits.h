// What keeps the time and memory of compiling a `.lam` file bounded. docs/language.md states these.
#pragma once

#include "ir/origin.h"

#include <cstddef>

namespace funarg::frontend::lam {

inline constexpr size_t maxTokens = 2'000'000;
/// Pairs of a lambda and a variable that it captures.
inline constexpr size_t maxCaptures = 500'000;
/// Levels of expressions in all the functions that are waiting, each for the type of the next.
inline constexpr unsigned maxInferenceDepth = 100'000;
/// The parts of one type, written out in full.
inline constexpr size_t maxTypeSize = 5'000;
/// Different uses of generic records and variants.
inline constexpr size_t maxTypeInstances = 20'000;
/// Expressions in the copies of generic functions, after the first copy of each.
inline constexpr size_t maxCopiedExpressions = 500'000;
/// Patterns looked at while proving that one `match` covers every case.
inline constexpr size_t maxCoverageSteps = 2'000'000;
/// Parts of types and patterns looked at in a whole program.
inline constexpr size_t maxSteps = 30'000'000;

/// Counts towards `maxSteps`. The other limits bound each piece of work, and this bounds their sum.
class Effort {
public:
  void spend(size_t steps, ir::SourceLoc where) {
    spent_ += steps;
    if (spent_ > maxSteps) refuse(where);
  }

private:
  [[noreturn]] static void refuse(ir::SourceLoc where);

  size_t spent_ = 0;
};

} // namespace funarg::frontend::lam

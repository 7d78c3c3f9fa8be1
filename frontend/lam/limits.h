// What keeps the time and memory of compiling a `.lam` file bounded. docs/language.md states these.
#pragma once

#include <cstddef>

namespace funarg::frontend::lam {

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

} // namespace funarg::frontend::lam

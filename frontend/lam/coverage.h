// Whether patterns cover every value, after Maranget's "Warnings for pattern matching".
#pragma once

#include "frontend/lam/limits.h"
#include "frontend/lam/syntax.h"

namespace funarg::frontend::lam {

/// A value that none of the checked `patterns` matches, written as a pattern. Fails at `where` if the search is too
/// long.
std::optional<std::string> findMissingCase(const std::vector<const Pattern*>& patterns, Effort& effort,
                                           SourceLoc where);

} // namespace funarg::frontend::lam

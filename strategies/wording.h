// Puts the passes' decisions into words. No pass has words of its own.
#pragma once

#include "strategies/decisions.h"

namespace funarg::strategies {

/// A decision as a user reads it.
struct Remark {
  std::string pass;
  ir::Origin where;
  std::string text;
};

/// One for each decision but a `StoredCapture`, which reports show as data.
std::vector<Remark> remarksOf(const Journal& journal);

/// What follows "it": "escapes through the store on line 12".
std::string describe(const Escape& escape);

/// "`a`", "`a` and `b`", "`a`, `b` and `c`", and so on. A long list ends in "and 7 more".
std::string listNames(const Names& names);

} // namespace funarg::strategies

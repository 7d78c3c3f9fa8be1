// Puts the passes' decisions into words. No pass has words of its own.
#pragma once

#include "ir/source.h"
#include "strategies/decisions.h"

namespace funarg::strategies {

/// A decision as a user reads it.
struct Remark {
  std::string pass;
  ir::Origin where;
  std::string text;
};

/// One for each decision but a `StoredCapture` or a `MadeStateMachine`, which reports show as data. With `sources`, a
/// line that the text mentions is given as its own file counts it.
std::vector<Remark> remarksOf(const Journal& journal, const ir::Sources& sources = {});

/// What follows "it": "escapes through the store on line 12".
std::string describe(const Escape& escape, const ir::Sources& sources = {});

/// "`a`", "`a` and `b`", "`a`, `b` and `c`", and so on. A long list ends in "and 7 more".
std::string listNames(const Names& names);

} // namespace funarg::strategies

// Changes to the text of a program.
#pragma once

#include "ir/source.h"

namespace funarg::ir {

/// Replaces the text from `begin` up to, and not with, `end`. Both are in one file.
struct Edit {
  SourceLoc begin, end;
  std::string text;
};

/// None overlaps another. Those that begin at one place are made in their order.
using Edits = std::vector<Edit>;

/// For a `text` whose first line is `firstLine`, and that holds all the edits.
std::string applyEdits(llvm::StringRef text, uint32_t firstLine, Edits edits);
Sources applyEdits(const Sources& sources, const Edits& edits);

} // namespace funarg::ir

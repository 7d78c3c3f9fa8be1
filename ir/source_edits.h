// Changes to the text of a program.
#pragma once

#include "ir/source.h"

namespace funarg::ir {

/// Replaces the text from `begin` up to, and not with, `end`. Both are in one file.
struct Edit {
  SourceLoc begin, end;
  std::string text;
};

/// None overlaps another. Insertions at one place are made in their order, and before a replacement there.
using Edits = std::vector<Edit>;

/// For a `text` that begins at `start` and holds all the edits.
std::string applyEdits(llvm::StringRef text, SourceLoc start, Edits edits);
Sources applyEdits(const Sources& sources, const Edits& edits);

} // namespace funarg::ir

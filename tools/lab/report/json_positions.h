// How every JSON report names files. For a program that is one file, `file` at its top says all.
#pragma once

#include "ir/source.h"

#include <llvm/Support/JSON.h>

namespace funarg::lab {

/// Writes the key `file`, and `files` if the program needs it.
void writeFileNames(llvm::json::OStream& json, const ir::Sources& sources);
/// Writes the key `line`, after `file` if the program needs it. For no position they are 0 and null.
void writeFileAndLine(llvm::json::OStream& json, const ir::Sources& sources, ir::SourceLoc where);

} // namespace funarg::lab

// What `run` says about a single run.
#pragma once

#include "tools/lab/measure/results.h"

namespace funarg::lab {

/// The text of `run --stats`.
void writeStats(llvm::raw_ostream& out, const ir::Sources& source, const Result& result);
/// The sites of closures, environments and cells, costliest first. A line break comes before each.
std::string listClosureSites(const ir::Sources& source, const ir::Profile& profile, size_t limit = SIZE_MAX);

} // namespace funarg::lab

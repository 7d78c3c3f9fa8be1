// The JSON form of a report, which docs/cli.md describes.
#pragma once

#include "tools/funarg/measure/results.h"

namespace funarg::tools {

void writeJson(llvm::raw_ostream& out, const Report& report);

} // namespace funarg::tools

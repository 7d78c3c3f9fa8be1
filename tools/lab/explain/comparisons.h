// Adds what `explain` knows to a comparison, for the HTML report.
#pragma once

#include "tools/lab/measure/results.h"

namespace funarg::lab {

/// Explains each strategy that finished. Only the baseline gets advice, since trying that out takes further runs.
llvm::Error addExplanations(const Program& program, llvm::ArrayRef<strategies::Pipeline> pipelines, Options options,
                            Comparison& comparison);

} // namespace funarg::lab

// Measures one program under several strategies.
#pragma once

#include "tools/lab/measure/contender.h"
#include "tools/lab/measure/lineup.h"

namespace funarg::lab {

/// Adds to `report` one comparison, or one for each value of `--sweep`. The errors are those of strategies that failed
/// or disagreed; the comparisons are complete in spite of them.
llvm::Error runExperiment(const Program& program, const Lineup& lineup, const Options& options, Report& report);

/// The indices of the behaviours that differ from the most common one.
std::vector<size_t> findDissenters(llvm::ArrayRef<std::optional<Behaviour>> behaviours);

} // namespace funarg::lab

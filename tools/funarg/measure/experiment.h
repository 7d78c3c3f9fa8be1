// Measures one program under several strategies.
#pragma once

#include "tools/funarg/measure/contender.h"

namespace funarg::tools {

/// The strategies to measure, each with a name of its own.
struct Lineup {
  std::vector<strategies::Pipeline> pipelines;
  std::string baseline; ///< The name of one of them.
};

/// Adds to `report` one comparison, or one for each value of `--sweep`. The errors are those of strategies that failed
/// or disagreed; the comparisons are complete in spite of them.
llvm::Error runExperiment(const Program& program, const Lineup& lineup, const Options& options, Report& report);

/// The indices of the behaviours that differ from the most common one.
std::vector<size_t> findDissenters(llvm::ArrayRef<std::optional<Behaviour>> behaviours);

} // namespace funarg::tools

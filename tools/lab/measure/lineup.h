// From the names of strategies and passes to the pipelines that are run. A wrong name is a usage error.
#pragma once

#include "strategies/registry.h"
#include "tools/lab/options.h"

namespace funarg::lab {

struct Choice {
  std::vector<std::string> strategies;
  std::vector<std::string> passLists; ///< Each has commas between its passes.
  std::optional<std::string> baseline;
  std::vector<strategies::Memory> memories{strategies::Memory::Collected};
  std::vector<ir::Unit> units{ir::Unit::Program};

  /// Each way of managing memory with each unit. Pipelines are chosen with the first.
  std::vector<strategies::Setting> settings() const;
};

/// The strategies to measure, each with a name of its own.
struct Lineup {
  std::vector<strategies::Pipeline> pipelines;
  std::string baseline; ///< The name of one of them.
};

/// The one pipeline that is chosen, or else `roslyn` for C# and `best` for `.lam`.
llvm::Expected<strategies::Pipeline> choosePipeline(const strategies::Registry& registry, const Choice& choice,
                                                    Language language);

/// All that are chosen, or else those that are compared by default. The baseline is empty unless it is chosen too.
llvm::Expected<Lineup> chooseLineup(const strategies::Registry& registry, const Choice& choice);
/// Gives a lineup with no baseline the one that suits the language.
Lineup withBaseline(Lineup lineup, Language language);
Lineup withSetting(Lineup lineup, strategies::Setting setting);

} // namespace funarg::lab

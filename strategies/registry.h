// The passes and strategies that can be named, built in or from plugins.
#pragma once

#include "strategies/plugin.h"
#include "strategies/setting.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace funarg::strategies {

/// Passes in an order that can work.
struct Pipeline {
  std::string name; ///< The strategy's name, or the passes' names with commas between.
  std::vector<Pass> passes;
  std::string description = {}; ///< The strategy's, if it is one.
  Setting setting = {};
  std::vector<std::string> arguments = {}; ///< What the program will be run with.
};

/// As `Registry::pipeline` reads it: the name, and the options that were given.
std::string spell(const Pass& pass);

class Registry {
public:
  /// Holds the built-in passes and strategies.
  Registry();

  const std::vector<Pass>& passes() const { return passes_; }
  const std::vector<Strategy>& strategies() const { return strategies_; }

  /// The strategy with that name or alias.
  llvm::Expected<Pipeline> strategy(llvm::StringRef name) const;
  /// The passes that are spelled, or the reason why they cannot run in that order.
  ///
  ///     pass = name (":" option ["=" number])*        An option with no number is a switch that is turned on.
  llvm::Expected<Pipeline> pipeline(const std::vector<std::string>& spellings) const;

  /// Adds all of a plugin's passes and strategies, or refuses and adds none.
  llvm::Error add(const Plugin& plugin);
  llvm::Error loadPlugin(const std::string& path);

private:
  const Pass* findPass(llvm::StringRef name) const;
  const Strategy* findStrategy(llvm::StringRef name) const;

  std::vector<Pass> passes_;
  std::vector<Strategy> strategies_;
};

} // namespace funarg::strategies

// The entry point of a plugin: a shared library that adds passes and strategies.
#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// Goes up whenever a change to the installed headers would break a plugin that is already compiled.
inline constexpr uint32_t pluginApiVersion = 5;

struct Plugin {
  std::vector<Pass> passes;
  std::vector<Strategy> strategies; ///< These may name the built-in passes too.
};

} // namespace funarg::strategies

/// Opens the body of a function that fills in `plugin`, a `Plugin&`. The version is a symbol of its own, so that funarg
/// can read it without calling anything whose types may have changed.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a parameter.
#define FUNARG_PLUGIN(plugin)                                                                                          \
  extern "C" [[gnu::visibility("default")]] const uint32_t funargPluginVersion = funarg::strategies::pluginApiVersion; \
  extern "C" [[gnu::visibility("default")]] void funargDescribePlugin(funarg::strategies::Plugin& plugin)
// NOLINTEND(bugprone-macro-parentheses)

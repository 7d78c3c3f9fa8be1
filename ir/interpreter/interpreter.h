// The reference interpreter: the meaning of the IR at every stage.
#pragma once

#include "ir/execution.h"

namespace funarg::ir {

struct Interpretation {
  Outcome outcome;
  /// Function values that are not yet converted have no layout, and count as no allocation.
  Profile profile;
};

/// Runs a verified module from its entry function.
Interpretation interpret(const Module& module, Layout layout, const Invocation& invocation);

} // namespace funarg::ir

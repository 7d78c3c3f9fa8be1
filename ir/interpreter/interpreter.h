// The reference interpreter: the meaning of the IR at every stage.
#pragma once

#include "ir/execution.h"

namespace funarg::ir {

struct Interpretation {
  Outcome outcome;
  /// Function values that are not yet converted have no layout, and count as no allocation.
  Profile profile;
  std::vector<bool> isEntered; ///< By function.
};

/// Runs a verified module from its entry function.
Interpretation interpret(const Module& module, Layout layout, const Invocation& invocation);

/// The same for about `steps` statements. Gives none if the program has not ended by then.
std::optional<Interpretation> interpretBriefly(const Module& module, Layout layout, const Invocation& invocation,
                                               uint64_t steps);

} // namespace funarg::ir

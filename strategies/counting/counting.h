// Reference counting: the pass that ends every pipeline under `--memory rc`.
#pragma once

#include "strategies/decisions.h"

namespace funarg::strategies {

inline constexpr std::string_view countingPassName = "count";

/// Needs a converted module with no suspensions. Leaves a counted one, which no other pass may change.
void countReferences(ir::Module& module, Journal& journal);

} // namespace funarg::strategies

// The steps of the `chez` conversion, which `shared` builds on.
#pragma once

#include "strategies/conversion/plan.h"

namespace funarg::strategies {

/// Moves assigned captures to cells, and replaces each capture that is a constant or another name for a variable.
void simplifyCaptures(ir::Module& module, Journal& journal);

/// What becomes of functions that call each other, if several of them are used as values.
enum class EscapingGroups : uint8_t {
  HoldEachOther,
  ShareEnvironment, ///< No cycle, at the price of a closure for each use as a value.
};

void convertByNeed(ir::Module& module, EscapingGroups escapingGroups, Journal& journal);

} // namespace funarg::strategies

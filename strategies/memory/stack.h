// Stack placement: the `stack` pass, and the check behind every other use of `Placement::Stack`.
#pragma once

#include "strategies/pass.h"

#include <llvm/Support/Error.h>

namespace funarg::strategies {

/// The `stack` pass: closures, environments and cells that cannot outlive their block go on the stack.
void placeClosuresOnStack(ir::Module& module, Journal& journal);
/// The `stack-data` pass: the same for records, variants and array literals too.
void placeObjectsOnStack(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> stackDataOptions();

/// For a pass that has marked objects `Placement::Stack`: makes plain calls of the tail calls that are passed one, and
/// moves back to the heap, with a decision, those that would escape or would break a cycle of tail calls.
void settleStackPlacements(ir::Module& module, Journal& journal);
/// Refuses, with a `Diagnostic`, a stack placement that `settleStackPlacements` would have to act on, and the address
/// of a variable that may outlive the variable's block.
llvm::Error checkStackPlacements(const ir::Module& module);

} // namespace funarg::strategies

// Makes captured variables immutable, so that closures and lifted functions may copy them.
//   before: var n = 0;        () => { n = n + 1 }
//   after:  let n = Cell(0);  () => { n.n = n.n + 1 }
// A variable needs no cell if it is never assigned and its address is never taken.
// No statement moves, so the scope tree stays good.
#pragma once

#include "ir/scopes.h"
#include "strategies/decisions.h"

namespace funarg::strategies {

/// Makes each mutable variable among the keys of `copied` immutable. Its cell, if it needs one, is placed as given.
void freezeVariables(ir::Module& module, const ir::ScopeTree& tree, const std::map<ir::VarId, ir::Placement>& copied,
                     Journal& journal);
/// The same for every captured variable, with cells on the heap: what a conversion that copies captures starts with.
void freezeCaptures(ir::Module& module, const ir::ScopeTree& tree, Journal& journal);

/// Whether `var` has come to hold a cell.
bool isCell(const ir::Module& module, ir::VarId var);

} // namespace funarg::strategies

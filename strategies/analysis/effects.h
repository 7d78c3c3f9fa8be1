// What a statement does beside giving its value, and how often values are used.
#pragma once

#include "ir/module.h"

#include <unordered_map>
#include <unordered_set>

namespace funarg::strategies {

/// Whether the operation always completes, and changes nothing but the heap's size. It may read mutable state.
bool isRemovable(const ir::Module& module, const ir::Stmt& stmt);

/// Whether it is a call of any kind, or a `Search`, which runs filters.
bool runsOtherCode(const ir::Stmt& stmt);

/// Whether `inner`, a block of `owner`, may run more than once for one run of it: a loop's body, or a filter.
bool mayRepeat(const ir::Stmt& owner, const ir::Block& inner);

using UseCounts = std::unordered_map<ir::VarId, uint32_t>;
UseCounts countUses(const ir::Block& body);

/// Whether something other than an `Assign` in plain sight may read or change a mutable variable of this body: a call
/// that is given its address, or that runs a filter.
bool exposesVariables(const ir::Block& body);

/// The mutable variables whose address is taken, or that a filter assigns.
std::unordered_set<ir::VarId> findExposedVariables(const ir::Block& body);

/// The match that is the whole of a function that only picks another to call, as `defunc` makes them; or null.
const ir::Match* dispatchOf(const ir::Function& function);
/// Whether a function only picks a method by the class of its first parameter, as `defunc` makes them.
bool dispatchesOnClass(const ir::Function& function);

} // namespace funarg::strategies

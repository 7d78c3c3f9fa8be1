// What a statement does beside giving its value, and how often values are used.
#pragma once

#include "ir/module.h"

#include <unordered_map>

namespace funarg::strategies {

/// Whether the operation always completes, and changes nothing but the heap's size. It may read mutable state.
bool isRemovable(const ir::Module& module, const ir::Stmt& stmt);

using UseCounts = std::unordered_map<ir::VarId, uint32_t>;
UseCounts countUses(const ir::Block& body);

/// The match that is the whole of a function that only picks another to call, as `defunc` makes them; or null.
const ir::Match* dispatchOf(const ir::Function& function);

} // namespace funarg::strategies

// Which types can be held by value.
#pragma once

#include "ir/types.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::strategies {

/// Gives the most words that a candidate may take by value.
using WordLimit = llvm::function_ref<uint32_t(ir::TypeId)>;

enum class BoxReason : uint8_t { ContainsItself, TooLarge };

/// Picks the `candidates`, which are unboxed for now, that must be references for every value to have a finite size of
/// at most `maxWords`. A cycle is broken at the first of its types to be reached, in the order of `candidates`.
std::map<ir::TypeId, BoxReason> findTypesToBox(const ir::TypeTable& types, const std::vector<ir::TypeId>& candidates,
                                               WordLimit maxWords);

} // namespace funarg::strategies

// Which types can be held by value.
#pragma once

#include "ir/types.h"

namespace funarg::strategies {

enum class BoxReason : uint8_t { ContainsItself, TooLarge };

/// Picks the `candidates`, which are unboxed for now, that must be references for every value to have a finite size of
/// at most `maxWords`. A cycle is broken at the first of its types to be reached, in the order of `candidates`.
std::map<ir::TypeId, BoxReason> findTypesToBox(const ir::TypeTable& types, const std::vector<ir::TypeId>& candidates,
                                               uint32_t maxWords);

} // namespace funarg::strategies

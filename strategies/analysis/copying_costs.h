// Where a closure that is passed by value would be copied many times for each time that it is made.
#pragma once

#include "strategies/decisions.h"

#include <unordered_map>

namespace funarg::strategies {

struct SizeLimit {
  uint32_t words;
  Boxed::Reason reason;
};

/// The types whose values are copied so often that a pointer is cheaper past some size. They include those that are
/// not function values.
std::unordered_map<ir::TypeId, SizeLimit> findOftenCopiedTypes(const ir::Module& module);

} // namespace funarg::strategies

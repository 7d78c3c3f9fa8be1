// Replaces each built-in operation that looks into a function value with a call of one generated function per type.
//   fn same_function(a, b) {
//     for each code of that type:  if a is bound to it { return b is bound to it and their compared fields are equal }
//     false
//   }
//   fn function_hash(a) {
//     for each code of that type:  if a is bound to it { return the hash of its compared field }
//     0
//   }
// `FunctionTag` and `FunctionReceiver` follow the pattern of the hash.
#pragma once

#include "strategies/conversion/method_groups.h"

namespace funarg::strategies {

/// `codes` are those that the conversion made. Values that were bound before it are equal to nothing.
void replaceFunctionQueries(ir::Module& module, const std::vector<Code>& codes);

} // namespace funarg::strategies

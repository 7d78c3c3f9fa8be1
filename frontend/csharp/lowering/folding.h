// What the C# compiler works out after constants and before closure conversion. The operands that it drops capture
// nothing, so `() => n * 0` and `() => false && b` need no display class.
#pragma once

#include "frontend/csharp/model/tree.h"

namespace funarg::frontend::csharp {

/// The integer or bool that `expr` gives with nothing evaluated, if the C# compiler sees that.
std::optional<int64_t> foldedValue(const Expr& expr);

/// The one branch of `choice` that is compiled, or null if both are.
const Expr* onlyBranchOf(const Conditional& choice);

} // namespace funarg::frontend::csharp

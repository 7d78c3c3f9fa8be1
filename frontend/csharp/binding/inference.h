// Infers the type arguments of a call to a generic method.
#pragma once

#include "frontend/csharp/binding/binder.h"

namespace funarg::frontend::csharp {

/// `declared` holds the type of each argument's parameter, as it is declared. A lambda whose body is in error leaves
/// that error in `mismatch`.
std::optional<Types> inferTypeArguments(Binder& binder, const FunctionUse& use, const Arguments& arguments,
                                        const Types& declared, Mismatch& mismatch);

} // namespace funarg::frontend::csharp

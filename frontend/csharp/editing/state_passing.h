// Gives a function a twin that hands extra arguments to the delegate that it calls.
//
//     int Count(Func<int, bool> p) { ... p(x) ... }
//     int CountWithState<TState>(Func<int, TState, bool> p, TState state) { ... p(x, state) ... }
#pragma once

#include "frontend/csharp/editing/source_tokens.h"

namespace funarg::frontend::csharp {

inline constexpr const char* stateTwinSuffix = "WithState";

/// Takes the names of the function and of its parameter. None if the parameter's type is not one of .NET's general
/// delegates.
std::optional<ir::Edit> addStateTwin(SourceTokens& in, size_t name, size_t parameter, size_t stateCount);

} // namespace funarg::frontend::csharp

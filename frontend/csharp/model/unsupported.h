// Names from .NET's library that stand for features outside the subset, so that they are refused as such.
#pragma once

#include "frontend/csharp/error.h"

namespace funarg::frontend::csharp {

/// Refuses `name` if it is one of .NET's types.
void refuseKnownType(const std::string& name, size_t arity, SourceLoc where);

/// Refuses `name` if it is a member that belongs to expression trees, threads or reflection, or an extension method.
void refuseKnownMember(const std::string& name, SourceLoc where);

} // namespace funarg::frontend::csharp

// Names from .NET's library that stand for features outside the subset, so that they are refused as such.
#pragma once

#include "frontend/csharp/error.h"

namespace funarg::frontend::csharp {

/// Refuses `name` if it is a well-known type that the library lacks.
void refuseKnownType(const std::string& name, SourceLoc where);
/// Refuses `name` if it is a member that belongs to LINQ, to iterators or to reflection.
void refuseKnownMember(const std::string& name, SourceLoc where);
/// Whether `name` is one of .NET's well-known namespaces.
bool isFrameworkNamespace(const std::string& name);

} // namespace funarg::frontend::csharp

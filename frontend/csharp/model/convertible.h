// Which of C#'s standard conversions exist between two types.
#pragma once

#include "frontend/csharp/model/types.h"

namespace funarg::frontend::csharp {

/// Whether a value needs no change of representation in .NET: the types are identical, or are references of which
/// `to` is the more general.
bool isReferenceConvertible(const Type* from, const Type* to);
/// Whether it is one of the library's exceptions, which stand in for subclasses of `Exception`.
bool isException(const Type* type);
bool isImplicitlyConvertible(const Type* from, const Type* to);
bool isExplicitlyConvertible(const Type* from, const Type* to);

} // namespace funarg::frontend::csharp

// Which of C#'s standard conversions exist between two types.
#pragma once

#include "frontend/csharp/model/types.h"

namespace funarg::frontend::csharp {

/// Whether every value of `from`, in a box if it needs one, is a `to`.
bool isSubtype(const Type* from, const Type* to);
/// Whether a value needs no change of representation in .NET: the types are identical, or are references of which
/// `to` is the more general.
bool isReferenceConvertible(const Type* from, const Type* to);
/// Whether they are instances of one generic type, and its `in` and `out` parameters allow the conversion.
bool convertsByVariance(const Type* from, const Type* to);
bool isImplicitlyConvertible(const Type* from, const Type* to);
bool isExplicitlyConvertible(const Type* from, const Type* to);

} // namespace funarg::frontend::csharp

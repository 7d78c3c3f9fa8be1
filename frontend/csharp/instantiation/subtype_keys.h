// Keys for finding subtypes without asking about every pair of types. If one closed type is a subtype of another, the
// other's key is among its own. The converse does not hold.
#pragma once

#include "frontend/csharp/model/symbols.h"

#include <set>

namespace funarg::frontend::csharp {

/// A type's declaration, and that of its first argument unless a subtype may have any other there.
using SubtypeKey = std::pair<const TypeSymbol*, const TypeSymbol*>;

SubtypeKey keyAsSupertype(const Type* type);
std::set<SubtypeKey> keysAsSubtype(const Type* type);

} // namespace funarg::frontend::csharp

// What each type derives from and implements.
#pragma once

#include "frontend/csharp/model/symbols.h"

namespace funarg::frontend::csharp {

/// The class that `type` derives from, or that a type parameter is known to. Null for `object`.
const Type* baseOf(const Type* type);
/// Those that it lists itself, and theirs, each before those that it extends.
Types ownInterfacesOf(const Type* type);
/// With those of its bases.
Types interfacesOf(const Type* type);
/// `type` and all that it derives from or implements, each before its own supertypes.
Types supertypesOf(const Type* type);
/// The first of those that `symbol` declares, or null.
const Type* viewAs(const Type* type, const TypeSymbol* symbol);
/// Whether a value of this type can have no other at run time, variance apart.
bool isSealed(const Type* type);
/// Whether it is `object`, an interface, or a class such as `Delegate` that only the language's own types derive from.
bool holdsAnyLayout(const Type* type);

/// Whether an unknown type hides something of it, so that what fails for it may be right.
bool isInDoubt(const Type* type);

} // namespace funarg::frontend::csharp

// Delegate equality. .NET compares delegates by method and target, and the target of a lambda is the display class of
// the innermost scope that it captures. `Lambda::identity` stands in for that object under every strategy.
#pragma once

#include "ir/module.h"

#include <set>

namespace funarg::ir {

/// The function types that are compared, hashed or asked for their receiver, and those that are the receivers of
/// method groups of such types.
std::set<TypeId> comparedTypes(const Module& module);

/// Gives each lambda of a compared type its identity: unit if it captures nothing, the receiver if that is all that
/// is captured of the method's outermost scope and all that the lambda needs, and otherwise a `FreshId` made on
/// entering the innermost scope that it needs. A front end calls this last.
void assignIdentities(Module& module);

/// Undoes `assignIdentities`, for a conversion whose function values have real targets to compare.
void dropIdentities(Module& module);

} // namespace funarg::ir

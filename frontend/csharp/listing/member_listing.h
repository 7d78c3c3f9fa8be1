// Lowers the closures of one member, in its text.
#pragma once

#include "frontend/csharp/listing/body_edits.h"

namespace funarg::frontend::csharp {

/// Adds to `listing` the edits of the member, and its display classes and the methods that its functions become. For
/// the top-level statements it adds a method and takes them out.
void listMember(Listing& listing, const Function& member, const Inventory& inventory, const ClosureNames& names,
                llvm::function_ref<bool(const Expr& group)> isCached, const ast::CompilationUnit& unit);

} // namespace funarg::frontend::csharp

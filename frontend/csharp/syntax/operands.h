// Walks syntax for a reader that need not know what each node means.
#pragma once

#include "frontend/csharp/syntax/ast.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::frontend::csharp::ast {

/// The values directly within `syntax`, in order. Left out are what may name a type or a member, the bodies of
/// lambdas and the arms of a `switch`; and an initialiser or a tuple that is assigned to stands for its elements.
void forEachOperand(const Expr& syntax, llvm::function_ref<void(const Expr&)> visit);
/// The variables that a pattern declares, at any depth.
void forEachDesignation(const Pattern& pattern, llvm::function_ref<void(const Name&)> visit);

} // namespace funarg::frontend::csharp::ast

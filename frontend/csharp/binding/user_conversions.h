// Finds the user-defined conversion between two types, after section 10.5 of the C# specification.
#pragma once

#include "frontend/csharp/model/program.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::frontend::csharp {

struct UserConversion {
  FunctionUse method;
  const Type* source; ///< That of its parameter.
  const Type* result;
  const Type* resolvedIn = nullptr; ///< As for a `Call`.
  bool isLifted = false;            ///< Whether it is applied under a nullable type, and null stays null.
};

/// `from` is null for an expression with no type. `fits` says whether the value converts to a type in a standard way.
std::optional<UserConversion> findUserConversion(Program& program, const Type* from, const Type* to, bool isExplicit,
                                                 llvm::function_ref<bool(const Type*)> fits);

} // namespace funarg::frontend::csharp

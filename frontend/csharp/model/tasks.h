// The types that iterators and async functions return.
#pragma once

#include "frontend/csharp/model/symbols.h"

namespace funarg::frontend::csharp {

/// Whether it is `Task` or `ValueTask`, with or without a result.
inline bool isTaskLike(const Type* type) { return isLibraryType(type, "Task") || isLibraryType(type, "ValueTask"); }

/// What `return` takes in an async function that is declared to give `result`. Null if none may be.
inline const Type* awaitedResultOf(const Type* result) {
  if (isTaskLike(result)) return result->arguments.empty() ? result->pool->voidType() : result->element();
  return result->is(TypeKind::Void) || result->is(TypeKind::Unknown) ? result : nullptr;
}

} // namespace funarg::frontend::csharp

// Kinds of statement that no single node stands for.
#pragma once

#include "ir/nodes.h"

namespace funarg::ir {

inline bool isLoop(const Stmt& stmt) { return stmt.as<Loop>() || stmt.as<For>(); }

inline bool isLocalFunction(const Stmt& stmt) {
  const auto* lambda = stmt.as<Lambda>();
  return lambda && lambda->syntax == LambdaSyntax::LocalFunction;
}

} // namespace funarg::ir

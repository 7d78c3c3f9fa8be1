// Kinds of statement and of type that no single node stands for.
#pragma once

#include "ir/nodes.h"

namespace funarg::ir {

inline bool isLoop(const Stmt& stmt) { return stmt.as<Loop>() || stmt.as<For>(); }

inline bool isLocalFunction(const Stmt& stmt) {
  const auto* lambda = stmt.as<Lambda>();
  return lambda && lambda->syntax == LambdaSyntax::LocalFunction;
}

/// A record object, an array or a union: what `PrimOp::IdentityHash` takes.
inline bool hasIdentityHash(const TypeTable& types, TypeId type) {
  if (const auto* record = types.as<RecordType>(type)) return record->form != RecordForm::Value;
  if (const auto* variant = types.as<VariantType>(type)) return variant->form == VariantForm::Union;
  return types.as<ArrayType>(type) != nullptr;
}

} // namespace funarg::ir

// Kinds of statement and of type that no single node stands for.
#pragma once

#include "ir/nodes.h"

namespace funarg::ir {

inline bool isLoop(const Stmt& stmt) { return stmt.as<Loop>() || stmt.as<For>(); }

inline bool isLocalFunction(const Stmt& stmt) {
  const auto* lambda = stmt.as<Lambda>();
  return lambda && lambda->syntax == LambdaSyntax::LocalFunction;
}

inline bool isAddress(const TypeTable& types, TypeId type) { return types.as<AddressType>(type) != nullptr; }

/// Whether a `Cast` can make a value of `type` an `Object`, or it is one.
inline bool canBeObject(const TypeTable& types, TypeId type) {
  if (const auto* record = types.as<RecordType>(type)) return record->form == RecordForm::Object;
  return type == objectType || type == textType || types.as<ArrayType>(type);
}

/// Whether `derived` is `base`, or a record that extends it at any remove.
inline bool extends(const TypeTable& types, TypeId derived, TypeId base) {
  while (derived && derived != base) derived = types.as<RecordType>(derived) ? types.record(derived).base : TypeId{};
  return derived == base;
}

/// A record object, an array, a union or `Object`: what `PrimOp::IdentityHash` takes.
inline bool hasIdentityHash(const TypeTable& types, TypeId type) {
  if (const auto* record = types.as<RecordType>(type)) return record->form != RecordForm::Value;
  if (const auto* variant = types.as<VariantType>(type)) return variant->form == VariantForm::Union;
  return type == objectType || types.as<ArrayType>(type);
}

} // namespace funarg::ir

// What the verifier, the interpreter and the passes ask about `Suspend`, `Resume` and `CopyStart`.
#pragma once

#include "ir/module.h"

#include <set>

namespace funarg::ir {

/// The point that may last. See ir/nodes.h.
inline constexpr int32_t startPoint = 0;

inline bool isSuspension(const Stmt& stmt) { return stmt.as<Suspend>() || stmt.as<Resume>() || stmt.as<CopyStart>(); }

inline bool isStart(const Stmt& stmt) { return stmt.as<Suspend>() && stmt.as<Suspend>()->point == startPoint; }

/// The `Suspend` statements of a block, in order, without those of the lambdas within it.
std::vector<const Stmt*> suspendsOf(const Block& block);
/// Likewise for one statement, which may be the `Suspend` itself.
std::vector<const Stmt*> suspendsOf(const Stmt& stmt);

/// The types of holder whose start lasts.
std::set<TypeId> findLastingStarts(const Module& module);

} // namespace funarg::ir

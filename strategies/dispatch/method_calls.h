// The code that calls a method directly, which `defunc` and `guard` share.
#pragma once

#include "ir/builder.h"
#include "strategies/analysis/flow.h"
#include "strategies/decisions.h"

#include <span>

namespace funarg::strategies {

/// The direct call of `method` that stands for `call`. It appends the cast of the receiver, if one is needed.
ir::Call callMethod(ir::Builder& builder, const ir::Invoke& call, ir::FuncId method);

/// Appends the test of whether the receiver's class leads to one of `targets`.
ir::VarId testForTargets(ir::Builder& builder, const ir::Invoke& call, std::span<const MethodTarget> targets);

/// The names of the classes that lead to `targets`, each once.
Names namesOf(const ir::Module& module, std::span<const MethodTarget> targets);

} // namespace funarg::strategies

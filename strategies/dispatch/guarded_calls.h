// An indirect call that first tests for some of its targets, in the order given, and calls those directly.
#pragma once

#include "ir/builder.h"
#include "strategies/analysis/flow.h"

#include <span>

namespace funarg::strategies {

/// One such test, with what runs if it fails.
ir::IfBound callIfBound(const ir::Apply& call, ir::FuncId code, ir::Block otherwise, ir::Builder& builder);

ir::Op guardCall(const ir::Apply& call, ir::TypeId result, std::span<const ir::FuncId> targets, ir::Builder& builder);
ir::Op guardCall(const ir::Invoke& call, ir::TypeId result, std::span<const MethodTarget> targets,
                 ir::Builder& builder);

} // namespace funarg::strategies

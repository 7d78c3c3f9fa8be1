// Runs a pipeline over a module.
#pragma once

#include "strategies/registry.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::strategies {

using PassObserver = llvm::function_ref<void(const Pass&, const ir::Module&)>;

/// Checks the stack placements that `module` came with, then runs each pass and verifies what it leaves. An error
/// names the pass at fault. The state-machine pass runs straight after the conversion if the module needs it, and
/// the counting pass last if the setting asks for it. On success the module is fit for the code generator.
llvm::Expected<Journal> runPipeline(const Pipeline& pipeline, ir::Module& module, PassObserver afterPass = nullptr);

} // namespace funarg::strategies

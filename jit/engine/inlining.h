// Keeps LLVM's inliner from making functions so large that its other passes take quadratic time.
#pragma once

#include <llvm/IR/PassManager.h>

namespace funarg::jit::engine {

/// Makes the pipelines that use `analyses` inline as LLVM would, within bounds that only large programs reach.
void limitInlining(llvm::ModuleAnalysisManager& analyses);

} // namespace funarg::jit::engine

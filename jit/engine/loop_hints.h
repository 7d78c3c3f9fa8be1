// Tells LLVM's vectoriser and unroller about the loops whose cost they would misjudge.
#pragma once

#include <llvm/IR/PassManager.h>

namespace funarg::jit::engine {

struct LoopHints : llvm::PassInfoMixin<LoopHints> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
};

} // namespace funarg::jit::engine

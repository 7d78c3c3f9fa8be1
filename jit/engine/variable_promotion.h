// Moves a variable out of its stack object once inlining has left no use of its address but loads and stores.
//
//   before: v = new_variable(); store v+8, 1; x = load v+8; release v         after: x = 1
//
// An `alloca` from the start would not do: LLVM may cut one up and still leave pieces in memory, where the collector
// would not find them.
#pragma once

#include <llvm/IR/PassManager.h>

namespace funarg::jit::engine {

struct VariablePromotion : llvm::PassInfoMixin<VariablePromotion> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
};

} // namespace funarg::jit::engine

#include "jit/lowering/lowering.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::lowering {

void lower(llvm::Module& module, const runtime::Metadata& metadata, bool optimizes,
           llvm::ModuleAnalysisManager& analyses) {
  // A function was weak only to hide it from the optimiser.
  for (llvm::Function& function : module)
    if (function.hasWeakLinkage()) function.setLinkage(llvm::GlobalValue::InternalLinkage);
  markLeafCalls(module);
  lowerCallingConvention(module, expandHeapOperations(module, metadata, optimizes));
  insertSafepoints(module, analyses);
}

} // namespace funarg::jit::lowering

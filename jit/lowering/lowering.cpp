#include "jit/lowering/lowering.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::lowering {

void lower(llvm::Module& module, const runtime::Metadata& metadata, bool optimizes,
           llvm::ModuleAnalysisManager& analyses) {
  markLeafCalls(module, metadata);
  linkUnits(module);
  lowerCallingConvention(module, expandHeapOperations(module, metadata, optimizes));
  insertSafepoints(module, analyses);
}

} // namespace funarg::jit::lowering

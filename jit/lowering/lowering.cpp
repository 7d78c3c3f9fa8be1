#include "jit/lowering/lowering.h"

namespace funarg::jit::lowering {

void lower(llvm::Module& module, const runtime::Metadata& metadata, bool mergeHeapChecks,
           llvm::ModuleAnalysisManager& analyses) {
  markLeafCalls(module);
  lowerCallingConvention(module, expandHeapOperations(module, metadata, mergeHeapChecks));
  insertSafepoints(module, analyses);
}

} // namespace funarg::jit::lowering

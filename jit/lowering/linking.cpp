// Each unit calls the functions of others through declarations, about which LLVM knows nothing. By now it has optimised
// them all, and the calls can go to the functions themselves.
#include "jit/codegen/markers.h"
#include "jit/lowering/lowering.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::lowering {

void linkUnits(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.hasFnAttribute(codegen::importAttribute)) {
      function.replaceAllUsesWith(
          module.getFunction(function.getFnAttribute(codegen::importAttribute).getValueAsString()));
      function.eraseFromParent();
    } else if (!function.isDeclaration() && function.getName() != runtime::startSymbol) {
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
  }
  for (llvm::GlobalVariable& global : module.globals())
    if (global.hasWeakLinkage()) global.setLinkage(llvm::GlobalValue::InternalLinkage);
}

} // namespace funarg::jit::lowering

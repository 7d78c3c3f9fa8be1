#include "ir/verifier.h"

#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "ir/verifier/checker.h"

namespace funarg::ir {

llvm::Error verify(const Module& module) { return verifier::Verifier(module).run(); }

const Stmt* findUnconverted(const Module& module) {
  const Stmt* found = nullptr;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      const auto* prim = stmt.as<Prim>();
      const bool isUnconverted = stmt.as<Lambda>() || stmt.as<FunctionRef>() || (prim && inspectsFunction(prim->op));
      if (isUnconverted && !found) found = &stmt;
    });
  return found;
}

} // namespace funarg::ir

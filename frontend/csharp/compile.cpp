// The C# front end's pipeline.
#include "frontend/frontend.h"

namespace funarg::frontend {

llvm::Expected<ir::Module> compileCSharp(const ir::SourceFile& /*file*/) {
  return llvm::make_error<ir::Diagnostic>(ir::SourceLoc{1, 1}, "C# is not supported");
}

} // namespace funarg::frontend

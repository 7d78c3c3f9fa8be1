// The `.lam` front end, from text to verified IR.
#include "frontend/frontend.h"
#include "frontend/lam/checker.h"
#include "frontend/lam/lowering.h"
#include "frontend/lam/parser.h"
#include "ir/verifier.h"

namespace funarg::frontend {

llvm::Expected<ir::Module> compileLam(const ir::SourceFile& file) {
  lam::Program program;
  lam::Types types;
  lam::ProgramLowering lowering(program);
  llvm::Expected<bool> compiled = catchErrors([&] {
    lam::Parser::parse(file.text, program);
    lam::ProgramChecker::check(program, types);
    lowering.run();
    return true;
  });
  if (!compiled) return compiled.takeError();
  // Types are not all that an edited dump can get wrong.
  if (llvm::Error fault = ir::verify(lowering.module)) return fault;
  lowering.applySites();
  return std::move(lowering.module);
}

} // namespace funarg::frontend

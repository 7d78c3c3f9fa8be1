// The `.lam` front end, from text to verified IR.
#include "frontend/frontend.h"
#include "frontend/lam/checker.h"
#include "frontend/lam/lowering.h"
#include "frontend/lam/parser.h"
#include "ir/verifier.h"

namespace funarg::frontend {

llvm::Expected<std::vector<Import>> importsOfLam(const ir::SourceFile& file) {
  return catchErrors([&] {
    Scanner start(file.text);
    start.skipTrivia();
    lam::Program program;
    if (start.rest().starts_with("import")) lam::Parser::parseImports(file.text, program);
    std::vector<Import> imports;
    for (const auto& [path, where] : program.imports) imports.push_back({path, where});
    return imports;
  });
}

llvm::Expected<ir::Module> compileLam(const ir::Sources& sources) {
  lam::Program program;
  lam::Types types;
  lam::ProgramLowering lowering(program);
  llvm::Expected<bool> compiled = catchErrors([&] {
    for (const auto [file, firstLine] : llvm::zip_equal(sources.files(), sources.firstLines())) {
      lam::Parser::parse(file.text, firstLine, program);
      if (program.isLowered && sources.files().size() > 1) fail({firstLine, 1}, "a lowered program cannot be imported");
    }
    try {
      lam::ProgramChecker::check(program, types);
    } catch (const lam::Duplicate& duplicate) {
      fail(duplicate.second, lam::quoted(duplicate.name) + " is declared twice; the first is on " +
                                 sources.describeLine(duplicate.first));
    }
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

// `funarg check`: compiles files as far as the IR, and reports the errors of all of them.
#include "strategies/memory/stack.h"
#include "tools/funarg/commands.h"
#include "tools/lab/program.h"

namespace funarg::tools {

using namespace lab;

namespace {

llvm::Error checkFile(const std::string& path, const CommandOptions& options) {
  auto program = loadModule(path, options);
  if (!program) return program.takeError();
  return failIn(program->source, ExitStatus::BadInput, strategies::checkStackPlacements(program->module));
}

} // namespace

llvm::Error check(const CommandOptions& options) {
  llvm::Error errors = llvm::Error::success();
  for (const std::string& path : options.files) errors = llvm::joinErrors(std::move(errors), checkFile(path, options));
  return errors;
}

} // namespace funarg::tools

// `funarg check`: compiles files as far as the IR, and reports the errors of all of them.
#include "strategies/memory/stack.h"
#include "tools/funarg/commands.h"
#include "tools/funarg/output.h"
#include "tools/lab/program.h"
#include "tools/lab/report/json_errors.h"
#include "tools/lab/report/units.h"

namespace funarg::tools {

using namespace lab;

namespace {

llvm::Error checkProgram(llvm::ArrayRef<std::string> paths, const CommandOptions& options) {
  auto input = readInput(paths, options);
  if (!input) return input.takeError();
  auto program = compileModule(std::move(*input));
  if (!program) return program.takeError();
  return failIn(program->source, ExitStatus::BadInput, strategies::checkStackPlacements(program->module));
}

llvm::Error checkAll(const CommandOptions& options) {
  llvm::Error errors = llvm::Error::success();
  for (const std::string& path : options.files)
    errors = llvm::joinErrors(std::move(errors), checkProgram(path, options));
  if (!errors || !arePartsOfOneProgram(options.files, options)) return errors;
  // Files that do not compile apart may need each other.
  llvm::consumeError(std::move(errors));
  return checkProgram(options.files, options);
}

} // namespace

llvm::Error check(const CommandOptions& options) {
  llvm::Error errors = checkAll(options);
  if (options.format != Format::Json) return errors;
  const size_t count = writeErrorsAsJson(standardOutput(), std::move(errors));
  return count == 0 ? llvm::Error::success() : fail(ExitStatus::BadInput, "found " + formatCount(count, "error"));
}

} // namespace funarg::tools

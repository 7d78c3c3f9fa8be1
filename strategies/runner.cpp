#include "strategies/runner.h"

#include "ir/source.h"
#include "ir/verifier.h"
#include "strategies/stack.h"

namespace funarg::strategies {
namespace {

std::string describeUnconverted(const ir::Stmt& stmt) {
  if (stmt.as<ir::Lambda>()) return "lambda";
  return stmt.as<ir::FunctionRef>() ? "method group" : "comparison of functions";
}

/// Checks the IR, and the promise of the pass's stage.
llvm::Error checkResult(const Pass& pass, const ir::Module& module) {
  const std::string culprit = "pass `" + pass.name + "` ";
  llvm::Error fault = llvm::handleErrors(ir::verify(module), [&](const ir::Diagnostic& diagnostic) {
    return llvm::make_error<ir::Diagnostic>(diagnostic.where, culprit + "left invalid IR: " + diagnostic.text);
  });
  if (fault || pass.stage == Stage::BeforeConversion) return fault;
  if (const ir::Stmt* stmt = ir::findUnconverted(module))
    return llvm::make_error<ir::Diagnostic>(stmt->where,
                                            culprit + "left this " + describeUnconverted(*stmt) + " unconverted");
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Journal> runPipeline(const Pipeline& pipeline, ir::Module& module, PassObserver afterPass) {
  if (llvm::Error error = checkStackPlacements(module)) return error;
  if (const ir::Stmt* stmt = pipeline.passes.empty() ? ir::findUnconverted(module) : nullptr)
    return llvm::make_error<ir::Diagnostic>(stmt->where, "this " + describeUnconverted(*stmt) +
                                                             " needs a conversion such as `flat`, but `" +
                                                             pipeline.name + "` runs no pass");

  Journal journal;
  for (const Pass& pass : pipeline.passes) {
    journal.currentPass = pass.name;
    pass.run(module, journal);
    if (llvm::Error error = checkResult(pass, module)) return error;
    if (afterPass) afterPass(pass, module);
  }
  return journal;
}

} // namespace funarg::strategies

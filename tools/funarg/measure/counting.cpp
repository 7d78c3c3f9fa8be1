// Takes the counts, and checks them against the timed code.
#include "tools/funarg/measure/counting.h"

#include "ir/traverse.h"

namespace funarg::tools {
namespace {

bool usesPrimitive(const ir::Module& module, ir::PrimOp wanted) {
  bool found = false;
  for (const ir::Function& function : module.functions)
    ir::walk(function.body, [&](const ir::Stmt& stmt) {
      const auto* primitive = std::get_if<ir::Prim>(&stmt.op);
      found |= primitive && primitive->op == wanted;
    });
  return found;
}

} // namespace

bool readsMemoryCounter(const ir::Module& module) {
  return usesPrimitive(module, ir::PrimOp::AllocatedBytes) || usesPrimitive(module, ir::PrimOp::LiveBytes);
}

llvm::Error countAllocations(const Program& program, const Lowered& lowered, jit::CompileOptions compileOptions,
                             const jit::RunOptions& runOptions, uint64_t timedBytes, Result& result) {
  compileOptions.instrumented = true;
  compileOptions.announceSymbols = false;
  auto native = compileNative(program, lowered, compileOptions);
  if (!native) return native.takeError();
  jit::RunResult run = native->run(runOptions);
  if (run.outcome.failure) {
    run.outcome.failure->message += " (while counting allocations)";
    result.setOutcome(run.outcome);
    return llvm::Error::success();
  }
  result.profile = std::move(run.profile);
  result.peakLiveBytes = run.peakLiveBytes;

  const uint64_t countedBytes = result.profile.allAllocations().bytes;
  if (countedBytes == timedBytes) return llvm::Error::success();
  return fail(ExitStatus::CheckFailed, "under '" + result.strategy + "' the timed code allocated " +
                                           llvm::Twine(timedBytes) + " bytes, but the instrumented code counted " +
                                           llvm::Twine(countedBytes) + "; this is a bug in funarg");
}

} // namespace funarg::tools

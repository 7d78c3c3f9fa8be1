#include "tools/lab/listing.h"

#include "strategies/control/state_machines.h"
#include "strategies/counting/counting.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

llvm::Error checkStage(const std::string& after, const strategies::Pipeline& pipeline) {
  std::vector<std::string> stages{"frontend"};
  for (const auto& pass : pipeline.passes) stages.push_back(pass.name);
  if (pipeline.setting.memory == strategies::Memory::Counted) stages.emplace_back(strategies::countingPassName);
  if (after == "all" || after == strategies::stateMachinePassName || llvm::is_contained(stages, after))
    return llvm::Error::success();
  return fail(ExitStatus::Usage, "--after: '" + pipeline.name + "' has no pass '" + after + "'; choose from " +
                                     llvm::join(stages, ", ") + " or all");
}

/// For a pass that runs more than once, the IR after its last run.
llvm::Expected<std::string> listIr(const Program& program, const strategies::Pipeline& pipeline,
                                   const std::optional<std::string>& after, ir::Detail detail) {
  if (after == "frontend") return ir::print(program.module, detail);
  std::string text;
  auto record = [&](const std::string& stage, const ir::Module& module) {
    if (after == "all")
      text += (text.empty() ? "" : "\n") + ("// ==== after " + stage + " ====\n") + ir::print(module, detail);
    else if (after == stage)
      text = ir::print(module, detail);
  };
  record("frontend", program.module);
  auto lowered =
      applyPasses(program, pipeline, [&](const auto& pass, const auto& module) { record(pass.name, module); });
  if (!lowered) return lowered.takeError();
  if (after && text.empty()) return fail(ExitStatus::Usage, "--after: the program needs no state machine");
  return after ? text : ir::print(lowered->module, detail);
}

llvm::Expected<std::string> listCode(const Program& program, const strategies::Pipeline& pipeline,
                                     const Options& options, Emit emit) {
  auto lowered = applyPasses(program, pipeline);
  if (!lowered) return lowered.takeError();
  const jit::Listing listing = emit == Emit::Llvm       ? jit::Listing::Llvm
                               : emit == Emit::Assembly ? jit::Listing::Assembly
                                                        : jit::Listing::OptimizedLlvm;
  return listNative(program, *lowered, compileOptions(options, program), listing);
}

} // namespace

llvm::Expected<std::string> list(const Program& program, const strategies::Pipeline& pipeline, const Options& options,
                                 Emit emit, const std::optional<std::string>& after, ir::Detail detail) {
  if (llvm::Error error = checkStage(after.value_or("all"), pipeline)) return error;
  return emit == Emit::Ir ? listIr(program, pipeline, after, detail) : listCode(program, pipeline, options, emit);
}

} // namespace funarg::lab

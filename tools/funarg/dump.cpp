// `funarg dump`: prints a program as IR after any pass, as LLVM IR, or as assembly.
#include "ir/printer.h"
#include "tools/funarg/commands.h"
#include "tools/funarg/driver.h"
#include "tools/funarg/output.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::tools {
namespace {

llvm::Error checkStage(const std::string& after, const strategies::Pipeline& pipeline) {
  std::vector<std::string> stages{"frontend"};
  for (const auto& pass : pipeline.passes) stages.push_back(pass.name);
  if (after == "all" || llvm::is_contained(stages, after)) return llvm::Error::success();
  return fail(ExitStatus::Usage, "--after: '" + pipeline.name + "' has no pass '" + after + "'; choose from " +
                                     llvm::join(stages, ", ") + " or all");
}

/// For a pass that runs more than once, the IR after its last run.
llvm::Expected<std::string> listIr(const Program& program, const strategies::Pipeline& pipeline,
                                   const std::optional<std::string>& after) {
  if (after == "frontend") return ir::print(program.module);
  std::string text;
  auto record = [&](const std::string& stage, const ir::Module& module) {
    if (after == "all")
      text += (text.empty() ? "" : "\n") + ("// ==== after " + stage + " ====\n") + ir::print(module);
    else if (after == stage)
      text = ir::print(module);
  };
  record("frontend", program.module);
  auto lowered = lower(program, pipeline, [&](const auto& pass, const auto& module) { record(pass.name, module); });
  if (!lowered) return lowered.takeError();
  return after ? text : ir::print(lowered->module);
}

llvm::Expected<std::string> listNative(const Program& program, const strategies::Pipeline& pipeline,
                                       const Options& options) {
  auto lowered = lower(program, pipeline);
  if (!lowered) return lowered.takeError();
  const jit::Listing listing = options.emit == Emit::Llvm       ? jit::Listing::Llvm
                               : options.emit == Emit::Assembly ? jit::Listing::Assembly
                                                                : jit::Listing::OptimizedLlvm;
  auto text = jit::list(lowered->module, compileOptions(options, program), listing);
  if (!text) return failIn(program.source, ExitStatus::BadInput, text.takeError());
  return text;
}

} // namespace

llvm::Error dump(const Options& options) {
  auto job = loadJob(options);
  if (!job) return job.takeError();
  const auto& [program, pipeline] = *job;
  if (llvm::Error error = checkStage(options.after.value_or("all"), pipeline)) return error;

  auto text =
      options.emit == Emit::Ir ? listIr(program, pipeline, options.after) : listNative(program, pipeline, options);
  if (!text) return text.takeError();
  return emit(options, [&](llvm::raw_ostream& out) { out << *text; });
}

} // namespace funarg::tools

// Joins the front ends, the strategies and the JIT.
#include "tools/lab/program.h"

#include "frontend/frontend.h"
#include "ir/verifier.h"
#include "strategies/dispatch/pruning.h"

namespace funarg::lab {

llvm::Expected<Program> compileModule(Input input) {
  if (input.obstacle) return llvm::make_error<CommandError>(*input.obstacle);
  const Stopwatch stopwatch;
  auto module = input.language == Language::CSharp ? frontend::compileCSharp(input.sources, input.settings)
                                                   : frontend::compileLam(input.sources);
  if (!module) return failIn(input.sources, ExitStatus::BadInput, module.takeError());
  if (llvm::Error error = ir::verify(*module)) return failIn(input.sources, ExitStatus::BadInput, std::move(error));
  module->firstLines = input.sources.firstLines();
  return Program{std::move(input.sources), input.language, std::move(*module), stopwatch.elapsed(), input.settings};
}

llvm::Expected<Program> compileProgram(Input input) {
  auto program = compileModule(std::move(input));
  if (!program || program->module.entry) return program;
  const std::string remedy =
      program->language == Language::CSharp ? "top-level statements or a static `Main` method" : "`fn main() { ... }`";
  const ir::SourceLoc where = program->source.needsFileNames() ? ir::SourceLoc{} : ir::SourceLoc{1, 1};
  return llvm::make_error<CommandError>(ExitStatus::BadInput, "the program has no entry point: add " + remedy,
                                        program->source, where);
}

llvm::Expected<Lowered> applyPasses(const Program& program, const strategies::Pipeline& pipeline,
                                    strategies::PassObserver afterPass) {
  ir::Module module = program.module;
  const Stopwatch stopwatch;
  auto journal = strategies::runPipeline(pipeline, module, afterPass);
  if (!journal) return failIn(program.source, ExitStatus::BadInput, journal.takeError());
  return Lowered{std::move(module), std::move(*journal), stopwatch.elapsed()};
}

jit::CompileOptions compileOptions(const Options& options, const Program& program) {
  return {.optLevel = options.optLevel,
          .layout = options.layout.value_or(program.module.defaultLayout),
          .announceSymbols = options.announceSymbols};
}

jit::RunOptions runOptions(const Options& options) {
  return {.invocation = options.invocation, .nurseryBytes = options.nurseryBytes, .stress = options.stress};
}

std::chrono::nanoseconds timeoutOf(const Options& options) {
  return std::chrono::ceil<std::chrono::nanoseconds>(std::chrono::duration<double>(options.timeoutSeconds));
}

namespace {

ir::Module withoutDeadCode(ir::Module module) {
  strategies::emptyDeadFunctions(module);
  return module;
}

} // namespace

llvm::Expected<std::string> listNative(const Program& program, const Lowered& lowered,
                                       const jit::CompileOptions& options, jit::Listing listing) {
  auto text = jit::list(withoutDeadCode(lowered.module), options, listing);
  if (!text) return failIn(program.source, ExitStatus::BadInput, text.takeError());
  return text;
}

llvm::Expected<jit::Program> compileNative(const Program& program, const Lowered& lowered,
                                           const jit::CompileOptions& options) {
  auto native = jit::Program::compile(withoutDeadCode(lowered.module), options);
  if (!native) return failIn(program.source, ExitStatus::BadInput, native.takeError());
  return native;
}

llvm::Error checkOutcome(const ir::Sources& sources, const ir::Outcome& outcome) {
  if (const auto& failure = outcome.failure)
    return llvm::make_error<CommandError>(ExitStatus::ProgramFailed, failure->message, sources, failure->where);
  if (outcome.exitStatus == 0) return llvm::Error::success();
  return fail(ExitStatus::ProgramFailed, "the program exited with status " + llvm::Twine(outcome.exitStatus));
}

} // namespace funarg::lab

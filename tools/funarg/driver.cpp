// Joins the front ends, the strategies and the JIT.
#include "tools/funarg/driver.h"

#include "frontend/frontend.h"
#include "ir/verifier.h"
#include "tools/funarg/output.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::tools {
namespace {

llvm::Expected<strategies::Pipeline> orUsageError(llvm::Expected<strategies::Pipeline> pipeline) {
  if (!pipeline) return fail(ExitStatus::Usage, pipeline.takeError());
  return pipeline;
}

Language languageOf(llvm::StringRef path) {
  return path.ends_with_insensitive(".cs") ? Language::CSharp : Language::Lam;
}

llvm::Expected<strategies::Pipeline> choosePipeline(const strategies::Registry& registry, const Options& options) {
  if (!options.passLists.empty()) return parsePassList(registry, options.passLists.front());
  return findStrategy(registry, options.strategies.empty() ? "best" : options.strategies.front());
}

} // namespace

llvm::Expected<strategies::Registry> loadRegistry(const Options& options) {
  strategies::Registry registry;
  for (const std::string& plugin : options.plugins)
    if (llvm::Error error = registry.loadPlugin(plugin)) return fail(ExitStatus::BadInput, std::move(error));
  return registry;
}

llvm::Expected<strategies::Pipeline> findStrategy(const strategies::Registry& registry, llvm::StringRef name) {
  return orUsageError(registry.strategy(name));
}

llvm::Expected<strategies::Pipeline> parsePassList(const strategies::Registry& registry, llvm::StringRef list) {
  std::vector<std::string> names;
  for (const llvm::StringRef name : llvm::split(list, ',')) names.push_back(name.trim().str());
  return orUsageError(registry.pipeline(names));
}

llvm::Expected<Program> loadModule(const std::string& path, const Options& options) {
  auto source = ir::SourceFile::read(path);
  if (!source) return failIn({path == "-" ? "<stdin>" : path, ""}, ExitStatus::BadInput, source.takeError());

  const Language language = options.language.value_or(languageOf(path));
  const Stopwatch stopwatch;
  auto module = language == Language::CSharp ? frontend::compileCSharp(*source) : frontend::compileLam(*source);
  if (!module) return failIn(*source, ExitStatus::BadInput, module.takeError());
  if (llvm::Error error = ir::verify(*module)) return failIn(*source, ExitStatus::BadInput, std::move(error));
  return Program{std::move(*source), language, std::move(*module), stopwatch.elapsed()};
}

llvm::Expected<Program> loadProgram(const std::string& path, const Options& options) {
  auto program = loadModule(path, options);
  if (!program || program->module.entry) return program;
  const std::string remedy =
      program->language == Language::CSharp ? "top-level statements or a static `Main` method" : "`fn main() { ... }`";
  return llvm::make_error<CommandError>(ExitStatus::BadInput, "the program has no entry point: add " + remedy,
                                        program->source, ir::SourceLoc{1, 1});
}

llvm::Expected<Job> loadJob(const Options& options) {
  auto registry = loadRegistry(options);
  if (!registry) return registry.takeError();
  auto pipeline = choosePipeline(*registry, options);
  if (!pipeline) return pipeline.takeError();
  if (llvm::Error error = checkWritable(options.outputPath, options.files)) return error;
  auto program = loadProgram(options.files.front(), options);
  if (!program) return program.takeError();
  return Job{std::move(*program), std::move(*pipeline)};
}

llvm::Expected<Lowered> lower(const Program& program, const strategies::Pipeline& pipeline,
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

llvm::Expected<jit::Program> compileNative(const Program& program, const Lowered& lowered,
                                           const jit::CompileOptions& options) {
  auto native = jit::Program::compile(lowered.module, options);
  if (!native) return failIn(program.source, ExitStatus::BadInput, native.takeError());
  return native;
}

llvm::Error checkOutcome(const Program& program, const ir::Outcome& outcome) {
  if (const auto& failure = outcome.failure)
    return llvm::make_error<CommandError>(ExitStatus::ProgramFailed, failure->message, program.source, failure->where);
  if (outcome.exitStatus == 0) return llvm::Error::success();
  return fail(ExitStatus::ProgramFailed, "the program exited with status " + llvm::Twine(outcome.exitStatus));
}

} // namespace funarg::tools

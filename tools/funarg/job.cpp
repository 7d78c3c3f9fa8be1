#include "tools/funarg/job.h"

#include "tools/funarg/output.h"

namespace funarg::tools {

using namespace lab;

llvm::Expected<strategies::Registry> loadRegistry(const CommandOptions& options) {
  strategies::Registry registry;
  for (const std::string& plugin : options.plugins)
    if (llvm::Error error = registry.loadPlugin(plugin)) return fail(ExitStatus::BadInput, std::move(error));
  return registry;
}

llvm::Expected<Program> loadForCommand(llvm::ArrayRef<std::string> paths, const CommandOptions& options) {
  auto input = readInput(paths, options);
  if (!input) return input.takeError();
  auto program = compileProgram(*input);
  if (!program) return program;
  for (const std::string& output : {options.outputPath, options.statsJsonPath.value_or("-")})
    if (llvm::Error error = checkWritable(output, *input)) return error;
  return program;
}

llvm::Expected<strategies::Pipeline> loadPipeline(const CommandOptions& options) {
  auto registry = loadRegistry(options);
  if (!registry) return registry.takeError();
  return choosePipeline(*registry, options, languageOf(options.files.front(), options));
}

llvm::Expected<Job> loadJob(const CommandOptions& options) {
  auto pipeline = loadPipeline(options);
  if (!pipeline) return pipeline.takeError();
  auto program = loadForCommand(options.files, options);
  if (!program) return program.takeError();
  return Job{std::move(*program), std::move(*pipeline)};
}

} // namespace funarg::tools

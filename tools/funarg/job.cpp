#include "tools/funarg/job.h"

#include "tools/funarg/interruption.h"
#include "tools/funarg/output.h"
#include "tools/funarg/progress.h"

namespace funarg::tools {

using namespace lab;

namespace {

/// A sweep compiles once for all its values, so the last one stands for them.
std::vector<std::string> rehearsedArguments(const CommandOptions& options) {
  std::vector<std::string> arguments = options.invocation.args;
  if (!options.sweep.empty()) arguments.insert(arguments.begin(), std::to_string(options.sweep.back()));
  return arguments;
}

} // namespace

llvm::Expected<strategies::Registry> loadRegistry(const CommandOptions& options) {
  strategies::Registry registry;
  for (const std::string& plugin : options.plugins)
    if (llvm::Error error = registry.loadPlugin(plugin)) return fail(ExitStatus::BadInput, std::move(error));
  return registry;
}

llvm::Expected<Input> readForCommand(llvm::ArrayRef<std::string> paths, const CommandOptions& options) {
  auto input = readInput(paths, options);
  if (!input) return input;
  for (const std::string& output : {options.outputPath, options.statsJsonPath.value_or("-")})
    if (llvm::Error error = checkWritable(output, *input)) return error;
  return input;
}

llvm::Expected<Program> loadForCommand(llvm::ArrayRef<std::string> paths, const CommandOptions& options) {
  auto input = readForCommand(paths, options);
  if (!input) return input.takeError();
  return compileProgram(std::move(*input));
}

llvm::Expected<strategies::Pipeline> loadPipeline(const CommandOptions& options) {
  auto registry = loadRegistry(options);
  if (!registry) return registry.takeError();
  auto pipeline = choosePipeline(*registry, options, languageOf(options.files.front(), options));
  if (pipeline) pipeline->arguments = rehearsedArguments(options);
  return pipeline;
}

llvm::Expected<Lineup> loadLineup(const CommandOptions& options, std::vector<std::string> defaults) {
  auto registry = loadRegistry(options);
  if (!registry) return registry.takeError();
  Choice choice = options;
  if (choice.strategies.empty() && choice.passLists.empty()) choice.strategies = std::move(defaults);
  auto lineup = chooseLineup(*registry, choice);
  if (lineup)
    for (strategies::Pipeline& pipeline : lineup->pipelines) pipeline.arguments = rehearsedArguments(options);
  return lineup;
}

llvm::Expected<Job> loadJob(const CommandOptions& options) {
  auto pipeline = loadPipeline(options);
  if (!pipeline) return pipeline.takeError();
  auto program = loadForCommand(options.files, options);
  if (!program) return program.takeError();
  return Job{std::move(*program), std::move(*pipeline)};
}

llvm::Error withDotnet(const CommandOptions& options, Options measuring,
                       llvm::function_ref<llvm::Error(const DotnetSdk&, const Options&)> measure) {
  if (!options.measuresDotnet) return llvm::Error::success();
  const std::optional<DotnetSdk> sdk = DotnetSdk::find();
  if (!sdk) {
    clearProgress();
    llvm::errs() << "funarg: warning: there is no `dotnet` row, since no .NET SDK is on the PATH or in $DOTNET_ROOT\n";
    return llvm::Error::success();
  }
  const Uninterrupted untilCleanedUp;
  measuring.invocation.stop = Uninterrupted::stopToken();
  return measure(*sdk, measuring);
}

} // namespace funarg::tools

// Loads what a command line names.
#pragma once

#include "tools/funarg/command_options.h"

namespace funarg::tools {

/// What `run` and `dump` work on.
struct Job {
  lab::Program program;
  strategies::Pipeline pipeline;
};

/// The built-in passes and strategies, and those of each `--plugin`.
llvm::Expected<strategies::Registry> loadRegistry(const CommandOptions& options);
/// Loads a program that is to be run. Also refuses an `-o` or a `--stats-json` that cannot be written.
llvm::Expected<lab::Program> loadForCommand(llvm::ArrayRef<std::string> paths, const CommandOptions& options);
/// What `-s` or `-p` names.
llvm::Expected<strategies::Pipeline> loadPipeline(const CommandOptions& options);
/// The one program, and that pipeline.
llvm::Expected<Job> loadJob(const CommandOptions& options);

} // namespace funarg::tools

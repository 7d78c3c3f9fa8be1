// Loads what a command line names.
#pragma once

#include "tools/funarg/command_options.h"
#include "tools/lab/dotnet/dotnet.h"

namespace funarg::tools {

/// What `run` and `dump` work on.
struct Job {
  lab::Program program;
  strategies::Pipeline pipeline;
};

/// The built-in passes and strategies, and those of each `--plugin`.
llvm::Expected<strategies::Registry> loadRegistry(const CommandOptions& options);
/// Reads a program. Also refuses an `-o` or a `--stats-json` that cannot be written.
llvm::Expected<lab::Input> readForCommand(llvm::ArrayRef<std::string> paths, const CommandOptions& options);
/// Does that, and compiles a program that is to be run.
llvm::Expected<lab::Program> loadForCommand(llvm::ArrayRef<std::string> paths, const CommandOptions& options);
/// What `-s` or `-p` names.
llvm::Expected<strategies::Pipeline> loadPipeline(const CommandOptions& options);
/// All that `-s` and `-p` name, or else `defaults`, or else the usual strategies.
llvm::Expected<lab::Lineup> loadLineup(const CommandOptions& options, std::vector<std::string> defaults = {});
/// The one program, and that pipeline.
llvm::Expected<Job> loadJob(const CommandOptions& options);

/// Calls `measure` if `--dotnet` asks for it and .NET is installed, and warns if it is not. Ctrl-C stops what it
/// starts.
llvm::Error withDotnet(const CommandOptions& options, lab::Options measuring,
                       llvm::function_ref<llvm::Error(const lab::DotnetSdk&, const lab::Options&)> measure);

} // namespace funarg::tools

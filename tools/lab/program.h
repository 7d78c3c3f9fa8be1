// The steps from a program's text to native code. Every error is a `CommandError`.
#pragma once

#include "strategies/runner.h"
#include "tools/lab/errors.h"
#include "tools/lab/load/input.h"

namespace funarg::lab {

/// Source files and what their front end made of them.
struct Program {
  ir::Sources source;
  Language language;
  ir::Module module;
  std::chrono::nanoseconds frontendTime;
  frontend::csharp::Settings settings;
};

/// A program after one pipeline.
struct Lowered {
  ir::Module module;
  strategies::Journal journal;
  std::chrono::nanoseconds passTime;
};

class Stopwatch {
public:
  std::chrono::nanoseconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Compiles and verifies a program, which need not have an entry point.
llvm::Expected<Program> compileModule(Input input);
/// The same for a program that is to be run.
llvm::Expected<Program> compileProgram(Input input);

llvm::Expected<Lowered> applyPasses(const Program& program, const strategies::Pipeline& pipeline,
                                    strategies::PassObserver afterPass = nullptr);

/// For code that is not instrumented.
jit::CompileOptions compileOptions(const Options& options, const Program& program);
/// For a run whose output is discarded.
jit::RunOptions runOptions(const Options& options);
/// `--timeout`, as a run takes it.
std::chrono::nanoseconds timeoutOf(const Options& options);

llvm::Expected<std::string> listNative(const Program& program, const Lowered& lowered,
                                       const jit::CompileOptions& options, jit::Listing listing);
llvm::Expected<jit::Program> compileNative(const Program& program, const Lowered& lowered,
                                           const jit::CompileOptions& options);

/// Fails with status 3 if the program stopped with an error, or gave an exit status of its own other than 0.
llvm::Error checkOutcome(const ir::Sources& sources, const ir::Outcome& outcome);

} // namespace funarg::lab

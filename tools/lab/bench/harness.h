// The arguments and the answers of the program that `frontend::addBenchmarkHarness` makes.
#pragma once

#include "tools/lab/bench/benchmarks.h"

namespace funarg::lab {

/// What a run should measure.
struct Batches {
  uint64_t calls = 1;                   ///< It is doubled until a batch takes `batchTime`.
  std::chrono::nanoseconds batchTime{}; ///< At least one batch comes before those that are measured.
  std::chrono::nanoseconds warmTime{};
  unsigned count = 1;
};

struct Batch {
  double nanosecondsPerOperation = 0;
  double bytesPerOperation = 0;
  double wholeNanosecondsPerCall = 0; ///< With the set-up of each call.
};

/// From a run with no arguments.
std::vector<BenchmarkCase> readCases(llvm::StringRef output);
std::vector<std::string> argumentsFor(const BenchmarkCase& benchmark, Batches batches);
std::vector<Batch> readBatches(const BenchmarkCase& benchmark, llvm::StringRef output);

} // namespace funarg::lab

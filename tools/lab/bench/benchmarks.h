// Runs BenchmarkDotNet classes, and reports what one operation of each benchmark costs.
#pragma once

#include "tools/lab/dotnet/dotnet.h"
#include "tools/lab/report/outline.h"

namespace funarg::lab {

/// One `[Benchmark]` method with one value for each parameter.
struct BenchmarkCase {
  size_t index = 0; ///< As the harness counts them.
  std::string className, method, category;
  bool isBaseline = false;
  uint64_t operationsPerCall = 1;
  std::vector<std::pair<std::string, std::string>> parameters;
};

/// One case under one strategy, or on .NET.
struct BenchmarkResult {
  BenchmarkCase benchmark;
  std::string strategy;
  std::optional<ir::Failure> failure; ///< If there is one, the figures mean nothing.
  double bytesPerOperation = 0;
  std::vector<double> samples; ///< Nanoseconds per operation.
  Estimate time;
  std::optional<Estimate> ratio; ///< To the baseline method, with the same parameters and strategy.
};

struct BenchmarkReport {
  Machine machine;
  Program program; ///< With the harness.
  ir::Layout layout;
  std::vector<BenchmarkCase> cases;
  std::vector<BenchmarkResult> results; ///< By strategy, and then by case.
  std::string dotnetVersion;
};

/// Measures the cases whose `Class.Method` fits one of `filters`, or all if there is none. A case that fails gets a
/// result that says so.
llvm::Expected<BenchmarkReport> runBenchmarks(Input input, llvm::ArrayRef<strategies::Pipeline> pipelines,
                                              llvm::ArrayRef<std::string> filters, const Options& options);
llvm::Error addDotnetResults(const DotnetSdk& sdk, const Options& options, BenchmarkReport& report);
/// Fails with status 3 for each result that failed.
llvm::Error checkResults(const BenchmarkReport& report);

Outline outline(const BenchmarkReport& report);
void writeJson(llvm::raw_ostream& out, const BenchmarkReport& report);
void writeCsv(llvm::raw_ostream& out, const BenchmarkReport& report);

} // namespace funarg::lab

#include "tools/lab/bench/harness.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

using Fields = llvm::SmallVector<llvm::StringRef>;

/// The benchmarks' own output lies between the answers.
std::vector<Fields> answersIn(llvm::StringRef output, size_t fewestFields) {
  std::vector<Fields> answers;
  for (llvm::StringRef line : llvm::split(output, '\n')) {
    if (!line.consume_front("\x01") || !line.consume_back("\t") || line.count('\t') + 1 < fewestFields) continue;
    line.split(answers.emplace_back(), '\t');
  }
  return answers;
}

double numberIn(llvm::StringRef field) {
  double value = 0;
  llvm::to_float(field, value);
  return value;
}

} // namespace

std::vector<BenchmarkCase> readCases(llvm::StringRef output) {
  constexpr size_t fixedFields = 5;
  std::vector<BenchmarkCase> cases;
  for (const Fields& fields : answersIn(output, fixedFields)) {
    BenchmarkCase benchmark{cases.size(),        fields[0].str(),
                            fields[1].str(),     fields[2].str(),
                            fields[3] == "True", static_cast<uint64_t>(std::max(1.0, numberIn(fields[4])))};
    for (size_t next = fixedFields; next + 1 < fields.size(); next += 2)
      benchmark.parameters.emplace_back(fields[next], fields[next + 1]);
    cases.push_back(std::move(benchmark));
  }
  return cases;
}

std::vector<std::string> argumentsFor(const BenchmarkCase& benchmark, Batches batches) {
  return {std::to_string(benchmark.index), std::to_string(batches.calls), std::to_string(batches.batchTime.count()),
          std::to_string(batches.warmTime.count()), std::to_string(batches.count)};
}

std::vector<Batch> readBatches(const BenchmarkCase& benchmark, llvm::StringRef output) {
  std::vector<Batch> batches;
  for (const Fields& fields : answersIn(output, /*fewestFields=*/4)) {
    const double calls = numberIn(fields[0]), operations = calls * static_cast<double>(benchmark.operationsPerCall);
    batches.push_back({std::max(1.0, numberIn(fields[1])) / operations, numberIn(fields[2]) / operations,
                       numberIn(fields[3]) / calls});
  }
  return batches;
}

} // namespace funarg::lab

// Writes a report as CSV, with one row for each program and strategy. A figure that was not measured is left empty.
#include "tools/lab/report/formats.h"
#include "tools/lab/report/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <cmath>

namespace funarg::lab {
namespace {

/// The name and the text of each column.
using Record = std::vector<std::pair<std::string, std::string>>;

Record recordOf(const Comparison& comparison, const Result& result) {
  Record record{
      {"file", csvField(comparison.source.name())},         {"args", csvField(llvm::join(comparison.args, " "))},
      {"opt_level", std::to_string(comparison.optLevel)},   {"layout", nameOf(comparison.layout)},
      {"baseline", csvField(comparison.baseline)},          {"strategy", csvField(result.strategy)},
      {"passes", csvField(llvm::join(result.passes, " "))}, {"status", nameOf(result.status)}};
  auto count = [&](const std::string& name, uint64_t value) {
    record.emplace_back(name, result.isOk() ? std::to_string(value) : "");
  };
  auto ratio = [&](const std::string& name, double Estimate::* bound) {
    record.emplace_back(name, result.ratio ? llvm::formatv("{0:f6}", *result.ratio.*bound).str() : "");
  };
  count("time_ns", std::llround(result.time.median));
  count("time_low_ns", std::llround(result.time.low));
  count("time_high_ns", std::llround(result.time.high));
  count("samples", result.samples.size());
  ratio("ratio", &Estimate::median);
  ratio("ratio_low", &Estimate::low);
  ratio("ratio_high", &Estimate::high);
  for (const ir::ObjectKind kind : ir::objectKinds) {
    count(std::string(ir::nameOf(kind)) + "_objects", result.profile.allocations(kind).objects);
    count(std::string(ir::nameOf(kind)) + "_bytes", result.profile.allocations(kind).bytes);
  }
  count("indirect_calls", result.profile.indirectCallCount());
  count("minor_collections", result.collector.minorCollections);
  count("major_collections", result.collector.majorCollections);
  count("gc_ns", std::llround(result.collector.nanoseconds));
  count("promoted_bytes", result.collector.promotedBytes);
  count("peak_live_bytes", result.peakLiveBytes);
  count("code_bytes", result.codeBytes);
  count("compile_ns", result.compileTime().count());
  count("all_bytes", result.profile.allAllocations().bytes);
  const ir::ReferenceCounts& counts = result.profile.references;
  for (const auto& [name, value] : {std::pair("retains", counts.retains),
                                    {"releases", counts.releases},
                                    {"frees", counts.frees},
                                    {"leaked_bytes", counts.leakedBytes}})
    record.emplace_back(name, result.isOk() && result.isCounted() ? std::to_string(value) : "");
  record.insert(record.end(), {{"memory", nameOf(result.setting.memory)}, {"unit", nameOf(result.setting.unit)}});
  return record;
}

/// Only its time and all its bytes are known.
Record recordOf(const Comparison& comparison, const DotnetResult& dotnet) {
  Result result;
  result.strategy = dotnetRowName;
  result.setting = comparison.setting();
  result.status = dotnet.samples.empty() ? Status::Failed : Status::Ok;
  result.samples = dotnet.samples;
  result.time = dotnet.time;
  result.ratio = dotnet.ratio;
  Record record = recordOf(comparison, result);
  const auto column = [&](const char* name) { return std::ranges::find(record, name, &Record::value_type::first); };
  for (auto& unknown : llvm::make_range(column("closure_objects"), column("memory"))) unknown.second.clear();
  if (result.isOk()) column("all_bytes")->second = std::to_string(dotnet.allocatedBytes);
  return record;
}

} // namespace

void writeCsv(llvm::raw_ostream& out, const Report& report) {
  const Record columns = recordOf({}, Result{});
  out << llvm::join(llvm::make_first_range(columns), ",") << '\n';
  const auto write = [&](const Record& record) { out << llvm::join(llvm::make_second_range(record), ",") << '\n'; };
  for (const Comparison& comparison : report.comparisons) {
    for (const Result& result : comparison.results) write(recordOf(comparison, result));
    if (comparison.dotnet) write(recordOf(comparison, *comparison.dotnet));
  }
}

} // namespace funarg::lab

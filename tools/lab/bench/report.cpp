// Writes the results of `bench` as tables, JSON and CSV.
#include "tools/lab/bench/benchmarks.h"
#include "tools/lab/report/json_figures.h"
#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <cmath>

namespace funarg::lab {
namespace {

/// "N=16, name=a"
std::string parametersOf(const BenchmarkCase& benchmark) {
  return llvm::join(
      llvm::map_range(benchmark.parameters, [](const auto& each) { return each.first + "=" + each.second; }), ", ");
}

/// Whole bytes are given in full, since people look for 88 against 96.
std::string formatBytesPerOperation(double bytes) {
  const bool isWhole = bytes >= 100 || std::abs(bytes - std::round(bytes)) < 0.005;
  return (isWhole ? formatCount(std::llround(bytes)) : llvm::formatv("{0:f2}", bytes).str()) + " B";
}

std::vector<Cell> rowOf(const BenchmarkResult& result) {
  std::vector<Cell> row{{result.benchmark.method}, {result.strategy}};
  if (result.failure) {
    row.push_back({nameOf(statusOf(result.failure)), Tone::Bad});
    return row;
  }
  const bool hasInterval = result.samples.size() > 1;
  const double time = result.time.median;
  row.insert(row.end(), {{time < 99.95 ? llvm::formatv("{0:f2} ns", time).str() : formatTime(time)},
                         {hasInterval ? formatPercent(result.time.margin(), 1) : "-", Tone::Faint},
                         result.benchmark.isBaseline && result.ratio ? Cell{formatRatio(result.ratio->median)}
                                                                     : ratioCell(result.ratio, hasInterval),
                         {formatBytesPerOperation(result.bytesPerOperation)}});
  return row;
}

} // namespace

Outline outline(const BenchmarkReport& report) {
  llvm::MapVector<std::string, Table, std::map<std::string, unsigned>> tables;
  for (const BenchmarkResult& result : report.results) {
    const std::string parameters = parametersOf(result.benchmark);
    Table& table = tables[result.benchmark.className + (parameters.empty() ? "" : ", " + parameters)];
    table.header = {"benchmark", "strategy", "time", "±", "vs baseline", "allocated"};
    table.rows.push_back(rowOf(result));
  }
  Outline sections;
  for (const auto& [title, table] : tables) sections.push_back({title, {table}});
  sections.back().notes = {"Figures are for one operation, and include the call.", whoseFigures(report.layout)};
  if (!report.dotnetVersion.empty())
    sections.back().notes.push_back(
        "The dotnet rows are of .NET " + report.dotnetVersion +
        ", warmed up, with its default settings. Its JIT may keep some objects off the heap.");
  return sections;
}

void writeJson(llvm::raw_ostream& out, const BenchmarkReport& report) {
  llvm::json::OStream json(out, /*IndentSize=*/2);
  const auto writeResult = [&](const BenchmarkResult& result) {
    json.attribute("name", validUtf8(result.benchmark.method));
    json.attribute("class", validUtf8(result.benchmark.className));
    json.attributeObject("parameters", [&] {
      for (const auto& [name, value] : result.benchmark.parameters) json.attribute(validUtf8(name), validUtf8(value));
    });
    json.attribute("baseline", result.benchmark.isBaseline);
    json.attribute("strategy", validUtf8(result.strategy));
    json.attribute("status", nameOf(statusOf(result.failure)));
    if (result.failure)
      return json.attribute("error", llvm::json::Object{{"message", validUtf8(result.failure->message)}});
    json.attribute("bytes_per_op", result.bytesPerOperation);
    writeTime(json, result.time, result.samples, /*decimals=*/3);
    writeRatio(json, result.ratio);
  };
  json.object([&] {
    writeSchemaAndMachine(json, report.machine);
    json.attribute("file", validUtf8(report.program.source.name()));
    json.attribute("layout", nameOf(report.layout));
    if (!report.dotnetVersion.empty()) json.attribute("dotnet", report.dotnetVersion);
    json.attributeArray("benchmarks", [&] {
      for (const BenchmarkResult& result : report.results) json.object([&] { writeResult(result); });
    });
  });
  out << '\n';
}

void writeCsv(llvm::raw_ostream& out, const BenchmarkReport& report) {
  out << "class,name,parameters,strategy,status,bytes_per_op,time_ns,time_low_ns,time_high_ns,ratio\n";
  for (const BenchmarkResult& result : report.results) {
    for (const std::string& text :
         {result.benchmark.className, result.benchmark.method, parametersOf(result.benchmark), result.strategy})
      out << csvField(text) << ',';
    out << nameOf(statusOf(result.failure));
    for (const double figure : {result.bytesPerOperation, result.time.median, result.time.low, result.time.high})
      out << ',' << (result.failure ? "" : llvm::formatv("{0:f3}", figure).str());
    out << ',' << (result.ratio ? llvm::formatv("{0:f6}", result.ratio->median).str() : "") << '\n';
  }
}

} // namespace funarg::lab

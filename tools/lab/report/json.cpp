// Writes a report as JSON. A figure that was not measured is null.
#include "tools/lab/report/formats.h"

#include "tools/lab/report/json_figures.h"
#include "tools/lab/report/json_positions.h"
#include "tools/lab/report/text.h"

#include <llvm/Support/JSON.h>

#include <cmath>

namespace funarg::lab {
namespace {

class JsonWriter {
public:
  explicit JsonWriter(llvm::raw_ostream& out) : json_(out, /*IndentSize=*/2) {}

  void writeReport(const Report& report) {
    json_.object([&] {
      writeSchemaAndMachine(json_, report.machine);
      json_.attributeArray("programs", [&] {
        for (const Comparison& comparison : report.comparisons) json_.object([&] { writeComparison(comparison); });
      });
    });
  }

private:
  void writeComparison(const Comparison& comparison) {
    writeFileNames(json_, comparison.source);
    writeStrings("args", comparison.args);
    if (comparison.sweepValue) json_.attribute("sweep", *comparison.sweepValue);
    json_.attribute("opt_level", comparison.optLevel);
    json_.attribute("layout", nameOf(comparison.layout));
    json_.attribute("memory", nameOf(comparison.setting().memory));
    json_.attribute("unit", nameOf(comparison.setting().unit));
    if (!comparison.baseline.empty()) {
      json_.attribute("baseline", validUtf8(comparison.baseline));
      json_.attribute("outputs", nameOf(comparison.agreement));
      json_.attribute("nursery_bytes", comparison.nurseryBytes);
    }
    json_.attributeArray("results", [&] {
      for (const Result& result : comparison.results) json_.object([&] { writeResult(comparison.source, result); });
      if (comparison.dotnet) json_.object([&] { writeDotnet(*comparison.dotnet); });
    });
  }

  void writeDotnet(const DotnetResult& result) {
    json_.attribute("strategy", dotnetRowName);
    json_.attribute("version", result.version);
    json_.attribute("status", nameOf(result.samples.empty() ? Status::Failed : Status::Ok));
    if (result.samples.empty()) return;
    writeTime(json_, result.time, result.samples);
    writeRatio(json_, result.ratio);
    json_.attribute("allocated_bytes", result.allocatedBytes);
    json_.attribute("output", nameOf(result.agreement));
  }

  void writeResult(const ir::Sources& sources, const Result& result) {
    json_.attribute("strategy", validUtf8(result.strategy));
    writeStrings("passes", result.passes);
    json_.attribute("status", nameOf(result.status));
    if (const auto& failure = result.outcome.failure) {
      json_.attributeObject("error", [&] {
        json_.attribute("message", validUtf8(failure->message));
        writePosition(sources, failure->where);
      });
      return;
    }
    json_.attribute("exit_status", result.outcome.exitStatus);
    writeTimes(result);
    writeProfile(sources, result.profile);
    if (result.isCounted()) writeReferenceCounts(json_, result.profile.references);
    writeNativeCosts(result);
  }

  void writeTimes(const Result& result) {
    writeTime(json_, result.time, result.samples);
    json_.attribute("runs_per_sample", result.runsPerSample);
    writeRatio(json_, result.ratio);
    json_.attributeObject("compile_ns", [&] {
      json_.attribute("frontend", result.frontendTime.count());
      json_.attribute("passes", result.passTime.count());
      json_.attribute("llvm", result.llvmTime.count());
    });
  }

  void writeProfile(const ir::Sources& sources, const ir::Profile& profile) {
    json_.attributeObject("allocations", [&] {
      for (const ir::ObjectKind kind : ir::objectKinds)
        json_.attributeObject(ir::nameOf(kind), [&] { writeCount(profile.allocations(kind)); });
    });
    json_.attribute("indirect_calls", profile.indirectCallCount());
    json_.attributeArray("sites", [&] {
      for (const auto& site : profile.sites)
        json_.object([&] {
          writePosition(sources, site.first.where);
          json_.attribute("kind", ir::nameOf(site.first.kind));
          writeCount(site.second);
        });
    });
  }

  void writeNativeCosts(const Result& result) {
    auto native = [&](const char* key, uint64_t value) {
      json_.attribute(key, result.isInterpreted ? llvm::json::Value(nullptr) : llvm::json::Value(value));
    };
    native("code_bytes", result.codeBytes);
    json_.attributeObject("collections", [&] {
      native("minor", result.collector.minorCollections);
      native("major", result.collector.majorCollections);
    });
    native("gc_ns", std::llround(result.collector.nanoseconds));
    native("promoted_bytes", result.collector.promotedBytes);
    native("peak_live_bytes", result.peakLiveBytes);
    native("page_faults", result.collector.pageFaults);
  }

  void writeCount(ir::AllocationCount count) {
    json_.attribute("objects", count.objects);
    json_.attribute("bytes", count.bytes);
  }

  void writePosition(const ir::Sources& sources, ir::SourceLoc where) {
    writeFileAndLine(json_, sources, where);
    json_.attribute("column", where.column);
  }

  void writeStrings(const char* key, const std::vector<std::string>& strings) {
    json_.attributeArray(key, [&] {
      for (const std::string& text : strings) json_.value(validUtf8(text));
    });
  }

  llvm::json::OStream json_;
};

} // namespace

void writeJson(llvm::raw_ostream& out, const Report& report) {
  JsonWriter(out).writeReport(report);
  out << '\n';
}

} // namespace funarg::lab

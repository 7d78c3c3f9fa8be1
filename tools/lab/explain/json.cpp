// Writes an explanation as JSON. Keys and enumerated values are the same for every source language.
#include "tools/lab/explain/explanation.h"
#include "tools/lab/measure/results.h"
#include "tools/lab/report/json_figures.h"
#include "tools/lab/report/json_positions.h"
#include "tools/lab/report/text.h"

#include <llvm/Support/JSON.h>

namespace funarg::lab {
namespace {

constexpr int schemaVersion = 1;

constexpr std::array itemKinds{"lambda",      "local_function", "method_group", "closure",
                               "environment", "cell",           "data",         "state_machine"};
constexpr std::array residences{"heap", "stack", "static", "unboxed"};
constexpr std::array storages{"copied", "cell", "environment", "link", "argument", "none"};
constexpr std::array adviceKinds{"could_be_static", "pass_as_state",        "environment_on_cold_path",
                                 "keep_in_field",   "shared_loop_variable", "removes_nothing"};
constexpr std::array problemKinds{"invalid", "missing", "unsupported"};

class JsonWriter {
public:
  JsonWriter(llvm::raw_ostream& out, const ir::Sources& sources, bool hasCounts)
      : json_(out, /*IndentSize=*/2), sources_(sources), hasCounts_(hasCounts) {}

  void write(const Explanation& explanation) {
    json_.object([&] {
      json_.attribute("schema", schemaVersion);
      writeFileNames(json_, sources_);
      text("strategy", explanation.strategy);
      json_.attribute("layout", nameOf(explanation.layout));
      json_.attribute("memory", nameOf(explanation.setting.memory));
      json_.attribute("unit", nameOf(explanation.setting.unit));
      if (explanation.notRun) writeNotRun(*explanation.notRun);
      json_.attribute("status", explanation.notRun            ? "not_run"
                                : !hasCounts_                 ? "timeout"
                                : explanation.outcome.failure ? "failed"
                                                              : "ok");
      costs(explanation.closureCost, explanation.dataCost);
      objects("lines", explanation.lines, [&](const ExplainedLine& line) { writeLine(line); });
      objects("hidden_references", explanation.hiddenReferences,
              [&](const HiddenReference& reference) { writeReference(reference); });
      if (!explanation.references) return;
      writeReferenceCounts(json_, *explanation.references);
      objects("cycles", explanation.cycles, [&](const Cycle& cycle) { writePath(cycle); });
    });
  }

private:
  void writeNotRun(const NotRun& notRun) {
    text("reason", notRun.reason);
    objects("problems", notRun.problems, [&](const frontend::Problem& problem) {
      json_.attribute("kind", problemKinds[static_cast<size_t>(problem.kind)]);
      position("at", problem.where);
      text("text", problem.text);
    });
    objects("unread", notRun.unread, [&](ir::SourceLoc where) { writeFileAndLine(json_, sources_, where); });
  }

  void writeLine(const ExplainedLine& line) {
    writeFileAndLine(json_, sources_, {line.number, 1});
    text("text", line.text);
    costs(line.closureCost, line.dataCost);
    measured("indirect_calls", line.indirectCalls);
    objects("items", line.items, [&](const Item& item) { writeItem(item); });
    writeRemarks(line.remarks);
  }

  void writeItem(const Item& item) {
    json_.attribute("kind", itemKinds[static_cast<size_t>(item.kind)]);
    text("title", item.title);
    json_.attribute("column", item.where.column);
    json_.attributeArray("lives", [&] {
      for (const Residence residence : item.residences) json_.value(residences[static_cast<size_t>(residence)]);
    });
    count(item.cost);
    json_.attribute("cached", item.isCached);
    json_.attribute("reached", item.isReached);
    json_.attributeArray("caveats", [&] {
      for (const std::string& caveat : item.caveats) json_.value(validUtf8(caveat));
    });
    objects("captures", item.captures, [&](const Capture& capture) {
      text("name", capture.name);
      json_.attribute("storage", storages[static_cast<size_t>(capture.storage)]);
      position("environment", capture.environment);
    });
    objects("layouts", item.layouts, [&](const auto& layout) {
      size(layout.second);
      objects("fields", layout.first, [&](const EnvironmentField& field) {
        text("name", field.name);
        text("type", field.type);
        size(field.bytes);
        position("links_to", field.linksTo);
      });
    });
    objects("suspensions", item.suspensions, [&](const Suspension& suspension) { writeSuspension(suspension); });
    writeRemarks(item.remarks);
    objects("advice", item.advice, [&](const Advice& advice) { writeAdvice(advice); });
  }

  void writeAdvice(const Advice& advice) {
    json_.attribute("kind", adviceKinds[static_cast<size_t>(advice.kind)]);
    text("text", advice.text);
    json_.attribute("warning", advice.isWarning());
    json_.attribute("saved_bytes", advice.savedBytes);
    objects("changes", advice.changes, [&](const Change& change) {
      writeFileAndLine(json_, sources_, {change.firstLine, 1});
      json_.attribute("before", change.before);
      json_.attribute("after", change.after);
    });
  }

  void writeSuspension(const Suspension& suspension) {
    position("at", suspension.where);
    json_.attribute("start", suspension.isStart);
    objects("holds", suspension.held, [&](const auto& held) {
      text("name", held.name);
      json_.attribute("needed", held.isNeeded);
    });
  }

  void writeRemarks(const std::vector<strategies::Remark>& remarks) {
    objects("remarks", remarks, [&](const strategies::Remark& remark) {
      text("pass", remark.pass);
      text("text", remark.text);
    });
  }

  template <class Finding> void writePath(const Finding& finding) {
    json_.attributeArray("path", [&] {
      for (const std::string& step : finding.path) json_.value(validUtf8(step));
    });
    json_.attribute("count", finding.count);
    json_.attribute("bytes", finding.bytes);
  }

  void writeReference(const HiddenReference& reference) {
    writePath(reference);
    if (reference.unusedVariable.empty()) return json_.attribute("never_used", nullptr);
    json_.attributeObject("never_used", [&] {
      text("variable", reference.unusedVariable);
      text("by", reference.unusedBy);
      position("after", reference.unusedFrom);
    });
  }

  template <class Element, class Write>
  void objects(const char* key, const std::vector<Element>& elements, Write write) {
    json_.attributeArray(key, [&] {
      for (const Element& element : elements) json_.object([&] { write(element); });
    });
  }

  void text(const char* key, const std::string& value) { json_.attribute(key, validUtf8(value)); }

  void measured(const char* key, uint64_t value) {
    json_.attribute(key, hasCounts_ ? llvm::json::Value(value) : llvm::json::Value(nullptr));
  }

  void size(uint32_t bytes) { json_.attribute("bytes", bytes == openSize ? nullptr : llvm::json::Value(bytes)); }

  void count(ir::AllocationCount cost) {
    measured("objects", cost.objects);
    measured("bytes", cost.bytes);
  }

  void costs(ir::AllocationCount closures, ir::AllocationCount data) {
    json_.attributeObject("closures", [&] { count(closures); });
    json_.attributeObject("data", [&] { count(data); });
  }

  void position(const char* key, ir::SourceLoc where) {
    if (!where) return json_.attribute(key, nullptr);
    json_.attributeObject(key, [&] {
      json_.attribute("column", where.column);
      writeFileAndLine(json_, sources_, where);
    });
  }

  llvm::json::OStream json_;
  const ir::Sources& sources_;
  bool hasCounts_;
};

} // namespace

void writeJson(llvm::raw_ostream& out, const Explanation& explanation) {
  JsonWriter(out, explanation.sources, explanation.hasCounts()).write(explanation);
  out << '\n';
}

} // namespace funarg::lab

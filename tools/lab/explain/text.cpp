// Writes an explanation for a person to read.
#include "tools/lab/report/text.h"

#include "tools/lab/explain/sentences.h"
#include "tools/lab/explain/vocabulary.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {
namespace {

constexpr size_t referencesShown = 5, problemsShown = 3;

using lab::describe;

std::string describe(ir::AllocationCount cost) {
  return formatCount(cost.objects, "object") + ", " + formatBytes(cost.bytes);
}

std::string describe(const std::set<Residence>& residences) {
  constexpr std::array words{"on the heap", "on the stack", "static", "unboxed"};
  const auto word = [&](Residence residence) -> std::string { return words[static_cast<size_t>(residence)]; };
  return residences.empty() ? "no object" : llvm::join(llvm::map_range(residences, word), " or ");
}

std::string listHeld(strategies::Names names) {
  const size_t temporaries = std::erase(names, "");
  std::string rest = temporaries == 1 ? "a temporary" : std::to_string(temporaries) + " temporaries";
  if (names.empty()) return rest;
  return strategies::listNames(names) + (temporaries ? ", with " + rest : "");
}

bool hasUnboxedCaptures(const ExplainedLine& line) {
  return llvm::any_of(line.items, [](const Item& item) {
    return item.residences.contains(Residence::Unboxed) && !item.captures.empty();
  });
}

class TextWriter {
public:
  TextWriter(llvm::raw_ostream& out, const ir::Sources& sources, Language language, bool hasCounts)
      : out_(out), sources_(sources), language_(language), hasCounts_(hasCounts) {}

  void write(const Explanation& explanation) {
    heading(printable(sources_.name()) + " under " + printable(explanation.strategy));
    if (explanation.notRun) return writeNotRun(explanation);
    if (!hasCounts_) {
      out_ << "The program timed out, so this is what is known without running it: no counts and no hidden "
              "references.\n";
      for (const ExplainedLine& line : explanation.lines) writeLine(line);
      return;
    }
    out_ << llvm::formatv("{0}: {1}. Other data: {2}.\n",
                          language_ == Language::CSharp ? "Delegates, display classes and cells"
                                                        : "Closures, environments and cells",
                          describe(explanation.closureCost), describe(explanation.dataCost));
    for (const ExplainedLine& line : explanation.lines) writeLine(line);

    out_ << '\n';
    heading("Hidden references");
    if (explanation.hiddenReferences.empty()) out_ << "  None was found.\n";
    for (const HiddenReference& reference : llvm::ArrayRef(explanation.hiddenReferences).take_front(referencesShown))
      writeReference(reference);
    if (llvm::any_of(explanation.lines, hasUnboxedCaptures))
      out_ << "  What an unboxed " << wordFor(language_, ir::ObjectKind::Closure)
           << " holds while it is in a local variable is not listed; -s flat shows that too.\n";
    if (explanation.references) writeCycles(explanation);
  }

private:
  void writeCycles(const Explanation& explanation) {
    out_ << '\n';
    heading("Cycles");
    const uint64_t leaked = explanation.references->leakedBytes;
    out_ << (leaked ? "  They leak " + formatBytes(leaked) + ", with all that they hold.\n" : "  Nothing leaked.\n");
    for (const Cycle& cycle : llvm::ArrayRef(explanation.cycles).take_front(referencesShown))
      out_ << "  " << printable(describe(cycle)) << '\n';
  }

  void writeNotRun(const Explanation& explanation) {
    const auto& [reason, problems, unread] = *explanation.notRun;
    out_ << "Not run, so there are no counts and no hidden references: " << printable(reason) << ".\n";
    for (const frontend::Problem& problem : llvm::ArrayRef(problems).take_front(problemsShown))
      out_ << "  " << printable(sources_.describeLine(problem.where) + ": " + problem.text) << '\n';
    if (problems.size() > problemsShown) out_ << "  and " << problems.size() - problemsShown << " more\n";
    for (const ir::SourceLoc where : unread)
      out_ << "  Left out, with any lambda in it: the code that starts on " << printable(sources_.describeLine(where))
           << '\n';
    if (explanation.lines.empty()) out_ << "\nIt has no lambda and no method group.\n";
    for (const ExplainedLine& line : explanation.lines) writeLine(line);
  }

  void heading(const std::string& text) {
    out_.changeColor(llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true) << text;
    out_.resetColor() << '\n';
  }

  void note(unsigned indent, const char* label, llvm::raw_ostream::Colors color, const std::string& text) {
    out_.indent(indent).changeColor(color) << label;
    out_.resetColor() << ' ' << printable(text) << '\n';
  }

  std::string marginFor(uint32_t line) const {
    if (!sources_.needsFileNames()) return llvm::formatv("{0,4}", line);
    const ir::Sources::Place place = sources_.locate({line, 1});
    return printable(place.file) + ":" + std::to_string(place.where.line);
  }

  void writeLine(const ExplainedLine& line) {
    std::string text = llvm::StringRef(line.text).trim().str();
    std::ranges::replace(text, '\t', ' ');
    out_ << '\n';
    heading(line.number ? marginFor(line.number) + " | " + printable(text) : "     | (the library)");
    for (const Item& item : line.items) writeItem(item, line.items.size() > 1 && line.number);
    if (line.indirectCalls) out_.indent(itemIndent) << formatCount(line.indirectCalls, "indirect call") << '\n';
    writeRemarks(itemIndent, line.remarks);
  }

  void writeItem(const Item& item, bool showsColumn) {
    out_.indent(itemIndent) << printable(item.title);
    if (showsColumn) out_ << " at column " << item.where.column;
    if (item.kind == ItemKind::Data)
      out_ << ": " << describe(item.cost);
    else
      out_ << ": " << describe(item.residences)
           << (!item.isReached                                           ? "; not run"
               : hasCounts_ && item.residences.contains(Residence::Heap) ? "; " + describe(item.cost)
                                                                         : "");
    out_ << '\n';

    const bool isFunction = item.kind <= ItemKind::MethodGroup;
    if (isFunction && item.captures.empty()) out_.indent(detailIndent) << "captures nothing\n";
    for (const Capture& capture : item.captures)
      out_.indent(detailIndent) << "captures `" << printable(capture.name) << "`, " << describeStorage(capture) << '\n';
    const char* overhead = item.kind == ItemKind::StateMachine ? "header and its own state" : "header and padding";
    for (const auto& [fields, bytes] : item.layouts) {
      out_.indent(detailIndent) << (item.residences.contains(Residence::Heap) && bytes != openSize
                                        ? formatBytes(bytes) + " each, with its " + overhead +
                                              (fields.empty() ? "\n" : ":\n")
                                        : "holds:\n");
      for (const EnvironmentField& field : fields)
        out_.indent(detailIndent) << printable(describe(field, sources_)) << '\n';
    }
    for (const Suspension& suspension : item.suspensions) writeSuspension(suspension);
    writeRemarks(detailIndent, item.remarks);
    for (const std::string& caveat : item.caveats) note(detailIndent, "note:", llvm::raw_ostream::YELLOW, caveat);
    for (const Advice& advice : item.advice) writeAdvice(advice);
  }

  void writeAdvice(const Advice& advice) {
    if (advice.isWarning()) return note(detailIndent, "warning:", llvm::raw_ostream::RED, advice.text);
    note(detailIndent, "advice:", llvm::raw_ostream::GREEN, describe(advice));
    for (const Change& change : advice.changes) {
      std::string margin = marginFor(change.firstLine);
      for (const std::string& line : linesOf(change))
        out_.indent(detailIndent) << std::exchange(margin, std::string(columnsOf(margin), ' ')) << ' '
                                  << printable(line) << '\n';
    }
  }

  void writeSuspension(const Suspension& suspension) {
    strategies::Names needed, inScope;
    for (const auto& held : suspension.held) (held.isNeeded ? needed : inScope).push_back(held.name);
    const std::string when =
        suspension.isStart ? "until it starts" : "across " + sources_.describeLine(suspension.where);
    out_.indent(detailIndent) << printable(when) << ", holds "
                              << printable(needed.empty() ? "nothing that it needs" : listHeld(needed));
    if (!inScope.empty()) out_ << "; also " << printable(listHeld(inScope)) << ", not read again";
    out_ << '\n';
  }

  std::string describeStorage(const Capture& capture) const {
    switch (capture.storage) {
    case Storage::Copied: return "copied";
    case Storage::Cell: return "in a cell";
    case Storage::Environment:
      return atLine("in a shared " + wordFor(language_, ir::ObjectKind::Environment), sources_, capture.environment);
    case Storage::Link: return "through a link to its maker";
    case Storage::Argument: return "passed as an argument";
    case Storage::None: return "which is not stored";
    }
    llvm_unreachable("every storage is described");
  }

  void writeRemarks(unsigned indent, const std::vector<strategies::Remark>& remarks) {
    for (const strategies::Remark& remark : remarks)
      note(indent, "why:", llvm::raw_ostream::CYAN, remark.text + " [" + remark.pass + "]");
  }

  void writeReference(const HiddenReference& reference) {
    out_ << "  " << printable(describe(reference)) << '\n';
    if (!reference.unusedVariable.empty())
      note(4, "needless:", llvm::raw_ostream::RED, describeUnused(reference, sources_));
  }

  static constexpr unsigned itemIndent = 7, detailIndent = 9;

  llvm::raw_ostream& out_;
  const ir::Sources& sources_;
  Language language_;
  bool hasCounts_;
};

} // namespace

void writeText(llvm::raw_ostream& out, const Explanation& explanation) {
  TextWriter(out, explanation.sources, explanation.language, explanation.hasCounts()).write(explanation);
}

} // namespace funarg::lab

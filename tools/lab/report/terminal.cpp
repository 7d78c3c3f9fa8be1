// Writes a report as aligned text that fits 120 columns.
#include "tools/lab/report/formats.h"
#include "tools/lab/report/text.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

constexpr size_t pageColumns = 120;
constexpr size_t gapColumns = 2;

void writeInTone(llvm::raw_ostream& out, const std::string& text, Tone tone) {
  const bool isColored = tone == Tone::Good || tone == Tone::Bad;
  if (isColored) out.changeColor(tone == Tone::Good ? llvm::raw_ostream::GREEN : llvm::raw_ostream::RED);
  out << text;
  if (isColored) out.resetColor();
}

/// Writes the names, and then the columns from `first` up to `last`.
void writeRow(llvm::raw_ostream& out, const std::vector<Cell>& row, llvm::ArrayRef<size_t> widths, size_t first,
              size_t last) {
  const std::string name = printable(row.front().text);
  out << name;
  size_t padding = widths.front() - columnsOf(name);
  for (size_t column = first; column < std::min(last, row.size()); ++column) {
    const std::string text = printable(row[column].text);
    writeInTone(out.indent(std::exchange(padding, 0) + gapColumns + widths[column] - columnsOf(text)), text,
                row[column].tone);
  }
  out << '\n';
}

/// Columns that do not fit the page continue below, with the names again.
void writeTerminalTable(llvm::raw_ostream& out, const Table& table) {
  std::vector<Cell> header;
  for (const std::string& title : table.header) header.push_back({title});
  const std::vector<size_t> widths = columnWidths(table, printable);

  for (size_t first = 1, last = 1; first < widths.size(); first = last) {
    size_t used = widths.front() + gapColumns + widths[last++];
    while (last < widths.size() && used + gapColumns + widths[last] <= pageColumns) used += gapColumns + widths[last++];
    if (first > 1) out << '\n';
    writeRow(out.changeColor(llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true), header, widths, first, last);
    out.resetColor();
    for (const auto& row : table.rows) writeRow(out, row, widths, first, last);
  }
}

void writeWrapped(llvm::raw_ostream& out, const std::string& text) {
  const std::string line = printable(text);
  size_t used = 0;
  for (const llvm::StringRef word : llvm::split(line, ' ')) {
    if (used > 0 && used + 1 + columnsOf(word) > pageColumns) {
      out << '\n';
      used = 0;
    }
    out.indent(used > 0) << word;
    used += (used > 0) + columnsOf(word);
  }
  out << '\n';
}

} // namespace

void writeTerminal(llvm::raw_ostream& out, const Outline& outline) {
  llvm::ListSeparator betweenSections("\n");
  for (const Section& section : outline) {
    out << betweenSections;
    if (outline.size() > 1 || section.verdict.empty()) {
      writeWrapped(out.changeColor(llvm::raw_ostream::CYAN, /*Bold=*/true), section.title);
      out.resetColor();
    }
    llvm::ListSeparator betweenTables("\n");
    for (const Table& table : section.tables) writeTerminalTable(out << betweenTables, table);
    for (const std::string& note : section.notes) writeWrapped(out, note);
    if (!section.verdict.empty()) writeWrapped(out, section.verdict);
  }
}

} // namespace funarg::lab

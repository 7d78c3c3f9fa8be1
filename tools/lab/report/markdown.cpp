// Writes a report as GitHub-flavoured Markdown, padded so that it also reads well unrendered.
#include "tools/lab/report/formats.h"
#include "tools/lab/report/text.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

void writeMarkdownTable(llvm::raw_ostream& out, const Table& table) {
  const std::vector<size_t> widths = columnWidths(table, markdownText);
  auto writeRow = [&](auto textAt) {
    for (const auto [column, width] : llvm::enumerate(widths)) {
      const std::string text = markdownText(textAt(column)), padding(width - columnsOf(text), ' ');
      out << "| " << (column == 0 ? text + padding : padding + text) << ' ';
    }
    out << "|\n";
  };
  writeRow([&](size_t column) { return table.header[column]; });
  for (const auto [column, width] : llvm::enumerate(widths))
    out << '|' << std::string(width + 1, '-') << (column == 0 ? '-' : ':');
  out << "|\n";
  for (const auto& row : table.rows)
    writeRow([&](size_t column) { return column < row.size() ? row[column].text : ""; });
}

} // namespace

void writeMarkdown(llvm::raw_ostream& out, const Outline& outline) {
  llvm::ListSeparator betweenSections("\n");
  for (const Section& section : outline) {
    out << betweenSections << "### " << markdownText(section.title) << "\n\n";
    for (const Table& table : section.tables) {
      writeMarkdownTable(out, table);
      out << '\n';
    }
    for (const std::string& note : section.notes) out << markdownText(note) << '\n';
    if (!section.verdict.empty()) out << markdownText(section.verdict) << '\n';
  }
}

} // namespace funarg::lab

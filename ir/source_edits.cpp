#include "ir/source_edits.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::ir {
namespace {

/// Removes from `text`, which starts at `here`, what lies before `target`, and gives it.
llvm::StringRef takeUpTo(llvm::StringRef& text, SourceLoc& here, SourceLoc target) {
  const llvm::StringRef whole = text;
  while (!text.empty() && here < target) {
    if (text.consume_front("\r\n") || text.consume_front("\r") || text.consume_front("\n")) {
      here = {here.line + 1, 1};
      continue;
    }
    text = text.drop_front().drop_while([](char byte) { return (byte & 0xC0) == 0x80; });
    ++here.column;
  }
  return whole.drop_back(text.size());
}

} // namespace

std::string applyEdits(llvm::StringRef text, SourceLoc start, Edits edits) {
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return std::pair(edit.begin, edit.end); });
  std::string edited;
  SourceLoc here = start;
  for (const Edit& edit : edits) {
    edited += takeUpTo(text, here, edit.begin);
    edited += edit.text;
    takeUpTo(text, here, edit.end);
  }
  return edited + text.str();
}

Sources applyEdits(const Sources& sources, const Edits& edits) {
  std::vector<Edits> byFile(sources.files().size());
  for (const Edit& edit : edits) byFile[sources.fileOf(edit.begin)].push_back(edit);
  Sources edited(sources.name());
  for (const auto [file, firstLine, own] : llvm::zip_equal(sources.files(), sources.firstLines(), byFile))
    edited.add({file.name, applyEdits(file.text, {firstLine, 1}, own)});
  return edited;
}

} // namespace funarg::ir

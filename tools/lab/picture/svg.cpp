// Draws a picture as SVG: the variables at the left, and then a column of objects for each distance from them.
#include "tools/lab/picture/pictures.h"
#include "tools/lab/report/text.h"

#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {
namespace {

// In pixels, for the 12-pixel monospaced font of the report's style.
constexpr int letterWidth = 8, rowHeight = 18, inset = 8, columnGap = 40, boxGap = 12, headRows = 2;

struct Box {
  std::string style, name, caption;
  llvm::ArrayRef<ir::Snapshot::Slot> slots;
  size_t column;
  int x = 0, y = 0, width = 0;

  int height() const { return (headRows + static_cast<int>(slots.size())) * rowHeight + inset; }
  int middleOf(size_t row) const { return y + static_cast<int>(row) * rowHeight + rowHeight / 2 + inset / 2; }
  int neededWidth() const {
    size_t letters = std::max(columnsOf(printable(name)), caption.size());
    for (const ir::Snapshot::Slot& slot : slots)
      letters = std::max(letters, columnsOf(printable(slot.name + "  " + slot.text)));
    return static_cast<int>(letters) * letterWidth + 2 * inset;
  }
};

/// The roots come first. Objects are in order of distance already.
std::vector<Box> arrange(const ir::Snapshot& snapshot) {
  std::vector<Box> boxes{{"plain unallocated", "variables", "", snapshot.roots, 0}};
  for (const ir::Snapshot::Object& object : snapshot.objects)
    boxes.push_back(
        {ir::nameOf(object.kind) + std::string(object.placement == ir::Placement::Heap ? "" : " unallocated"),
         object.name, captionOf(object), object.slots, object.distance});
  std::vector<int> widths(boxes.back().column + 1), bottoms(widths.size(), 2), lefts{2};
  for (const Box& box : boxes) widths[box.column] = std::max(widths[box.column], box.neededWidth());
  for (const int width : widths) lefts.push_back(lefts.back() + width + columnGap);
  for (Box& box : boxes) {
    box.x = lefts[box.column];
    box.width = widths[box.column];
    box.y = std::exchange(bottoms[box.column], bottoms[box.column] + box.height() + boxGap);
  }
  return boxes;
}

void writeBox(llvm::raw_ostream& out, const Box& box) {
  const auto write = [&](const char* style, int x, size_t row, const std::string& text) {
    if (!text.empty())
      out << llvm::formatv(R"(<text class="{0}" x="{1}" y="{2}" dy="4">{3}</text>)", style, x, box.middleOf(row),
                           htmlText(text));
  };
  out << llvm::formatv(R"(<g class="{0}"><rect x="{1}" y="{2}" width="{3}" height="{4}" rx="6"/>)", box.style, box.x,
                       box.y, box.width, box.height());
  write("name", box.x + inset, 0, box.name);
  write("value", box.x + box.width - inset, 1, box.caption);
  for (const auto [index, slot] : llvm::enumerate(box.slots)) {
    write("", box.x + inset, headRows + index, slot.name);
    write("value", box.x + box.width - inset, headRows + index, slot.text);
  }
  out << "</g>\n";
}

/// An arrow that does not lead to the next column comes round to the right side of its target.
void writeArrow(llvm::raw_ostream& out, const Box& from, size_t slot, const Box& to) {
  const int startX = from.x + from.width, startY = from.middleOf(headRows + slot), endY = to.middleOf(0);
  const int direction = to.column > from.column ? 1 : -1, endX = direction > 0 ? to.x : to.x + to.width,
            bend = columnGap * 3 / 4;
  out << llvm::formatv(
             R"(<circle cx="{0}" cy="{1}" r="3"/><path d="M{0} {1}C{2} {1} {3} {5} {4} {5}m{6} -4L{4} {5}l{6} 4"/>)",
             startX, startY, startX + bend, endX - direction * bend, endX, endY, -6 * direction)
      << '\n';
}

} // namespace

void writeSvg(llvm::raw_ostream& out, const ir::Snapshot& snapshot) {
  const std::vector<Box> boxes = arrange(snapshot);
  int height = 0;
  for (const Box& box : boxes) height = std::max(height, box.y + box.height() + 2);
  // It shrinks to fit its pane, but only as far as it can be read.
  const int width = boxes.back().x + boxes.back().width + columnGap;
  out << llvm::formatv(R"(<svg class="heap" role="img" aria-label="The heap" viewBox="0 0 {0} {1}" width="{0}" )"
                       R"(style="min-width:{2}px">)",
                       width, height, width * 2 / 3);
  for (const Box& box : boxes) writeBox(out, box);
  for (const Box& box : boxes)
    for (const auto [index, slot] : llvm::enumerate(box.slots))
      if (slot.target) writeArrow(out, box, index, boxes[*slot.target + 1]);
  out << "</svg>";
}

} // namespace funarg::lab

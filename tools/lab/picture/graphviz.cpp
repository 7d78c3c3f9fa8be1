// Writes pictures in the DOT language. An object is a table, with a port on each row that refers to another.
#include "tools/lab/picture/pictures.h"
#include "tools/lab/report/text.h"

#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {
namespace {

/// By `ir::ObjectKind`.
constexpr std::array fills{"#dbe4ff", "#ffec99", "#f3d9fa", "#e9ecef"};

/// Graphviz reads a backslash even in a label of HTML.
std::string labelText(llvm::StringRef text) {
  std::string label;
  for (const char letter : htmlText(printable(text))) label.append(letter == '\\' ? 2 : 1, letter);
  return label;
}

void writeNode(llvm::raw_ostream& out, const std::string& prefix, const std::string& id, const std::string& head,
               llvm::ArrayRef<ir::Snapshot::Slot> slots) {
  out << "    " << prefix << id << R"( [label=<<table border="0" cellborder="1" cellspacing="0">)" << "\n      <tr>"
      << head << "</tr>\n";
  for (const auto [row, slot] : llvm::enumerate(slots))
    out << llvm::formatv(R"(      <tr><td port="s{0}" align="left">{1}{2}</td></tr>)", row, labelText(slot.name),
                         slot.text.empty() ? "" : " = " + labelText(slot.text))
        << '\n';
  out << "    </table>>];\n";
  for (const auto [row, slot] : llvm::enumerate(slots))
    if (slot.target) out << llvm::formatv("    {0}{1}:s{2} -> {0}{3}:head;\n", prefix, id, row, *slot.target);
}

} // namespace

void writeGraphviz(llvm::raw_ostream& out, llvm::ArrayRef<Picture> pictures) {
  out << "digraph heap {\n  graph [fontname=monospace];\n  node [fontname=monospace, shape=plain];\n";
  for (const auto [number, picture] : llvm::enumerate(pictures)) {
    const std::string prefix = llvm::formatv("p{0}_", number);
    out << "  subgraph cluster_" << number << " {\n    label=<" << labelText(picture.title) << ">;\n";
    writeNode(out, prefix, "roots", "<td><b>variables</b></td>", picture.snapshot.roots);
    for (const auto [index, object] : llvm::enumerate(picture.snapshot.objects))
      writeNode(out, prefix, std::to_string(index),
                llvm::formatv(R"(<td port="head" bgcolor="{0}"><b>{1}</b><br/>{2}</td>)",
                              fills[static_cast<size_t>(object.kind)], labelText(object.name), captionOf(object)),
                object.slots);
    out << "  }\n";
  }
  out << "}\n";
}

} // namespace funarg::lab

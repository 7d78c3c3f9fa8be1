#include "tools/lab/report/json_positions.h"

#include "tools/lab/report/text.h"

namespace funarg::lab {

void writeFileNames(llvm::json::OStream& json, const ir::Sources& sources) {
  json.attribute("file", validUtf8(sources.name()));
  if (!sources.needsFileNames()) return;
  json.attributeArray("files", [&] {
    for (const ir::SourceFile& file : sources.files()) json.value(validUtf8(file.name));
  });
}

void writeFileAndLine(llvm::json::OStream& json, const ir::Sources& sources, ir::SourceLoc where) {
  const ir::Sources::Place place = sources.locate(where);
  if (sources.needsFileNames()) json.attribute("file", where ? llvm::json::Value(validUtf8(place.file)) : nullptr);
  json.attribute("line", place.where.line);
}

} // namespace funarg::lab

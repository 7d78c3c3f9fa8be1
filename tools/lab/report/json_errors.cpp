#include "tools/lab/report/json_errors.h"

#include "tools/lab/errors.h"
#include "tools/lab/report/text.h"

#include <llvm/Support/JSON.h>

namespace funarg::lab {

size_t writeErrorsAsJson(llvm::raw_ostream& out, llvm::Error errors) {
  llvm::json::Array list;
  llvm::handleAllErrors(std::move(errors), [&](const CommandError& error) {
    llvm::json::Object entry{
        {"file", nullptr}, {"line", nullptr}, {"column", nullptr}, {"message", validUtf8(error.text)}};
    if (error.sources) entry["file"] = validUtf8(error.sources->name());
    if (error.sources && error.where) {
      const ir::Sources::Place place = error.sources->locate(error.where);
      entry["file"] = validUtf8(place.file);
      entry["line"] = place.where.line;
      entry["column"] = place.where.column;
    }
    list.push_back(std::move(entry));
  });
  const size_t count = list.size();
  llvm::json::OStream(out, /*IndentSize=*/2).value(llvm::json::Object{{"schema", 1}, {"errors", std::move(list)}});
  out << '\n';
  return count;
}

} // namespace funarg::lab

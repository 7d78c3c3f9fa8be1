// Escapes text for each format.
#include "tools/lab/report/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>

namespace funarg::lab {

std::string validUtf8(llvm::StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

std::string printable(llvm::StringRef text) {
  std::string line = validUtf8(text);
  std::replace_if(line.begin(), line.end(), [](char c) { return llvm::isASCII(c) && !llvm::isPrint(c); }, '?');
  return line;
}

size_t columnsOf(llvm::StringRef text) {
  const int columns = llvm::sys::unicode::columnWidthUTF8(text);
  return columns < 0 ? text.size() : columns;
}

std::string csvField(llvm::StringRef text) {
  std::string field = validUtf8(text);
  if (text.ltrim(' ').find_first_of("=+-@\t\r\n") == 0) field.insert(0, "'");
  if (field.find_first_of(",;\"\t\r\n") == std::string::npos) return field;
  return '"' + llvm::join(llvm::split(field, '"'), "\"\"") + '"';
}

std::string markdownText(llvm::StringRef text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (c == '<' || c == '>' || c == '&')
      escaped += htmlText({&c, 1});
    else
      escaped += llvm::StringRef("\\`*_[]|~#$!").contains(c) ? std::string{'\\', c} : std::string{c};
  }
  return escaped;
}

std::string htmlText(llvm::StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printHTMLEscaped(validUtf8(text), out);
  return escaped;
}

} // namespace funarg::lab

// Keeps users' text as text in each format. A file's name may hold any byte.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace funarg::lab {

std::string validUtf8(llvm::StringRef bytes);
/// For a terminal: one line, with `?` for each control character.
std::string printable(llvm::StringRef text);
/// The width of printable text on a terminal.
size_t columnsOf(llvm::StringRef text);
/// Quoted if need be, and never a formula to a spreadsheet.
std::string csvField(llvm::StringRef text);
std::string markdownText(llvm::StringRef text);
/// For an element's content or a quoted attribute.
std::string htmlText(llvm::StringRef text);

} // namespace funarg::lab

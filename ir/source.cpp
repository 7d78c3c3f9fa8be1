#include "ir/source.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

namespace funarg::ir {
namespace {

namespace fs = llvm::sys::fs;

constexpr size_t maxSourceBytes = SourceFile::maxMebibytes << 20;
/// How many characters of a long line a diagnostic shows on each side of its caret.
constexpr size_t contextCharacters = 100;

/// Stops one byte past the limit, so that an endless stream is refused like a large file.
llvm::Expected<std::string> readBounded(fs::file_t file) {
  std::string bytes;
  std::vector<char> chunk(fs::DefaultReadChunkSize);
  while (bytes.size() <= maxSourceBytes) {
    llvm::Expected<size_t> count = fs::readNativeFile(file, chunk);
    if (!count) return count.takeError();
    if (*count == 0) break;
    bytes.append(chunk.data(), *count);
  }
  return bytes;
}

llvm::Expected<std::string> readPath(const std::string& path) {
  if (path == "-") return readBounded(fs::getStdinHandle());
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file) return file.takeError();
  llvm::Expected<std::string> bytes = readBounded(*file);
  if (const std::error_code error = fs::closeFile(*file); error && bytes) return llvm::errorCodeToError(error);
  return bytes;
}

/// Removes the first line and its line break from `text`, and gives the line.
llvm::StringRef takeLine(llvm::StringRef& text) {
  const llvm::StringRef line = text.take_until([](char c) { return c == '\r' || c == '\n'; });
  text = text.drop_front(line.size());
  text.consume_front("\r");
  text.consume_front("\n");
  return line;
}

size_t countLineBreaks(llvm::StringRef text) { return text.count('\n') + text.count('\r') - text.count("\r\n"); }

std::string asValidUtf8(llvm::StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

std::vector<llvm::StringRef> charactersOf(llvm::StringRef line, size_t first, size_t count) {
  std::vector<llvm::StringRef> characters;
  for (size_t index = 0; !line.empty() && index < first + count; ++index) {
    const llvm::StringRef character = line.take_front(llvm::getNumBytesForUTF8(line.front()));
    if (index >= first) characters.push_back(character);
    line = line.drop_front(character.size());
  }
  return characters;
}

/// Writes the part of `line` around `column`, and returns the blanks that reach to under that column.
std::string writeExcerpt(llvm::StringRef line, size_t column, llvm::raw_ostream& out) {
  const size_t first = column - std::min(column, contextCharacters);
  const std::vector<llvm::StringRef> shown = charactersOf(line, first, 2 * contextCharacters);
  std::string blanks = first > 0 ? "   " : "";
  if (first > 0) out << "...";
  for (size_t index = 0; index < shown.size(); ++index) {
    // A tab is repeated under itself, so its width does not matter. Control characters would drive the terminal.
    const bool isTab = shown[index] == "\t";
    const int width = llvm::sys::unicode::columnWidthUTF8(shown[index]);
    out << (width < 0 && !isTab ? "?" : shown[index]);
    if (first + index < column) blanks.append(width < 0 ? 1 : width, isTab ? '\t' : ' ');
  }
  if (!shown.empty() && shown.back().end() != line.end()) out << "...";
  return blanks;
}

} // namespace

llvm::Expected<SourceFile> SourceFile::read(const std::string& path) {
  llvm::Expected<std::string> bytes = readPath(path);
  if (!bytes) return llvm::make_error<Diagnostic>(SourceLoc{}, "cannot read this file: " + toString(bytes.takeError()));
  return fromBytes(path == "-" ? "<stdin>" : path, *bytes);
}

llvm::Expected<SourceFile> SourceFile::fromBytes(std::string name, llvm::StringRef bytes) {
  const auto refuse = [](SourceLoc where, std::string why) {
    return llvm::make_error<Diagnostic>(where, std::move(why));
  };
  if (bytes.size() > maxSourceBytes)
    return refuse({}, llvm::formatv("this file is too large: the limit is {0} MiB", maxMebibytes));
  std::string text;
  if (!llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()})) {
    bytes.consume_front("\xEF\xBB\xBF");
    text = bytes;
  } else if (!llvm::convertUTF16ToUTF8String(llvm::ArrayRef(bytes.data(), bytes.size()), text)) {
    return refuse({1, 1}, "this file has the mark of UTF-16, but is not valid UTF-16; save it as UTF-8");
  }
  if (llvm::StringRef(text).contains('\0'))
    return refuse({1, 1}, "this file holds zero bytes, so it is binary, UTF-32, or UTF-16 with no byte order mark; "
                          "save it as UTF-8");
  return SourceFile{std::move(name), std::move(text)};
}

std::vector<std::string> SourceFile::lines() const {
  std::vector<std::string> lines;
  for (llvm::StringRef rest = text; !rest.empty();) lines.push_back(asValidUtf8(takeLine(rest)));
  return lines;
}

SourceLoc SourceFile::positionOf(size_t offset) const {
  const llvm::StringRef before = llvm::StringRef(text).take_front(offset);
  const llvm::StringRef line = before.substr(before.find_last_of("\r\n") + 1);
  const auto characters = std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; });
  return {static_cast<uint32_t>(countLineBreaks(before) + 1), static_cast<uint32_t>(characters + 1)};
}

Sources::Sources(SourceFile file) : name_(file.name) { add(std::move(file)); }

void Sources::add(SourceFile file) {
  // The end of a file is a position too, even on the empty line after its last line break.
  firstLines_.push_back(files_.empty() ? 1 : firstLines_.back() + countLineBreaks(files_.back().text) + 1);
  files_.push_back(std::move(file));
}

std::vector<std::string> Sources::lines() const {
  std::vector<std::string> lines;
  for (const auto [file, firstLine] : llvm::zip(files_, firstLines_)) {
    lines.resize(firstLine - 1);
    llvm::append_range(lines, file.lines());
  }
  return lines;
}

size_t Sources::fileOf(SourceLoc where) const {
  return std::ranges::upper_bound(firstLines_, where.line) - firstLines_.begin() - 1;
}

Sources::Place Sources::locate(SourceLoc where) const {
  if (!where || files_.empty()) return {name_, where, ""};
  const size_t index = fileOf(where);
  return {files_[index].name, {where.line - firstLines_[index] + 1, where.column}, files_[index].text};
}

std::string Sources::describeLine(SourceLoc where) const {
  const Place place = locate(where);
  return "line " + std::to_string(place.where.line) + (needsFileNames() ? " of " + place.file.str() : "");
}

char Diagnostic::ID;

void Diagnostic::log(llvm::raw_ostream& out) const {
  if (where) out << where.line << ':' << where.column << ": ";
  out << text;
}

void Diagnostic::render(const Sources& sources, llvm::raw_ostream& out) const {
  const Sources::Place place = sources.locate(where);
  out.changeColor(llvm::raw_ostream::SAVEDCOLOR, true) << place.file;
  if (where) out << ':' << place.where.line << ':' << where.column;
  out << ": ";
  out.changeColor(llvm::raw_ostream::RED, true) << "error: ";
  out.resetColor() << text << '\n';

  llvm::StringRef rest = place.text;
  for (uint32_t line = 1; line < place.where.line && !rest.empty(); ++line) takeLine(rest);
  if (!where || rest.empty()) return;
  const std::string blanks = writeExcerpt(asValidUtf8(takeLine(rest)), std::max(where.column, 1U) - 1, out);
  out << '\n' << blanks;
  out.changeColor(llvm::raw_ostream::GREEN, true) << '^';
  out.resetColor() << '\n';
}

} // namespace funarg::ir

#include "frontend/scanner.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Unicode.h>

namespace funarg::frontend {
namespace {

/// Pasted text often holds no-break and zero-width spaces, and joined files a byte order mark.
bool isSpace(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F ||
         c == 0x3000 || c == 0xFEFF;
}

/// A byte that is not UTF-8 decodes to itself plus this, which is past all code points.
constexpr char32_t firstStrayByte = 0x110000;

/// Decodes the character at `offset` and steps over it.
char32_t decode(std::string_view text, size_t& offset) {
  if (offset == text.size()) return 0;
  if (llvm::isASCII(text[offset])) return text[offset++];
  const auto* start = reinterpret_cast<const llvm::UTF8*>(text.data());
  const llvm::UTF8* next = start + offset;
  llvm::UTF32 c = 0;
  if (llvm::convertUTF8Sequence(&next, start + text.size(), &c, llvm::strictConversion) != llvm::conversionOK)
    return firstStrayByte + start[offset++];
  offset = next - start;
  return c;
}

} // namespace

void NestingGuard::deepen(ir::SourceLoc where) {
  if (++depth_ > limit_) fail(where, llvm::formatv("this is nested too deeply: the limit is {0} levels", limit_));
}

void appendUtf8(std::string& text, char32_t c) {
  char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char* end = bytes;
  llvm::ConvertCodePointToUTF8(c, end);
  text.append(bytes, end);
}

char32_t Scanner::peek(unsigned ahead) const {
  size_t offset = offset_;
  for (; ahead > 0; --ahead) decode(text_, offset);
  return decode(text_, offset);
}

char32_t Scanner::advance() {
  if (peek() >= firstStrayByte) rejectCharacter();
  return skipCharacter();
}

void Scanner::skipLine() {
  while (!atEnd() && !isLineBreak(peek())) skipCharacter();
}

char32_t Scanner::skipCharacter() {
  const char32_t c = decode(text_, offset_);
  if (c == '\n' || (c == '\r' && peek() != '\n'))
    where_ = {where_.line + 1, 1};
  else if (c != 0)
    ++where_.column;
  return c;
}

bool Scanner::consume(std::string_view expected) {
  if (!rest().starts_with(expected)) return false;
  for (const size_t end = offset_ + expected.size(); offset_ < end;) advance();
  return true;
}

void Scanner::skipTrivia() {
  while (true) {
    takeWhile(isSpace);
    const ir::SourceLoc start = where_;
    if (consume("//")) {
      skipLine();
    } else if (consume("/*")) {
      while (!consume("*/"))
        if (skipCharacter() == 0) fail(start, "this comment is never closed: expected `*/`");
    } else {
      return;
    }
  }
}

void Scanner::rejectCharacter() const {
  const char32_t c = peek();
  if (c >= firstStrayByte)
    fail(where_, llvm::formatv("byte {0:x2} is not valid UTF-8; if this file is in another encoding, such as "
                               "Latin-1 or Windows-1252, save it as UTF-8",
                               unsigned{c - firstStrayByte}));
  std::string shown;
  appendUtf8(shown, c);
  const auto pasted = [&](const char* what, const char* plain) {
    fail(where_, llvm::formatv("`{0}` is {1}, as pasted from a web page or a word processor; write a plain `{2}`",
                               shown, what, plain));
  };
  if (c >= 0x2018 && c <= 0x201B) pasted("a curly quote", "'");
  if (c >= 0x201C && c <= 0x201F) pasted("a curly quote", "\"");
  if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212) pasted("a typographic dash", "-");
  const std::string code = "U+" + llvm::utohexstr(c, false, c > 0xFFFF ? 0 : 4);
  if (!llvm::sys::unicode::isPrintable(static_cast<int>(c))) fail(where_, "unexpected invisible character " + code);
  fail(where_, "unexpected character `" + shown + "`" + (c < 0x80 ? "" : " (" + code + ")"));
}

void Scanner::rejectUnclosed(const std::string& what) const {
  const char32_t curlyCloser = peek() == '"' ? U'\u201D' : U'\u2019';
  Scanner ahead = *this;
  ahead.takeWhile([&](char32_t c) { return c != curlyCloser && !isLineBreak(c); });
  if (ahead.peek() == curlyCloser) ahead.rejectCharacter();
  fail(where_, "this " + what + " is not closed on its line");
}

} // namespace funarg::frontend

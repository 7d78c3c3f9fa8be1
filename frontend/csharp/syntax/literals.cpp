#include "frontend/csharp/syntax/literals.h"

#include "frontend/csharp/syntax/numbers.h"
#include "ir/builtins.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

void appendCodePoint(std::u16string& text, char32_t c) {
  if (c > 0xFFFF) text += static_cast<char16_t>(0xD800 + ((c - 0x10000) >> 10));
  text += static_cast<char16_t>(c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c);
}

// escape = '\' (letter | 'x' hex{1,4} | 'u' hex{4} | 'U' hex{8})
char32_t readEscape(Scanner& scanner) {
  using namespace std::string_view_literals;
  constexpr auto letters = U"'\"\\0abefnrtv"sv, meanings = U"'\"\\\0\a\b\x1B\f\n\r\t\v"sv;
  const ir::SourceLoc where = scanner.where();
  scanner.advance();
  const char32_t letter = scanner.advance();
  if (const size_t index = letters.find(letter); index != letters.npos) return meanings[index];
  if (letter != 'x' && letter != 'u' && letter != 'U') fail(where, "unknown escape sequence; write `\\\\` for `\\`");

  const unsigned most = letter == 'U' ? 8 : 4;
  unsigned count = 0;
  char32_t value = 0;
  for (; count < most && isHexDigit(scanner.peek()); ++count)
    value = value * 16 + llvm::hexDigitValue(static_cast<char>(scanner.advance()));
  if (count < (letter == 'x' ? 1 : most) || value > 0x10FFFF) fail(where, "this escape sequence names no character");
  return value;
}

size_t runLength(const Scanner& scanner, char c) {
  return std::min(scanner.rest().find_first_not_of(c), scanner.rest().size());
}

[[noreturn]] void failUnclosed(const StringForm& form) { fail(form.where, "this string is never closed"); }

StringSegment readRawSegment(Scanner& scanner, const StringForm& form) {
  std::string text;
  while (!scanner.atEnd()) {
    const char32_t c = scanner.peek();
    const ir::SourceLoc where = scanner.where();
    const std::string_view run = scanner.takeWhile([c](char32_t next) { return next == c; });
    if (c == '"' && run.size() > form.quotes) fail(where, "this raw string needs more quotes around it");
    if (c == '"' && run.size() == form.quotes) return {text};
    if (c == '{' && form.dollars > 0 && run.size() >= form.dollars) {
      if (run.size() >= 2 * form.dollars) fail(where, "this raw string needs more `$` before it");
      return {text.append(run.substr(form.dollars)), true};
    }
    text += run;
  }
  failUnclosed(form);
}

} // namespace

// character = "'" (escape | any) "'"
char16_t readCharacter(Scanner& scanner) {
  const ir::SourceLoc where = scanner.where();
  scanner.advance();
  const char32_t first = scanner.peek();
  const char32_t value = first == '\\' ? readEscape(scanner) : scanner.advance();
  if (first == '\'' || isLineBreak(first) || value > 0xFFFF || !scanner.consume("'"))
    fail(where, "single quotes hold exactly one `char`; a string takes double quotes");
  return static_cast<char16_t>(value);
}

// opening = ('@' | '$' | '@$' | '$@')? '"' | '$'* '"""' '"'*
std::optional<StringForm> readStringOpening(Scanner& scanner) {
  Scanner ahead = scanner;
  StringForm form{scanner.where()};
  form.isVerbatim = ahead.consume("@");
  while (ahead.consume("$")) ++form.dollars;
  form.isVerbatim = form.isVerbatim || ahead.consume("@");
  const size_t quotes = runLength(ahead, '"');
  if (quotes == 0) return std::nullopt;
  if (quotes >= 3 && !form.isVerbatim) form.quotes = quotes;
  if (form.dollars > 1 && !form.isRaw()) fail(form.where, "only a raw string may start with several `$`");
  ahead.consume(std::string(form.quotes, '"'));
  scanner = ahead;
  return form;
}

StringSegment readStringSegment(Scanner& scanner, const StringForm& form) {
  if (form.isRaw()) return readRawSegment(scanner, form);
  std::u16string text;
  for (Scanner start = scanner;;) {
    const char32_t c = scanner.peek();
    if (scanner.atEnd() || (isLineBreak(c) && !form.isVerbatim)) {
      start.takeWhile([](char32_t each) { return each != U'\u201D' && !isLineBreak(each); });
      if (start.peek() == U'\u201D') start.rejectCharacter();
      failUnclosed(form);
    }
    if (c == '\\' && !form.isVerbatim) {
      appendCodePoint(text, readEscape(scanner));
      continue;
    }
    const ir::SourceLoc where = scanner.where();
    scanner.advance();
    const bool isBrace = form.dollars > 0 && (c == '{' || c == '}');
    if ((isBrace || (c == '"' && form.isVerbatim)) && scanner.peek() == c) {
      scanner.advance();
    } else if (isBrace || c == '"') {
      if (c == '}') fail(where, "write `}}` for a `}` in an interpolated string");
      StringSegment segment{ir::toUtf8(text), isBrace};
      if (ir::toUtf16(segment.text) != text) fail(form.where, "unpaired surrogates in a string are not supported");
      return segment;
    }
    appendCodePoint(text, c);
  }
}

std::string readFormat(Scanner& scanner, const StringForm& form) {
  std::string format;
  while (scanner.peek() != '}') {
    if (scanner.atEnd() || scanner.peek() == '"')
      fail(scanner.where(), "expected `}` after the format; a `?:` in an interpolation needs parentheses");
    const bool isEscape = scanner.peek() == '\\' && !form.isVerbatim && !form.isRaw();
    appendUtf8(format, isEscape ? readEscape(scanner) : scanner.advance());
  }
  return format;
}

void trimRawString(std::span<std::string* const> segments, const StringForm& form) {
  constexpr const char* blanks = " \t";
  std::string &first = *segments.front(), &last = *segments.back();
  if (llvm::none_of(segments, [](const std::string* text) { return llvm::any_of(*text, isLineBreak); })) return;

  const size_t firstBreak = first.find_first_not_of(blanks);
  llvm::StringRef upToEnd = llvm::StringRef(last).rtrim(blanks);
  const std::string indentation = last.substr(upToEnd.size());
  const bool endsInBreak = upToEnd.consume_back("\r\n") || upToEnd.consume_back("\n") || upToEnd.consume_back("\r");
  if (firstBreak == std::string::npos || !isLineBreak(first[firstBreak]) || !endsInBreak ||
      (&first == &last && firstBreak == upToEnd.size()))
    fail(form.where, "a raw string of several lines has its text on lines between those of its quotes");
  last.resize(upToEnd.size());
  first.erase(0, firstBreak);
  const size_t firstBreakLength = first.starts_with("\r\n") ? 2 : 1;

  for (std::string* segment : segments) {
    llvm::StringRef rest = *segment;
    std::string trimmed;
    for (bool isFirstLine = true; !rest.empty(); isFirstLine = false) {
      llvm::StringRef line = rest.take_until(isLineBreak);
      const llvm::StringRef breaks = rest.drop_front(line.size()).take_while(isLineBreak);
      rest = rest.drop_front(line.size() + breaks.size());
      if (!isFirstLine && !line.consume_front(indentation)) {
        if (!line.ltrim(blanks).empty()) fail(form.where, "a line of this raw string is indented less than its end");
        line = "";
      }
      trimmed.append(line).append(breaks);
    }
    *segment = std::move(trimmed);
  }
  first.erase(0, firstBreakLength);
}

} // namespace funarg::frontend::csharp

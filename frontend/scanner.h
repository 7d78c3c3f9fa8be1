// What the front ends' lexers and parsers share: a cursor over the source, and the way an error leaves them.
#pragma once

#include "ir/letters.h"
#include "ir/source.h"

#include <string>
#include <string_view>

namespace funarg::frontend {

/// An error in a program. It is thrown inside a front end and never leaves it: see `catchErrors`.
struct CompileError {
  ir::SourceLoc where;
  std::string text;
  bool isUnsupported = false; ///< Whether the program may well be valid.
  bool isMissing = false;     ///< Whether it is about a name that another file or library could declare.
};

[[noreturn]] inline void fail(ir::SourceLoc where, std::string text) { throw CompileError{where, std::move(text)}; }

/// Runs `compile`, and turns a `CompileError` into an `ir::Diagnostic`.
template <class Compile> auto catchErrors(Compile compile) -> llvm::Expected<decltype(compile())> {
  try {
    return compile();
  } catch (CompileError& error) {
    return llvm::make_error<ir::Diagnostic>(error.where, std::move(error.text));
  }
}

/// Counts one level of `depth` while it lives, and fails past `limit`, so that recursion over a tree is bounded.
class NestingGuard {
public:
  static constexpr unsigned defaultLimit = 10'000;

  NestingGuard(unsigned& depth, ir::SourceLoc where, unsigned limit = defaultLimit)
      : depth_(depth), outer_(depth), limit_(limit) {
    deepen(where);
  }
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;
  ~NestingGuard() { depth_ = outer_; }

  /// Counts a further level, for a loop that makes a tree deeper on each turn, as `a + b + c` does.
  void deepen(ir::SourceLoc where);

private:
  unsigned& depth_;
  unsigned outer_;
  unsigned limit_;
};

using ir::isDigit;
using ir::isIdentifierPart;
using ir::isIdentifierStart;

/// A line ends in LF, CR LF or CR.
constexpr bool isLineBreak(char32_t c) { return c == '\n' || c == '\r'; }

void appendUtf8(std::string& text, char32_t c);

/// A position in the text of an `ir::SourceFile`. Copy it to look ahead.
class Scanner {
public:
  explicit Scanner(std::string_view text, uint32_t firstLine = 1) : text_(text), where_{firstLine, 1} {}

  bool atEnd() const { return offset_ == text_.size(); }
  ir::SourceLoc where() const { return where_; }
  size_t offset() const { return offset_; }
  std::string_view rest() const { return text_.substr(offset_); }
  /// The text from an earlier `offset()` up to here.
  std::string_view since(size_t start) const { return text_.substr(start, offset_ - start); }

  /// The character that is `ahead` characters on, or 0 past the end. Source text never holds a 0.
  char32_t peek(unsigned ahead = 0) const;
  /// Steps over one character and returns it. Fails on a byte that is not UTF-8.
  char32_t advance();
  /// Steps over `expected` if it comes next.
  bool consume(std::string_view expected);
  /// Steps over the characters that `accepts`, and returns them.
  template <class Predicate> std::string_view takeWhile(Predicate accepts) {
    const size_t start = offset_;
    while (!atEnd() && accepts(peek())) advance();
    return since(start);
  }

  /// Steps up to the end of the line, over any bytes.
  void skipLine();
  /// Steps over white space, `// ...` and `/* ... */`. Fails on a comment that is never closed.
  void skipTrivia();
  /// Fails on the next character, which starts no token, and names the likely cause.
  [[noreturn]] void rejectCharacter() const;
  /// Fails on the `what` that starts here with a quote, and that its line does not close.
  [[noreturn]] void rejectUnclosed(const std::string& what) const;

private:
  char32_t skipCharacter();

  std::string_view text_;
  size_t offset_ = 0;
  ir::SourceLoc where_;
};

} // namespace funarg::frontend

#include "frontend/csharp/syntax/cursor.h"

#include <utility>

namespace funarg::frontend::csharp {
namespace {

struct Refusal {
  std::string_view token;
  const char* feature;
};

constexpr Refusal refusals[] = {
    {"unsafe", "unsafe code is"},      {"fixed", "unsafe code (`fixed`) is"}, {"->", "unsafe code (`->`) is"},
    {"__arglist", "`__arglist` is"},   {"__makeref", "`__makeref` is"},       {"__reftype", "`__reftype` is"},
    {"__refvalue", "`__refvalue` is"},
};

std::string describe(const Token& token) {
  switch (token.kind) {
  case TokenKind::End: return "the end of the file";
  case TokenKind::String:
  case TokenKind::InterpolationStart: return "a string";
  case TokenKind::InterpolationEnd: return "the end of the string";
  case TokenKind::Format: return "`:`, which starts a format here (put a `?:` in parentheses)";
  case TokenKind::Keyword: return "the keyword `" + std::string(token.spelling) + "`";
  default: return "`" + std::string(token.spelling) + "`";
  }
}

} // namespace

Cursor::Level::Level(Cursor& cursor)
    : cursor_(cursor), guard_(cursor.depth_, cursor.here()),
      outerHeight_(std::exchange(cursor.height_, cursor.depth_)) {}

void Cursor::deepen() {
  unsigned height = height_++;
  const NestingGuard withinLimit(height, here());
}

bool Cursor::atAwait() const {
  if (!at("await")) return false;
  return reserved_.await || at("using", 1) || at("foreach", 1) ||
         (startsExpression(next_ + 1) && !is(next_ + 1, TokenKind::Symbol) && !at("with", 1));
}

bool Cursor::accept(std::string_view spelling) {
  if (!at(spelling)) return false;
  ++next_;
  return true;
}

void Cursor::expect(std::string_view spelling) {
  if (!accept(spelling)) failExpected("`" + std::string(spelling) + "`");
}

bool Cursor::acceptClosingBrace(SourceLoc opened) {
  if (at(TokenKind::End)) fail(opened, "this `{` is never closed: expected `}`");
  return accept("}");
}

ast::Name Cursor::takeName() {
  if (reserved_.await && at("await")) reject(here(), "CS4003", "`await` cannot be a name in `async` code");
  if (!atName()) failExpected("a name");
  const Token& token = advance();
  return {std::string(token.spelling.substr(token.spelling.starts_with('@') ? 1 : 0)), token.where};
}

ast::Name Cursor::takeLabel() {
  if (!atName() || !at(":", 1)) return {};
  ast::Name name = takeName();
  advance();
  return name;
}

void Cursor::failExpected(const std::string& what) const {
  refuseUnsupported();
  // A missing `;` belongs to the line that lacks it, not to the next one.
  const bool endsLine = next_ > 0 && (what == "`;`" || at(TokenKind::End));
  fail(endsLine ? (*this)[next_ - 1].end : here(), "expected " + what + ", found " + describe(peek()));
}

void Cursor::recovering(llvm::function_ref<void()> parse) {
  const size_t start = next_;
  try {
    parse();
  } catch (const CompileError& error) {
    // With a bracket amiss, no construct's end can be found, and all later errors would follow from this one.
    if (!bracketsMatch()) throw;
    errors.push_back(error);
    skipped.push_back((*this)[start].where);
    next_ = start;
    // A `}` within an expression can look like the construct's end, but that cannot come before the error.
    do skipConstruct();
    while (here() < error.where && !at("}") && !at(TokenKind::End));
  }
}

bool Cursor::bracketsMatch() {
  if (bracketsMatch_) return *bracketsMatch_;
  ptrdiff_t unclosed = 0;
  for (size_t token = 0; !is(token, TokenKind::End); ++token) {
    unclosed -= isAny(token, {")", "]", "}"});
    if (!isAny(token, {"(", "[", "{"})) continue;
    ++unclosed;
    if (!is((*this)[token].closer, is(token, "(") ? ")" : is(token, "[") ? "]" : "}")) return *(bracketsMatch_ = false);
  }
  return *(bracketsMatch_ = unclosed == 0);
}

void Cursor::skipConstruct() {
  while (!at("}") && !at(TokenKind::End)) {
    const bool mayEnd = atAny({";", "{"}), isBlock = at("{");
    next_ = atAny({"(", "[", "{"}) ? pastBrackets(next_) : next_ + 1;
    const bool expressionGoesOn =
        isBlock && (at(TokenKind::Symbol) ? !atAny({"{", "}", "[", "(", "~"})
                                          : atAny({"with", "is", "as"}) || (at("switch") && at("{", 1)));
    if (mayEnd && !expressionGoesOn && !atAny({"else", "catch", "finally"})) return;
  }
}

void Cursor::refuseUnsupported() const {
  for (const Refusal& refusal : refusals)
    if (at(refusal.token)) refuse(refusal.feature);
}

} // namespace funarg::frontend::csharp

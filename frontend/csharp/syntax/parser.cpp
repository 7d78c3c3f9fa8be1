// The parser's entry point, its handling of tokens, and its messages.
#include "frontend/csharp/syntax/grammar.h"

#include <utility>

namespace funarg::frontend::csharp {
namespace {

struct Refusal {
  std::string_view token;
  const char* feature;
};

constexpr Refusal refusals[] = {
    {"abstract", "inheritance (`abstract`) is"},
    {"base", "inheritance (`base`) is"},
    {"virtual", "inheritance (`virtual`) is"},
    {"interface", "interfaces are"},
    {"struct", "structs are"},
    {"try", "exception handling (`try`) is"},
    {"catch", "exception handling (`catch`) is"},
    {"finally", "exception handling (`finally`) is"},
    {"checked", "checked arithmetic is"},
    {"goto", "`goto` is"},
    {"using", "`using` statements are"},
    {"ref", "`ref` locals and returns are"},
    {"unsafe", "unsafe code is"},
    {"fixed", "unsafe code (`fixed`) is"},
    {"->", "unsafe code (`->`) is"},
    {"stackalloc", "`stackalloc` is"},
    {"sizeof", "`sizeof` is"},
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

Parser::Level::Level(Parser& parser)
    : parser_(parser), guard_(parser.depth_, parser.here()),
      outerHeight_(std::exchange(parser.height_, parser.depth_)) {}

void Parser::deepen() {
  unsigned height = height_++;
  const NestingGuard withinLimit(height, here());
}

bool Parser::accept(std::string_view spelling) {
  if (!at(spelling)) return false;
  ++next_;
  return true;
}

void Parser::expect(std::string_view spelling) {
  if (!accept(spelling)) failExpected("`" + std::string(spelling) + "`");
}

bool Parser::acceptClosingBrace(ir::SourceLoc opened) {
  if (at(TokenKind::End)) fail(opened, "this `{` is never closed: expected `}`");
  return accept("}");
}

ast::Name Parser::parseName() {
  if (!atName()) failExpected("a name");
  const Token& token = advance();
  return {std::string(token.spelling.substr(token.spelling.starts_with('@') ? 1 : 0)), token.where};
}

ast::Name Parser::parseLabel() {
  if (!atName() || !at(":", 1)) return {};
  ast::Name name = parseName();
  advance();
  return name;
}

void Parser::failExpected(const std::string& what) const {
  refuseUnsupported();
  // A missing `;` belongs to the line that lacks it, not to the next one.
  const bool endsLine = next_ > 0 && (what == "`;`" || at(TokenKind::End));
  fail(endsLine ? tokens_[next_ - 1].end : here(), "expected " + what + ", found " + describe(peek()));
}

void Parser::refuse(const std::string& feature) const { unsupported(here(), feature); }

void Parser::refuseUnsupported() const {
  for (const Refusal& refusal : refusals)
    if (at(refusal.token)) refuse(refusal.feature);
}

llvm::Expected<ast::CompilationUnit> parse(llvm::StringRef text, Origin origin) {
  return catchErrors([&] {
    LexedFile file = tokenize(text);
    ast::CompilationUnit unit = Parser(std::move(file.tokens), origin).parseCompilationUnit();
    unit.symbols = std::move(file.symbols);
    return unit;
  });
}

} // namespace funarg::frontend::csharp

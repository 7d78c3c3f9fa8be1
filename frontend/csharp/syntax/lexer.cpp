#include "frontend/csharp/syntax/lexer.h"

#include "frontend/csharp/error.h"
#include "frontend/csharp/syntax/directives.h"
#include "frontend/csharp/syntax/literals.h"
#include "frontend/csharp/syntax/numbers.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>

namespace funarg::frontend::csharp {
namespace {

// clang-format off
constexpr std::string_view keywords[] = {
    "__arglist", "__makeref", "__reftype", "__refvalue",
    "abstract", "as", "base", "bool", "break", "byte", "case", "catch", "char", "checked", "class", "const", "continue",
    "decimal", "default", "delegate", "do", "double", "else", "enum", "event", "explicit", "extern", "false", "finally",
    "fixed", "float", "for", "foreach", "goto", "if", "implicit", "in", "int", "interface", "internal", "is", "lock",
    "long", "namespace", "new", "null", "object", "operator", "out", "override", "params", "private", "protected",
    "public", "readonly", "ref", "return", "sbyte", "sealed", "short", "sizeof", "stackalloc", "static", "string",
    "struct", "switch", "this", "throw", "true", "try", "typeof", "uint", "ulong", "unchecked", "unsafe", "ushort",
    "using", "virtual", "void", "volatile", "while"};

// Longest first.
constexpr std::string_view compoundSymbols[] = {
    "<<=", "?\?=", "=>", "==", "!=", "<=", ">=", "&&", "||", "??", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "^=", "<<", "..", "::", "->"};
// clang-format on
static_assert(std::is_sorted(std::begin(keywords), std::end(keywords)));

constexpr std::u32string_view openers = U"([{", closers = U")]}", operators = U".,:;+-*/%&|^!~=<>?";

bool isOneOf(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }

class Lexer {
public:
  Lexer(std::string_view text, uint32_t firstLine, const Settings& settings)
      : scanner_(text, firstLine), directives_(scanner_, settings) {}

  LexedFile run() {
    for (scanner_.skipTrivia(); !scanner_.atEnd(); scanner_.skipTrivia()) {
      const bool startsLine = tokens_.empty() || tokens_.back().end.line < scanner_.where().line;
      if (startsLine && scanner_.peek() == '#')
        directives_.read();
      else
        readToken();
    }
    directives_.finish();
    for (const size_t opener : open_) tokens_[opener].closer = tokens_.size();
    add(TokenKind::End, scanner_.where());
    return {std::move(tokens_), directives_.symbols(), directives_.renumbering()};
  }

private:
  Token& add(TokenKind kind, ir::SourceLoc where, std::string_view spelling = {}) {
    return tokens_.emplace_back(Token{kind, spelling, where, scanner_.where()});
  }

  void readToken() {
    const char32_t c = scanner_.peek();
    const size_t start = scanner_.offset(), index = tokens_.size();
    if (const std::optional<StringForm> form = isOneOf(c, U"\"$@") ? readStringOpening(scanner_) : std::nullopt) {
      readString(*form);
      tokens_[index].source = tokens_.back().source = scanner_.since(start);
      return;
    }

    Token token{.where = scanner_.where()};
    if (isIdentifierStart(c) || (c == '@' && isIdentifierStart(scanner_.peek(1)))) {
      scanner_.advance();
      scanner_.takeWhile(isIdentifierPart);
      const bool isKeyword = std::binary_search(std::begin(keywords), std::end(keywords), scanner_.since(start));
      token.kind = isKeyword ? TokenKind::Keyword : TokenKind::Identifier;
    } else if (isDigit(c) || (c == '.' && isDigit(scanner_.peek(1)))) {
      token.kind = TokenKind::Number;
      token.number = readNumber(scanner_);
    } else if (c == '\\' && isOneOf(scanner_.peek(1), U"uU")) {
      unsupported(token.where, "a Unicode escape in a name is");
    } else if (c == '\'') {
      token.kind = TokenKind::Character;
      token.character = readCharacter(scanner_);
    } else {
      token.kind = TokenKind::Symbol;
      readSymbol(c);
    }
    token.source = token.spelling = scanner_.since(start);
    token.end = scanner_.where();
    tokens_.push_back(std::move(token));
  }

  /// Brackets of any shape pair up here. The parser reports those that do not match.
  void readSymbol(char32_t c) {
    if (isOneOf(c, openers)) {
      open_.push_back(tokens_.size());
    } else if (isOneOf(c, closers)) {
      if (!open_.empty()) tokens_[open_.pop_back_val()].closer = tokens_.size();
    } else if (!isOneOf(c, operators)) {
      scanner_.rejectCharacter();
    } else if (isOneOf(scanner_.peek(1), operators)) {
      for (const std::string_view symbol : compoundSymbols)
        if (scanner_.consume(symbol)) return;
    }
    scanner_.advance();
  }

  void readString(const StringForm& form) {
    const NestingGuard guard(depth_, form.where);
    if (form.dollars > 0) add(TokenKind::InterpolationStart, form.where);
    llvm::SmallVector<size_t> segments;
    while (true) {
      StringSegment segment = readStringSegment(scanner_, form);
      segments.push_back(tokens_.size());
      add(TokenKind::String, form.where).text = std::move(segment.text);
      if (!segment.opensHole) break;
      readHole(form);
    }
    if (form.dollars > 0) add(TokenKind::InterpolationEnd, scanner_.where());
    if (scanner_.consume("u8")) fail(form.where, "UTF-8 string literals are not supported");
    if (!form.isRaw()) return;
    llvm::SmallVector<std::string*> texts;
    for (const size_t index : segments) texts.push_back(&tokens_[index].text);
    trimRawString(texts, form);
  }

  // hole = '{' token* (':' format)? '}'
  void readHole(const StringForm& form) {
    const ir::SourceLoc start = scanner_.where();
    const size_t opener = tokens_.size(), outerBrackets = open_.size();
    add(TokenKind::Symbol, start, "{");
    for (scanner_.skipTrivia(); !scanner_.atEnd(); scanner_.skipTrivia()) {
      const bool isOutermost = open_.size() <= outerBrackets;
      if (isOutermost && isOneOf(scanner_.peek(), U":;)]}") && !scanner_.rest().starts_with("::")) break;
      readToken();
    }
    if (const ir::SourceLoc colon = scanner_.where(); scanner_.consume(":"))
      add(TokenKind::Format, colon).text = readFormat(scanner_, form);
    const ir::SourceLoc end = scanner_.where();
    if (!scanner_.consume(std::string(form.dollars, '}'))) fail(start, "expected `}` to close this interpolation");
    tokens_[opener].closer = tokens_.size();
    add(TokenKind::Symbol, end, "}");
  }

  Scanner scanner_;
  Directives directives_;
  std::vector<Token> tokens_;
  llvm::SmallVector<size_t> open_;
  unsigned depth_ = 0;
};

} // namespace

LexedFile tokenize(std::string_view text, uint32_t firstLine, const Settings& settings) {
  return Lexer(text, firstLine, settings).run();
}

} // namespace funarg::frontend::csharp

#include "frontend/lam/lexer.h"

#include "frontend/lam/limits.h"
#include "ir/printer/spelling.h"

namespace funarg::frontend::lam {
namespace {

using Kind = Token::Kind;

constexpr std::string_view pairedSymbols[] = {"=>", "->", "..", "==", "!=", "<=", ">=", "<<",
                                              ">>", "&&", "||", "+=", "-=", "*=", "/=", "%="};
constexpr std::string_view singleSymbols = "()[]{}<>=+-*/%&|^!.,:;";

class Lexer {
public:
  Lexer(std::string_view text, uint32_t firstLine, ir::OriginId firstId)
      : scanner_(text, firstLine), firstId_(firstId) {}

  TokenList run() {
    ir::SourceLoc end = scanner_.where();
    scanner_.skipTrivia();
    list_.isLowered = scanner_.rest().starts_with("@format");
    for (; !scanner_.atEnd(); scanner_.skipTrivia()) {
      const size_t start = scanner_.offset();
      const ir::OriginId id{firstId_.index + static_cast<uint32_t>(list_.tokens.size())};
      Token token{.where = {scanner_.where(), id, list_.isLowered ? ir::Author::Compiler : ir::Author::User}};
      if (list_.tokens.size() == maxTokens)
        fail(token.where, "this file is too long: the limit is " + std::to_string(maxTokens) + " tokens");
      token.kind = scan();
      token.text = scanner_.since(start);
      if (token.kind == Kind::QuotedName) token.text = token.text.substr(1, token.text.size() - 2);
      if (token.kind == Kind::Symbol) pairParentheses(token);
      list_.tokens.push_back(token);
      end = scanner_.where();
    }
    list_.tokens.push_back({.where = end});
    return std::move(list_);
  }

private:
  Kind scan() {
    const char32_t c = scanner_.peek();
    if (isDigit(c)) return scanNumber();
    if (list_.isLowered && (scanner_.rest().starts_with("u\"") || scanner_.rest().starts_with("u'")))
      scanner_.advance();
    if (scanner_.peek() == '"') return scanQuoted(Kind::String, "string");
    if (scanner_.peek() == '\'') return scanQuoted(Kind::Character, "character");
    if (isIdentifierStart(c)) {
      const std::string_view word = scanner_.takeWhile(isIdentifierPart);
      if (word == "_" || ir::spelling::isKeyword(word)) return Kind::Symbol;
      return c >= 'A' && c <= 'Z' ? Kind::CapitalName : Kind::Name;
    }
    if (list_.isLowered && c == '`') return scanQuoted(Kind::QuotedName, "name");
    if ((c == '@' || (list_.isLowered && (c == '#' || c == '$'))) && isIdentifierPart(scanner_.peek(1)))
      return scanPrefixedWord();
    return scanSymbol();
  }

  Kind scanPrefixedWord() {
    if (!list_.isLowered)
      fail(scanner_.where(), "`@` forms belong to lowered programs, which start with `@format " +
                                 std::to_string(ir::spelling::formatVersion) + ";`");
    const char32_t prefix = scanner_.advance();
    scanner_.takeWhile(isIdentifierPart);
    if (prefix == '$') return Kind::Name;
    return prefix == '@' ? Kind::Sigil : Kind::Label;
  }

  /// Takes all that could be meant as one number. `readNumber` finds out if it is one.
  Kind scanNumber() {
    const size_t start = scanner_.offset();
    const bool isHex = scanner_.takeWhile(isIdentifierPart).starts_with("0x");
    const bool isTupleIndex = !list_.tokens.empty() && list_.tokens.back().text == ".";
    if (isHex || isTupleIndex) return Kind::Number;
    const auto continueAfter = [&](char32_t c) {
      if (scanner_.peek() != c || !isDigit(scanner_.peek(1))) return;
      scanner_.advance();
      scanner_.takeWhile(isIdentifierPart);
    };
    continueAfter('.');
    if (const char last = scanner_.since(start).back(); last == 'e' || last == 'E')
      continueAfter(scanner_.peek() == '+' ? '+' : '-');
    return Kind::Number;
  }

  Kind scanQuoted(Kind kind, const std::string& what) {
    const Scanner start = scanner_;
    const char32_t quote = scanner_.advance();
    if (kind == Kind::QuotedName && scanner_.peek() == quote) fail(start.where(), "a name cannot be empty");
    for (char32_t c = scanner_.advance(); c != quote; c = scanner_.advance()) {
      if (c == '\\' && kind != Kind::QuotedName) c = scanner_.advance();
      if (c == 0 || isLineBreak(c)) start.rejectUnclosed(what);
    }
    return kind;
  }

  Kind scanSymbol() {
    const char32_t c = scanner_.peek();
    if (c >= 0x80 || singleSymbols.find(static_cast<char>(c)) == std::string_view::npos) scanner_.rejectCharacter();
    for (const std::string_view symbol : pairedSymbols)
      if (static_cast<char32_t>(symbol[0]) == c && scanner_.consume(symbol)) return Kind::Symbol;
    scanner_.advance();
    return Kind::Symbol;
  }

  void pairParentheses(const Token& token) {
    if (token.text == "(") {
      open_.push_back(list_.tokens.size());
    } else if (token.text == ")" && !open_.empty()) {
      list_.tokens[open_.back()].closer = list_.tokens.size();
      open_.pop_back();
    }
  }

  Scanner scanner_;
  ir::OriginId firstId_;
  TokenList list_;
  std::vector<size_t> open_;
};

} // namespace

TokenList tokenize(std::string_view text, uint32_t firstLine, ir::OriginId firstId) {
  return Lexer(text, firstLine, firstId).run();
}

} // namespace funarg::frontend::lam

// The parser's view of its tokens, and its messages about the ones that it does not expect.
#include "frontend/lam/literals.h"
#include "frontend/lam/parser.h"

namespace funarg::frontend::lam {
namespace {

std::string describe(const Token& token) {
  if (token.kind == Token::Kind::End) return "the end of the file";
  if (token.kind == Token::Kind::String) return "a string";
  const bool isKeyword = token.kind == Token::Kind::Symbol && ir::spelling::isKeyword(token.text);
  return (isKeyword ? "the keyword " : "") + quoted(token.text);
}

SourceLoc endOf(const Token& token) {
  Scanner scanner(token.text);
  while (!scanner.atEnd()) scanner.advance();
  const uint32_t backticks = token.kind == Token::Kind::QuotedName ? 2 : 0;
  return {token.where.line, token.where.column + scanner.where().column - 1 + backticks};
}

} // namespace

const Token& Parser::take() {
  const Token& token = peek();
  if (token.kind != Kind::End) ++next_;
  return token;
}

bool Parser::at(std::string_view symbol, size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == Kind::Symbol || token.kind == Kind::Sigil) && token.text == symbol;
}

bool Parser::accept(std::string_view symbol) {
  if (at(symbol)) return ++next_, true;
  // The `>` that closes type arguments may be the first half of `>>` or `>=`.
  if (symbol != ">" || !(at(">>") || at(">="))) return false;
  tokens_[next_].text.remove_prefix(1);
  ++tokens_[next_].where.column;
  return true;
}

void Parser::expect(std::string_view symbol) {
  if (accept(symbol)) return;
  // A forgotten `;` is best shown where it belongs, and not on the next line.
  if (symbol == ";" && peek().where.line > tokens_[next_ - 1].where.line)
    fail(endOf(tokens_[next_ - 1]), "expected `;` at the end of this line");
  failExpecting(quoted(symbol));
}

void Parser::failExpecting(const std::string& what) const {
  fail(peek().where, "expected " + what + ", found " + describe(peek()));
}

Identifier Parser::expectName(Kind kind, const std::string& what) {
  const Token& token = peek();
  if (token.kind == kind || token.kind == Kind::QuotedName) return {take().text, token.where};
  if (token.kind == Kind::Name) fail(token.where, "the name of " + what + " starts with a capital A to Z");
  if (token.kind == Kind::CapitalName) fail(token.where, "the name of " + what + " cannot start with a capital A to Z");
  failExpecting("the name of " + what);
}

size_t Parser::expectWord(std::initializer_list<std::string_view> words) {
  std::string choices;
  for (const std::string_view& word : words) {
    if (peek().text == word) return take(), &word - words.begin();
    choices += (choices.empty() ? "" : " or ") + quoted(word);
  }
  failExpecting(choices);
}

uint32_t Parser::expectCount() {
  if (peek().kind == Kind::Number) {
    const ir::Constant number = readNumber(peek(), false, false);
    if (number.type == ir::intType && std::in_range<uint32_t>(number.bits)) return take(), number.bits;
  }
  failExpecting("a small whole number");
}

bool Parser::parseList(std::string_view closer, llvm::function_ref<void()> parseItem) {
  const llvm::SaveAndRestore inBrackets(isInGuard_, false);
  bool endsInComma = false;
  while (!accept(closer)) {
    parseItem();
    endsInComma = accept(",");
    if (endsInComma) continue;
    if (!accept(closer)) failExpecting("`,` or " + quoted(closer));
    break;
  }
  return endsInComma;
}

} // namespace funarg::frontend::lam

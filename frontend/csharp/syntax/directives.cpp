#include "frontend/csharp/syntax/directives.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

constexpr std::string_view ignored[] = {"region", "endregion", "nullable", "pragma", "warning"};

bool isBlank(char32_t c) { return c == ' ' || c == '\t'; }

} // namespace

Directives::Directives(Scanner& scanner, const Settings& settings) : scanner_(scanner) {
  for (const std::string& symbol : settings.allSymbols()) symbols_.insert(symbol);
}

void Directives::read() {
  readLine();
  while (!isActive() && !scanner_.takeWhile(isLineBreak).empty()) {
    scanner_.takeWhile(isBlank);
    if (scanner_.peek() == '#') readLine();
    scanner_.skipLine();
  }
}

void Directives::finish() const {
  if (!open_.empty()) fail(open_.back().where, "this `#if` is never closed: expected `#endif`");
}

void Directives::readLine() {
  const ir::SourceLoc where = scanner_.where();
  scanner_.advance();
  // `#!` and `#:` set up a file-based app.
  const bool isForTools = scanner_.peek() == '!' || scanner_.peek() == ':';
  const std::string_view name = readWord();
  if (name == "if") open_.push_back({where, !isActive()});
  if (name == "if" || name == "elif" || name == "else" || name == "endif") {
    readBranch(name, where);
  } else if (isActive() && !isForTools) {
    if (name == "define")
      symbols_.insert(readWord());
    else if (name == "undef")
      symbols_.erase(readWord());
    else if (name == "line")
      renumbering_ = renumbering_.value_or(where);
    else if (name == "error")
      fail(where, "#error" + std::string(scanner_.takeWhile(std::not_fn(isLineBreak))));
    else if (!llvm::is_contained(ignored, name))
      fail(where, "unknown directive `#" + std::string(name) + "`");
  }
  scanner_.skipLine();
}

void Directives::readBranch(std::string_view name, ir::SourceLoc where) {
  if (open_.empty()) fail(where, "this `#" + std::string(name) + "` has no `#if`");
  if (name == "endif") return open_.pop_back();
  Conditional& conditional = open_.back();
  if (conditional.sawElse) fail(where, "expected `#endif` after `#else`");
  conditional.sawElse = name == "else";
  conditional.isActive = !conditional.isSettled && (conditional.sawElse || readOr());
  conditional.isSettled |= conditional.isActive;
}

// or = and ('||' and)*
bool Directives::readOr() {
  bool value = readAnd();
  while (accept("||")) value |= readAnd();
  return value;
}

// and = equality ('&&' equality)*
bool Directives::readAnd() {
  bool value = readEquality();
  while (accept("&&")) value &= readEquality();
  return value;
}

// equality = operand (('==' | '!=') operand)*
bool Directives::readEquality() {
  bool value = readOperand();
  while (true) {
    if (accept("=="))
      value = value == readOperand();
    else if (accept("!="))
      value = value != readOperand();
    else
      return value;
  }
}

// operand = '!' operand | '(' or ')' | 'true' | 'false' | symbol
bool Directives::readOperand() {
  const NestingGuard guard(depth_, scanner_.where());
  if (accept("!")) return !readOperand();
  if (accept("(")) {
    const bool value = readOr();
    if (!accept(")")) fail(scanner_.where(), "expected `)` in this condition");
    return value;
  }
  const std::string_view symbol = readWord();
  if (symbol.empty()) fail(scanner_.where(), "expected a symbol in this condition");
  return symbol == "true" || symbols_.contains(symbol);
}

std::string_view Directives::readWord() {
  scanner_.takeWhile(isBlank);
  return scanner_.takeWhile(isIdentifierPart);
}

bool Directives::accept(std::string_view symbol) {
  scanner_.takeWhile(isBlank);
  return scanner_.consume(symbol);
}

} // namespace funarg::frontend::csharp

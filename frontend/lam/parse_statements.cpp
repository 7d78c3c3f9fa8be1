// Parses blocks, statements, and the expressions that end in a brace.
#include "frontend/lam/parser.h"

namespace funarg::frontend::lam {

// block = "{" stmt* [expr] "}"
// stmt  = let | local-function | expr ";" | braced
Expr* Parser::parseBlock() {
  const Origin where = peek().where;
  expect("{");
  const llvm::SaveAndRestore inBrackets(isInGuard_, false);
  Block block;
  while (!accept("}")) {
    if (peek().kind == Kind::End) fail(where, "this `{` is never closed");
    if (at("let") || at("var")) {
      block.statements.emplace_back(parseLet());
    } else if (atLocalFunction()) {
      LocalFunctions neighbours;
      while (atLocalFunction()) neighbours.push_back(parseLocalFunction());
      block.statements.emplace_back(std::move(neighbours));
    } else {
      const bool isBraced = atBraced();
      Expr* expr = isBraced ? parseBraced() : parseExpr();
      if (at("}")) {
        block.result = expr;
      } else if (peek().kind != Kind::End) {
        const bool hasSemicolon = !isBraced || at(";");
        if (hasSemicolon) expect(";");
        block.statements.emplace_back(ExprStatement{expr, hasSemicolon});
      }
    }
  }
  return make(where, std::move(block));
}

// let = "let" pattern [":" type] "=" expr ";" | "var" name [":" type] "=" expr ";"
Let Parser::parseLet() {
  Let let;
  if (take().text == "var") {
    const Identifier name = expectName(Kind::Name, "a variable");
    let.pattern = {Local{.name = name, .isMutable = true}, name.where};
  } else {
    let.pattern = parsePattern();
  }
  let.type = parseTypeAfter(":");
  expect("=");
  let.value = parseExpr();
  expect(";");
  return let;
}

bool Parser::atLocalFunction() const {
  size_t ahead = 0;
  while (atMark(ahead)) {
    const Token& after = peek(++ahead);
    if (after.closer != 0) ahead = after.closer + 1 - next_;
  }
  return at("fn", ahead) || (at("static", ahead) && at("fn", ahead + 1));
}

// local-function = {mark*} ["static"] "fn" name "(" params ")" ["->" type] block
LocalFunction Parser::parseLocalFunction() {
  const NestingGuard guard(depth_, peek().where);
  std::unique_ptr<Marks> marks = atMark() ? parseMarks() : nullptr;
  const Origin where = peek().where;
  const bool isStatic = accept("static");
  expect("fn");
  const Identifier name = expectName(Kind::Name, "a function");
  if (at("<")) fail(peek().where, "a local function has one type; move it to the top level to make it generic");
  Lambda code = parseSignatureAndBody();
  code.isStatic = isStatic;
  Expr* lambda = make(where, std::move(code));
  lambda->marks = std::move(marks);
  return {{.name = name, .isStaticFunction = isStatic}, lambda};
}

bool Parser::atBraced() const {
  return at("{") || at("if") || at("while") || at("for") || at("match") || at("@loop") || at("@try") ||
         peek().kind == Kind::Label;
}

// braced = if | match | {try}
//        | {[label ":"]} (block | "while" expr block | "for" name "in" expr ".." expr block
//                        | {"@loop" ["@goto"] block})
Expr* Parser::parseBraced() {
  const NestingGuard guard(depth_, peek().where);
  if (at("if")) return parseIf();
  if (at("match")) return parseMatch();
  if (at("@try")) return parseTry();
  std::string_view label;
  if (peek().kind == Kind::Label) {
    label = take().text;
    expect(":");
  }
  const Origin where = peek().where;
  if (accept("@loop")) {
    const bool standsForGoto = accept("@goto");
    return make(where, While{label, nullptr, parseBlock(), standsForGoto});
  }
  if (accept("while")) return make(where, While{label, parseExpr(), parseBlock()});
  if (accept("for")) {
    auto counter = std::make_unique<Pattern>(parseVariablePattern());
    expect("in");
    Expr* low = parseExpr();
    expect("..");
    return make(where, For{label, std::move(counter), low, parseExpr(), parseBlock()});
  }
  return label.empty() ? parseBlock() : make(where, LabelledBlock{label, parseBlock()});
}

// if = "if" {["@bound" name "(" name ")" "="]} expr block ["else" (block | if)]
Expr* Parser::parseIf() {
  const Origin where = take().where;
  std::unique_ptr<BoundTest> test;
  if (accept("@bound")) {
    const Code code = parseCode();
    expect("(");
    test = std::make_unique<BoundTest>(BoundTest{code, parseVariablePattern()});
    expect(")");
    expect("=");
  }
  If choice{std::move(test), parseExpr(), parseBlock(), nullptr};
  if (accept("else")) choice.otherwise = at("if") ? parseBraced() : parseBlock();
  return make(where, std::move(choice));
}

// match = "match" expr "{" (alternatives [guard] "=>" expr),* "}"
Expr* Parser::parseMatch() {
  const Origin where = take().where;
  Match match{parseExpr()};
  expect("{");
  const llvm::SaveAndRestore inBrackets(isInGuard_, false);
  while (!accept("}")) {
    Pattern pattern = parseAlternatives();
    Expr* guard = at("if") ? parseGuard() : nullptr;
    expect("=>");
    const bool isBraced = atBraced();
    match.arms.push_back({std::move(pattern), guard, isBraced ? parseBraced() : parseExpr()});
    if (!accept(",") && !isBraced && !at("}")) failExpecting("`,` or `}`");
  }
  return make(where, std::move(match));
}

// guard = "if" expr
Expr* Parser::parseGuard() {
  take();
  const llvm::SaveAndRestore inGuard(isInGuard_, true);
  return parseExpr();
}

// try = "@try" block ["@filter" clause] "@catch" clause
Expr* Parser::parseTry() {
  const Origin where = take().where;
  Try attempt{parseBlock()};
  if (accept("@filter")) attempt.filter = parseClause();
  expect("@catch");
  attempt.handler = parseClause();
  return make(where, std::move(attempt));
}

// clause = "(" name ")" block
std::unique_ptr<Clause> Parser::parseClause() {
  expect("(");
  Pattern exception = parseVariablePattern();
  expect(")");
  return std::make_unique<Clause>(Clause{std::move(exception), parseBlock()});
}

// suspend = "@suspend" "(" name "," integer ")" block
Expr* Parser::parseSuspend() {
  const NestingGuard guard(depth_, peek().where);
  const Origin where = take().where;
  expect("(");
  Expr* holder = parseName();
  expect(",");
  const Origin pointWhere = peek().where;
  const uint32_t point = expectCount();
  if (!std::in_range<int32_t>(point)) fail(pointWhere, "a point is an integer that fits in 31 bits");
  expect(")");
  return make(where, Suspend{holder, static_cast<int32_t>(point), parseBlock()});
}

} // namespace funarg::frontend::lam

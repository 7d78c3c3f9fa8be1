// Parses operators, calls, lambdas and literals.
#include "frontend/lam/literals.h"
#include "frontend/lam/parser.h"

#include <limits>

namespace funarg::frontend::lam {

using ir::spelling::binaryOperator;
using ir::spelling::BinaryOperator;
using ir::spelling::tighter;

Expr* Parser::make(Origin where, Expr::Node node) {
  where.id = {program_.originCount++};
  program_.expressions.push_back({std::move(node), where});
  return &program_.expressions.back();
}

// expr = binary [("=" | "+=" | "-=" | "*=" | "/=" | "%=") expr]
Expr* Parser::parseExpr() {
  const NestingGuard guard(depth_, peek().where);
  Expr* left = parseBinary(Precedence::Or);
  const Token& token = peek();
  if (token.kind != Kind::Symbol || !token.text.ends_with('=')) return left;
  take();
  return make(token.where, Assignment{binaryOperator(token.text.substr(0, 1)), left, parseExpr()});
}

// binary = prefix (op prefix)*
Expr* Parser::parseBinary(Precedence loosest) {
  Expr* left = parsePrefix();
  for (unsigned length = 0; peek().kind == Kind::Symbol; ++length) {
    const Token& token = peek();
    const BinaryOperator* op = binaryOperator(token.text);
    if (!op && !at("&&") && !at("||")) break;
    const Precedence precedence = op ? op->precedence : at("&&") ? Precedence::And : Precedence::Or;
    if (precedence < loosest) break;
    checkChain(length);
    take();
    Expr* right = parseBinary(tighter(precedence));
    left = op ? make(token.where, Binary{op, left, right})
              : make(token.where, Logical{precedence == Precedence::And, left, right});
  }
  return left;
}

void Parser::checkChain(unsigned length) const {
  if (length >= NestingGuard::defaultLimit)
    fail(peek().where, "this chain is too long: the limit is " + counted(NestingGuard::defaultLimit, "operation"));
}

// prefix = ("-" | "!" | {"&" | "*" | mark | ("@bind" | "@method") name}) prefix | postfix
Expr* Parser::parsePrefix() {
  const Origin where = peek().where;
  const bool isOperator = at("!") || (at("-") && !atNumber(1));
  const bool isOnAddress = program_.isLowered && (at("&") || at("*"));
  if (!isOperator && !isOnAddress && !atMark() && !at("@bind") && !at("@method")) return parsePostfix();

  const NestingGuard guard(depth_, where);
  if (isOperator) return make(where, Unary{take().text == "!" ? ir::PrimOp::Not : ir::PrimOp::Neg, parsePrefix()});
  if (accept("&")) return make(where, AddressOf{parsePrefix()});
  if (accept("*")) return make(where, Dereference{parsePrefix()});
  if (!atMark()) return make(where, Binding{take().text == "@method", parseCode(), parsePrefix()});
  std::unique_ptr<Marks> marks = parseMarks();
  Expr* marked = parsePrefix();
  if (marked->marks) fail(where, "write all the marks of one operation together");
  marked->marks = std::move(marks);
  return marked;
}

bool Parser::atMark(size_t ahead) const {
  constexpr std::string_view marks[] = {"@at",       "@stack",    "@static",   "@notail", "@anonymous", "@owner",
                                        "@uncached", "@identity", "@noinline", "@class",  "@tag"};
  return peek(ahead).kind == Kind::Sigil && std::ranges::count(marks, peek(ahead).text) != 0;
}

// mark = "@at" "(" (integer ":" integer | "caller") ")" | "@stack" | "@static" | "@notail" | "@noinline"
//      | "@anonymous" | "@uncached" | "@owner" "(" string ")" | "@identity" "(" expr ")"
//      | "@class" "(" Name ")" | "@tag" "(" ["-"] integer ")"
std::unique_ptr<Marks> Parser::parseMarks() {
  auto marks = std::make_unique<Marks>();
  while (atMark()) {
    const std::string_view mark = take().text;
    if (mark == "@stack" || mark == "@static") {
      marks->placement = mark == "@stack" ? ir::Placement::Stack : ir::Placement::Static;
    } else if (mark == "@notail") {
      marks->isPlainCall = true;
    } else if (mark == "@anonymous") {
      marks->isAnonymousMethod = true;
    } else if (mark == "@noinline") {
      marks->isNeverInlined = true;
    } else if (mark == "@uncached") {
      marks->caching.neverCached = true;
    } else {
      parseMarkArgument(mark, *marks);
    }
  }
  return marks;
}

void Parser::parseMarkArgument(std::string_view mark, Marks& marks) {
  expect("(");
  if (mark == "@at" && peek().text == "caller") {
    take();
    marks.site = Origin(SourceLoc{}, {}, ir::Author::Library);
  } else if (mark == "@at") {
    const uint32_t line = expectCount();
    expect(":");
    marks.site = Origin(SourceLoc{line, expectCount()}, {}, line == 0 ? ir::Author::Compiler : ir::Author::User);
  } else if (mark == "@owner") {
    if (peek().kind != Kind::String) failExpecting("a string");
    marks.caching.owner = readString(take(), true).bytes;
  } else if (mark == "@class") {
    marks.ofClass = parseClassName();
  } else if (mark == "@tag") {
    marks.tag = parseTag();
  } else {
    marks.identity = parseExpr();
  }
  expect(")");
}

int32_t Parser::parseTag() {
  const Origin where = peek().where;
  const std::optional<ir::Constant> tag = acceptConstant();
  if (!tag || tag->type != ir::intType || !std::in_range<int32_t>(tag->bits))
    fail(where, "a tag is an integer that fits in 32 bits");
  return static_cast<int32_t>(tag->bits);
}

// postfix = primary ("(" expr,* ")" | "[" expr "]" | "." (name | {integer}))*
Expr* Parser::parsePostfix() {
  Expr* expr = parsePrimary();
  for (unsigned length = 0;; ++length) {
    const Origin where = peek().where;
    checkChain(length);
    if (accept("(")) {
      // In `f(a)(b)` the two calls need positions of their own.
      expr = make(expr->as<Name>() || expr->as<Member>() ? expr->where : where, Call{expr, parseExprs(")")});
    } else if (accept("[")) {
      expr = make(where, Index{expr, parseExpr()});
      expect("]");
    } else if (accept(".")) {
      const Identifier name{peek().text, peek().where};
      if (program_.isLowered && peek().kind == Kind::Number)
        take();
      else
        expectName(Kind::Name, "a field or a method");
      expr = make(name.where, Member{expr, name});
    } else {
      return expr;
    }
  }
}

// primary = literal | lambda | name | Name | "(" expr,* ")" | "[" expr,* "]" | braced
//         | "return" [expr] | "break" {[label [expr]]} | "continue" {[label]} | {"@zero" ["(" type ")"]}
//         | {sigil ["<" type ">"] | class-test | suspend | "@invoke" name "(" expr,+ ")"}
Expr* Parser::parsePrimary() {
  const Origin where = peek().where;
  if (const std::optional<ir::Constant> constant = acceptConstant()) return make(where, *constant);
  if (peek().kind == Kind::String) return make(where, readString(take(), program_.isLowered));
  if (atLambda()) return parseLambda();
  if (atBraced()) return parseBraced();
  if (accept("(")) {
    Tuple tuple;
    const bool endsInComma = parseList(")", [&] { tuple.elements.push_back(parseExpr()); });
    return isGrouping(endsInComma, tuple.elements.size()) ? tuple.elements.front() : make(where, std::move(tuple));
  }
  if (accept("[")) return make(where, Array{parseExprs("]")});
  if (accept("return")) return make(where, Return{parseOptionalExpr()});
  if (at("break") || at("continue")) {
    Jump jump{.isBreak = take().text == "break"};
    if (peek().kind == Kind::Label) jump.label = take().text;
    if (jump.isBreak && !jump.label.empty()) jump.value = parseOptionalExpr();
    return make(where, jump);
  }
  if (accept("@zero")) {
    Zero zero{parseTypeAfter("(")};
    if (zero.type) expect(")");
    return make(where, std::move(zero));
  }
  if (at("@is")) return parseClassTest();
  if (at("@suspend")) return parseSuspend();
  if (!accept("@invoke")) return parseName();
  const SelectorName selector = parseSelectorName();
  expect("(");
  if (at(")")) failExpecting("the object to invoke it on");
  return make(where, Invoke{selector, parseExprs(")")});
}

Expr* Parser::parseName() {
  if (!atName() && peek().kind != Kind::Sigil) failExpecting("an expression");
  const Token& token = take();
  Name name{token.text};
  if (token.kind == Kind::Sigil) name.typeArgument = parseTypeAfter("<");
  if (name.typeArgument) expect(">");
  return make(token.where, std::move(name));
}

// class-test = "@is" "(" expr ("," Name)* ")"
Expr* Parser::parseClassTest() {
  const Origin where = take().where;
  expect("(");
  ClassTest test{parseExpr()};
  while (accept(",")) test.classes.push_back(parseClassName());
  expect(")");
  return make(where, std::move(test));
}

bool Parser::atNumber(size_t ahead) const {
  return peek(ahead).kind == Kind::Number || at("@inf", ahead) || at("@nan", ahead) || at("@inf32", ahead) ||
         at("@nan32", ahead);
}

// constant = ["-"] (number | {"@inf" | "@nan" | "@inf32" | "@nan32"}) | character | "true" | "false"
std::optional<ir::Constant> Parser::acceptConstant() {
  if (at("true") || at("false")) return ir::Constant{ir::boolType, take().text == "true"};
  if (peek().kind == Kind::Character) return readCharacter(take(), program_.isLowered);
  if (!atNumber(at("-") ? 1 : 0)) return std::nullopt;
  const bool isNegated = accept("-");
  if (peek().kind == Kind::Number) return readNumber(take(), isNegated, program_.isLowered);
  using Limits = std::numeric_limits<double>;
  const std::string_view name = take().text;
  const double value = name.starts_with("@inf") ? Limits::infinity() : Limits::quiet_NaN();
  return ir::Constant{name.ends_with("32") ? ir::float32Type : ir::floatType,
                      std::bit_cast<int64_t>(isNegated ? -value : value)};
}

bool Parser::atLambda() const {
  if (isInGuard_) return false;
  if (peek().closer != 0) return at("=>", peek().closer + 1 - next_);
  return at("static") || ((atName() || at("_")) && at("=>", 1));
}

// lambda = ["static"] (name | "(" params ")") "=>" expr
Expr* Parser::parseLambda() {
  const Origin where = peek().where;
  Lambda lambda{.isStatic = accept("static")};
  if (at("("))
    lambda.params = parseParameters();
  else
    lambda.params.push_back({parseVariablePattern()});
  expect("=>");
  lambda.body = parseExpr();
  return make(where, std::move(lambda));
}

Expr* Parser::parseOptionalExpr() {
  return at(";") || at("}") || at(",") || at(")") || at("]") ? nullptr : parseExpr();
}

std::vector<Expr*> Parser::parseExprs(std::string_view closer) {
  std::vector<Expr*> exprs;
  parseList(closer, [&] { exprs.push_back(parseExpr()); });
  return exprs;
}

} // namespace funarg::frontend::lam

// Parses expressions from the loosest operators down to the postfix ones.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

using namespace ast;

namespace {

struct BinaryOperator {
  std::string_view spelling;
  BinaryOp op;
  Precedence precedence;
};

constexpr BinaryOperator binaryOperators[] = {
    {"??", BinaryOp::Coalesce, Precedence::Coalesce},
    {"||", BinaryOp::LogicalOr, Precedence::LogicalOr},
    {"&&", BinaryOp::LogicalAnd, Precedence::LogicalAnd},
    {"|", BinaryOp::Or, Precedence::Or},
    {"^", BinaryOp::Xor, Precedence::Xor},
    {"&", BinaryOp::And, Precedence::And},
    {"==", BinaryOp::Equal, Precedence::Equality},
    {"!=", BinaryOp::NotEqual, Precedence::Equality},
    {"<", BinaryOp::Less, Precedence::Relational},
    {"<=", BinaryOp::LessEqual, Precedence::Relational},
    {">", BinaryOp::Greater, Precedence::Relational},
    {">=", BinaryOp::GreaterEqual, Precedence::Relational},
    {"<<", BinaryOp::ShiftLeft, Precedence::Shift},
    {">>", BinaryOp::ShiftRight, Precedence::Shift},
    {">>>", BinaryOp::UnsignedShiftRight, Precedence::Shift},
    {"+", BinaryOp::Add, Precedence::Additive},
    {"-", BinaryOp::Subtract, Precedence::Additive},
    {"*", BinaryOp::Multiply, Precedence::Multiplicative},
    {"/", BinaryOp::Divide, Precedence::Multiplicative},
    {"%", BinaryOp::Remainder, Precedence::Multiplicative},
};

constexpr std::pair<std::string_view, UnaryOp> unaryOperators[] = {
    {"+", UnaryOp::Plus},       {"-", UnaryOp::Minus},   {"!", UnaryOp::Not},
    {"~", UnaryOp::Complement}, {"^", UnaryOp::FromEnd},
};

const BinaryOperator* findBinary(std::string_view spelling) {
  for (const BinaryOperator& binary : binaryOperators)
    if (binary.spelling == spelling) return &binary;
  return nullptr;
}

/// `??` alone groups to the right.
Precedence rightOperandOf(Precedence precedence) {
  return precedence == Precedence::Coalesce ? precedence : static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

/// `a?.b = c` assigns only if `a` is not null, so the assignment belongs at the end of the chain.
ExprPtr& assignedPart(ExprPtr& target) {
  auto* conditional = std::get_if<ConditionalAccess>(&target->node);
  return conditional ? assignedPart(conditional->access) : target;
}

} // namespace

Parser::Operator Parser::peekOperator() const {
  if (!at(TokenKind::Symbol)) return {};
  Operator result{std::string(peek().spelling)};
  for (size_t last = next_; result.tokenCount < 3; ++last, ++result.tokenCount) {
    if (!tokens_.is(last, ">") || !tokens_.touchesNext(last) || !tokens_.isAny(last + 1, {">", ">="})) break;
    result.spelling += tokens_[last + 1].spelling;
  }
  return result;
}

// expression = lambda | binary ('?' expression ':' expression | operator? '=' expression)?
ExprPtr Parser::parseExpression() {
  const Level level(*this);
  const SourceLoc where = here();
  if (at("async") && (atName(1) || at("static", 1) || at("delegate", 1) || (at("(", 1) && tokens_.startsLambda(next_))))
    refuse("`async` is");
  if (at("static") && at("async", 1)) refuse("`async` is");
  if (tokens_.startsLambda(next_)) return parseLambda();

  ExprPtr left = parseBinary(Precedence::Coalesce);
  if (accept("?")) {
    ExprPtr then = parseExpression();
    expect(":");
    return makeExpr(where, Conditional{std::move(left), std::move(then), parseExpression()});
  }
  auto [spelling, tokenCount] = peekOperator();
  if (!spelling.ends_with('=')) return left;
  next_ += tokenCount;
  spelling.pop_back();
  const BinaryOperator* compound = findBinary(spelling);
  ExprPtr& target = assignedPart(left);
  Assignment assignment{compound ? std::optional(compound->op) : std::nullopt, std::move(target), parseExpression()};
  target = makeExpr(where, std::move(assignment));
  return left;
}

// lambda = attributes 'static'? (name | type? parameters) '=>' (block | expression)
ExprPtr Parser::parseLambda() {
  Lambda lambda{.isNeverInlined = parseAttributes().isNeverInlined};
  const SourceLoc where = here();
  lambda.isStatic = accept("static");
  if (at("=>", 1)) {
    lambda.parameters.push_back({parseName()});
  } else {
    if (!at("(") || !tokens_.is(tokens_.pastBrackets(next_), "=>")) lambda.result = parseType();
    lambda.parameters = parseParameters(/*mayOmitTypes=*/true);
  }
  expect("=>");
  if (at("{"))
    lambda.body.block = parseBlock();
  else
    lambda.body.expression = parseExpression();
  return makeExpr(where, std::move(lambda));
}

// binary = range (operator binary | 'is' pattern | 'as' type | 'switch' arms)*
ExprPtr Parser::parseBinary(Precedence lowest) {
  const Level level(*this);
  const SourceLoc where = here();
  ExprPtr left = parseRange();
  for (;; deepen()) {
    if (at("with") && at("{", 1)) refuse("records (`with`) are");
    if (at("switch")) {
      left = parseSwitchExpression(std::move(left));
    } else if (lowest <= Precedence::Relational && accept("is")) {
      left = makeExpr(where, Is{std::move(left), parsePattern(Precedence::Shift)});
    } else if (lowest <= Precedence::Relational && accept("as")) {
      left = makeExpr(where, As{std::move(left), parseType(/*isInExpression=*/true)});
    } else {
      const auto [spelling, tokenCount] = peekOperator();
      const BinaryOperator* binary = findBinary(spelling);
      if (!binary || binary->precedence < lowest) return left;
      next_ += tokenCount;
      // A guard starts from a higher precedence, so its `=>` is not mistaken here.
      if (lowest == Precedence::Coalesce && tokens_.startsLambda(next_))
        fail(here(), "a lambda needs parentheses around it to be an operand of `" + spelling + "`");
      left = makeExpr(where, Binary{binary->op, std::move(left), parseBinary(rightOperandOf(binary->precedence))});
    }
  }
}

// arms = '{' (pattern ('when' binary)? '=>' expression ',')* '}'
ExprPtr Parser::parseSwitchExpression(ExprPtr subject) {
  const SourceLoc where = subject->where;
  // On a new line and with no brace, this is a `switch` statement after a missing `;`.
  if (!at("{", 1)) failExpected("`;`");
  advance();
  std::vector<SwitchArm> arms = parseList("{", "}", [&] {
    SwitchArm arm{parsePattern(Precedence::Or)};
    if (accept("when")) arm.guard = parseBinary(Precedence::LogicalOr);
    expect("=>");
    arm.value = parseExpression();
    return arm;
  });
  return makeExpr(where, SwitchExpr{std::move(subject), std::move(arms)});
}

// range = unary | unary? '..' unary?
ExprPtr Parser::parseRange() {
  const SourceLoc where = here();
  ExprPtr low = at("..") ? nullptr : parseUnary();
  if (!accept("..")) return low;
  return makeExpr(where, Range{std::move(low), tokens_.startsExpression(next_) ? parseUnary() : nullptr});
}

// unary = (operator | '++' | '--' | '(' type ')') unary | primary postfix*
ExprPtr Parser::parseUnary() {
  const SourceLoc where = here();
  const auto parseOperand = [&] {
    const Level level(*this);
    return parseUnary();
  };
  if (!at(TokenKind::Symbol)) return parsePostfix(parsePrimary());
  if (atAny({"&", "*"}) && atName(1)) refuse("unsafe code (pointers) is");
  for (const auto& [spelling, op] : unaryOperators)
    if (accept(spelling)) return makeExpr(where, Unary{op, parseOperand()});
  if (atAny({"++", "--"})) {
    const bool isDecrement = advance().spelling == "--";
    return makeExpr(where, Increment{parseOperand(), isDecrement});
  }
  if (!tokens_.startsCast(next_)) return parsePostfix(parsePrimary());
  advance();
  TypePtr type = parseType();
  expect(")");
  return makeExpr(where, Cast{std::move(type), parseOperand()});
}

// postfix = '.' name type-arguments? | '(' arguments ')' | '[' arguments ']' | '++' | '--' | '!' | '?' postfix+
ExprPtr Parser::parsePostfix(ExprPtr operand) {
  const SourceLoc where = operand->where;
  for (;; deepen()) {
    if (accept(".")) {
      MemberAccess access{std::move(operand), parseName()};
      if (tokens_.startsTypeArguments(next_)) access.typeArguments = parseTypeArguments();
      operand = makeExpr(where, std::move(access));
    } else if (at("(")) {
      operand = makeExpr(where, Invocation{std::move(operand), parseArguments("(", ")")});
    } else if (at("[")) {
      operand = makeExpr(where, ElementAccess{std::move(operand), parseArguments("[", "]")});
    } else if (atAny({"++", "--"})) {
      operand = makeExpr(where, Increment{std::move(operand), advance().spelling == "--", /*isPostfix=*/true});
    } else if (tokens_.startsConditionalAccess(next_)) {
      const Level level(*this);
      advance();
      ExprPtr access = parsePostfix(makeExpr(where, ConditionalReceiver{}));
      return makeExpr(where, ConditionalAccess{std::move(operand), std::move(access)});
    } else if (!accept("!")) {
      return operand;
    }
  }
}

} // namespace funarg::frontend::csharp

// Parses expressions from the loosest operators down to the postfix ones.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp::grammar {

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

// arms = '{' (pattern ('when' binary)? '=>' expression ',')* '}'
ExprPtr parseSwitchExpression(Cursor& in, ExprPtr subject) {
  const SourceLoc where = subject->where;
  // On a new line and with no brace, this is a `switch` statement after a missing `;`.
  if (!in.at("{", 1)) in.failExpected("`;`");
  in.advance();
  std::vector<SwitchArm> arms = parseList(in, "{", "}", [&] {
    SwitchArm arm{parsePattern(in, Precedence::Or)};
    if (in.accept("when")) arm.guard = parseBinary(in, Precedence::LogicalOr);
    in.expect("=>");
    arm.value = parseExpression(in);
    return arm;
  });
  return makeExpr(where, SwitchExpr{std::move(subject), std::move(arms)});
}

// postfix = '.' name type-arguments? | '(' arguments ')' | '[' arguments ']' | '++' | '--' | '!' | '?' postfix+
ExprPtr parsePostfix(Cursor& in, ExprPtr operand) {
  const SourceLoc where = operand->where;
  for (;; in.deepen()) {
    if (in.accept(".")) {
      operand = parseMemberAccess(in, std::move(operand));
    } else if (in.at("(")) {
      operand = makeExpr(where, Invocation{std::move(operand), parseArguments(in, "(", ")")});
    } else if (in.at("[")) {
      operand = makeExpr(where, ElementAccess{std::move(operand), parseArguments(in, "[", "]")});
    } else if (in.atAny({"++", "--"})) {
      operand = makeExpr(where, Increment{std::move(operand), in.advance().spelling == "--", /*isPostfix=*/true});
    } else if (in.startsConditionalAccess(in.next())) {
      const Cursor::Level level(in);
      in.advance();
      ExprPtr access = parsePostfix(in, makeExpr(where, ConditionalReceiver{}));
      return makeExpr(where, ConditionalAccess{std::move(operand), std::move(access)});
    } else if (!in.accept("!")) {
      return operand;
    }
  }
}

// unary = (operator | '++' | '--' | 'await' | '(' type ')') unary | primary postfix*
ExprPtr parseUnary(Cursor& in) {
  const SourceLoc where = in.here();
  const auto parseOperand = [&] {
    const Cursor::Level level(in);
    return parseUnary(in);
  };
  if (acceptAwait(in)) return makeExpr(where, Await{parseOperand()});
  if (!in.at(TokenKind::Symbol)) return parsePostfix(in, parsePrimary(in));
  if (in.atAny({"&", "*"}) && in.atName(1)) {
    in.tolerate("unsafe code (pointers) is");
    in.advance();
    Refused refused;
    refused.parts.push_back(parseOperand());
    return makeExpr(where, std::move(refused));
  }
  for (const auto& [spelling, op] : unaryOperators)
    if (in.accept(spelling)) return makeExpr(where, Unary{op, parseOperand()});
  if (in.atAny({"++", "--"})) {
    const bool isDecrement = in.advance().spelling == "--";
    return makeExpr(where, Increment{parseOperand(), isDecrement});
  }
  if (!in.startsCast(in.next())) return parsePostfix(in, parsePrimary(in));
  in.advance();
  TypePtr type = parseType(in);
  in.expect(")");
  return makeExpr(where, Cast{std::move(type), parseOperand()});
}

// range = unary | unary? '..' unary?
ExprPtr parseRange(Cursor& in) {
  const SourceLoc where = in.here();
  ExprPtr low = in.at("..") ? nullptr : parseUnary(in);
  if (!in.accept("..")) return low;
  return makeExpr(where, Range{std::move(low), in.startsExpression(in.next()) ? parseUnary(in) : nullptr});
}

} // namespace

bool acceptAwait(Cursor& in) {
  if (!in.atAwait()) return false;
  in.advance();
  in.function().awaits = true;
  return true;
}

Operator peekOperator(Cursor& in) {
  if (!in.at(TokenKind::Symbol)) return {};
  Operator result{std::string(in.peek().spelling)};
  for (size_t last = in.next(); result.tokenCount < 3; ++last, ++result.tokenCount) {
    if (!in.is(last, ">") || !in.touchesNext(last) || !in.isAny(last + 1, {">", ">="})) break;
    result.spelling += in[last + 1].spelling;
  }
  return result;
}

// expression = lambda | binary ('?' ref-expression ':' ref-expression | operator? '=' ref-expression)?
ExprPtr parseExpression(Cursor& in) {
  const Cursor::Level level(in);
  const SourceLoc where = in.here();
  if (in.startsLambda(in.next())) return parseLambda(in);

  ExprPtr left = parseBinary(in, Precedence::Coalesce);
  if (in.accept("?")) {
    ExprPtr then = parseRefExpression(in);
    in.expect(":");
    return makeExpr(where, Conditional{std::move(left), std::move(then), parseRefExpression(in)});
  }
  auto [spelling, tokenCount] = peekOperator(in);
  if (!spelling.ends_with('=')) return left;
  in.skip(tokenCount);
  spelling.pop_back();
  const BinaryOperator* compound = findBinary(spelling);
  ExprPtr& target = assignedPart(left);
  Assignment assignment{compound ? std::optional(compound->op) : std::nullopt, std::move(target),
                        compound ? parseExpression(in) : parseRefExpression(in)};
  target = makeExpr(where, std::move(assignment));
  return left;
}

// ref-expression = 'ref'? expression
ExprPtr parseRefExpression(Cursor& in) {
  if (!in.at("ref") || in.startsLambda(in.next())) return parseExpression(in);
  const SourceLoc where = in.advance().where;
  return makeExpr(where, Ref{parseExpression(in)});
}

// binary = range (operator binary | 'is' pattern | 'as' type | 'switch' arms | 'with' initializer)*
ExprPtr parseBinary(Cursor& in, Precedence lowest) {
  const Cursor::Level level(in);
  const SourceLoc where = in.here();
  ExprPtr left = parseRange(in);
  for (;; in.deepen()) {
    if (in.at("with") && in.at("{", 1)) {
      in.advance();
      left = makeExpr(where, With{std::move(left), parseInitializer(in)});
    } else if (in.at("switch")) {
      left = parseSwitchExpression(in, std::move(left));
    } else if (lowest <= Precedence::Relational && in.accept("is")) {
      left = makeExpr(where, Is{std::move(left), parsePattern(in, Precedence::Shift)});
    } else if (lowest <= Precedence::Relational && in.accept("as")) {
      left = makeExpr(where, As{std::move(left), parseType(in, /*isInExpression=*/true)});
    } else {
      const auto [spelling, tokenCount] = peekOperator(in);
      const BinaryOperator* binary = findBinary(spelling);
      if (!binary || binary->precedence < lowest) return left;
      in.skip(tokenCount);
      // A guard starts from a higher precedence, so its `=>` is not mistaken here.
      if (lowest == Precedence::Coalesce && in.startsLambda(in.next()))
        fail(in.here(), "a lambda needs parentheses around it to be an operand of `" + spelling + "`");
      left = makeExpr(where, Binary{binary->op, std::move(left), parseBinary(in, rightOperandOf(binary->precedence))});
    }
  }
}

} // namespace funarg::frontend::csharp::grammar

// Parses the expressions that no operator joins: literals, names and tuples.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

// keyword-expression = 'this' | 'base' | 'null' | 'true' | 'false' | creation | 'throw' expression
//                    | 'default' ('(' type ')')? | ('typeof' | 'sizeof') '(' type ')' | type-keyword
//                    | ('checked' | 'unchecked') '(' expression ')'
ExprPtr parseKeywordExpression(Cursor& in) {
  const SourceLoc where = in.here();
  const auto parseTypeOperand = [&] {
    in.expect("(");
    TypePtr type = parseType(in);
    in.expect(")");
    return type;
  };
  if (in.accept("this")) return makeExpr(where, This{});
  if (in.accept("base")) {
    if (!in.atAny({".", "["})) reject(where, "CS0175", "`base` needs a member or an index after it");
    return makeExpr(where, Base{});
  }
  if (in.accept("null")) return makeExpr(where, NullLiteral{});
  if (in.atAny({"true", "false"})) return makeExpr(where, BoolLiteral{in.advance().spelling == "true"});
  if (in.atAny({"new", "stackalloc"})) return parseCreation(in);
  if (in.accept("default")) return makeExpr(where, Default{in.at("(") ? parseTypeOperand() : nullptr});
  if (in.accept("typeof")) return makeExpr(where, TypeOf{parseTypeOperand()});
  if (in.accept("sizeof")) return makeExpr(where, SizeOf{parseTypeOperand()});
  if (in.atAny({"checked", "unchecked"}))
    return makeExpr(where, Checked{in.advance().spelling == "checked", parseInParentheses(in)});
  if (in.accept("throw")) return makeExpr(where, Throw{parseExpression(in)});
  if (!in.isTypeKeyword(in.next()) || !in.at(".", 1)) in.failExpected("an expression");
  return makeExpr(where, Identifier{std::string(in.advance().spelling)});
}

// variables = name | '(' variables (',' variables)+ ')'
ExprPtr parseInferredVariables(Cursor& in) {
  const Cursor::Level level(in);
  const SourceLoc where = in.here();
  if (!in.at("(")) return makeExpr(where, Declaration{inferredType(where), in.takeName()});
  Tuple tuple{parseList(in, "(", ")", [&] { return Argument{.value = parseInferredVariables(in)}; })};
  if (tuple.elements.size() < 2) fail(where, "a deconstruction has at least two variables");
  return makeExpr(where, std::move(tuple));
}

// identifier = (name '::')? name type-arguments? | 'var' variables
ExprPtr parseIdentifier(Cursor& in) {
  const SourceLoc where = in.here();
  if (!in.atName()) in.failExpected("an expression");
  if (in.at("var") && in.at("(", 1) && in.isAny(in.pastBrackets(in.next() + 1), {"=", "in", ",", ")"})) {
    in.advance();
    return parseInferredVariables(in);
  }
  const bool isGlobal = acceptGlobal(in);
  Identifier identifier{.name = in.takeName().text, .isGlobal = isGlobal};
  identifier.isAlias = !isGlobal && in.accept("::");
  if (identifier.isAlias) return parseMemberAccess(in, makeExpr(where, std::move(identifier)));
  if (in.startsTypeArguments(in.next())) identifier.typeArguments = parseTypeArguments(in);
  return makeExpr(where, std::move(identifier));
}

// interpolation = start (text | '{' expression (',' expression)? format? '}')* end
ExprPtr parseInterpolation(Cursor& in) {
  const SourceLoc where = in.advance().where;
  Interpolation interpolation;
  while (!in.at(TokenKind::InterpolationEnd)) {
    InterpolationPart part;
    if (in.at(TokenKind::String)) {
      part.text = in.advance().text;
      if (part.text.empty()) continue;
    } else {
      in.expect("{");
      part.value = parseExpression(in);
      if (in.accept(",")) part.alignment = parseExpression(in);
      if (in.at(TokenKind::Format)) part.text = in.advance().text;
      in.expect("}");
    }
    interpolation.parts.push_back(std::move(part));
  }
  in.advance();
  return makeExpr(where, std::move(interpolation));
}

// parenthesized = '(' expression ')' | '(' element (',' element)+ ')'
// element = (name ':')? (type name | expression)
ExprPtr parseParenthesized(Cursor& in) {
  const SourceLoc where = in.here();
  std::vector<Argument> elements = parseList(
      in, "(", ")", [&] { return Argument{in.takeLabel(), RefKind::None, parseDeclarationOrExpression(in)}; });
  if (elements.size() > 1) return makeExpr(where, Tuple{std::move(elements)});
  if (elements.empty() && in.at("=>")) fail(where, "a lambda needs parentheses around it to be an operand");
  if (elements.empty() || !elements[0].name.text.empty() || elements[0].value->as<Declaration>())
    fail(where, "a tuple has at least two elements");
  return std::move(elements[0].value);
}

/// Whether a `!` at the end of `value` applies to all of it.
bool bindsTighterThanSuffix(const Expr& value) {
  return !value.as<Unary>() && !value.as<Await>() && !value.as<Cast>() && !value.as<Binary>() && !value.as<Range>() &&
         !value.as<Conditional>() && !value.as<Assignment>() && !value.as<Lambda>();
}

/// The source of `value`, which starts at `first` and has just been parsed. As in the C# compiler, it leaves out what
/// only wraps the value: parentheses, `checked` and `!`.
std::string_view textOf(const Cursor& in, size_t first, const Expr& value) {
  size_t last = in.next() - 1;
  for (const Expr* inner = &value;; --last) {
    const size_t open = inner->as<Checked>() && in.isAny(first, {"checked", "unchecked"}) ? first + 1 : first;
    const size_t closer = in.is(open, "(") ? in[open].closer : first;
    const bool isTuple = inner->as<Tuple>() && inner->where == in[open].where;
    if (closer == last && closer != first && !isTuple) {
      if (open != first) inner = inner->as<Checked>()->operand.get();
      first = open + 1;
    } else if (!in.is(last, "!") || (closer + 1 != last && !bindsTighterThanSuffix(*inner))) {
      return {in[first].source.begin(), in[last].source.end()};
    }
  }
}

} // namespace

// primary = literal | interpolation | identifier | keyword-expression | anonymous-method | query | parenthesized
//         | '[' elements ']'
ExprPtr parsePrimary(Cursor& in) {
  const SourceLoc where = in.here();
  if (in.startsAnonymousMethod(in.next())) return parseAnonymousMethod(in);
  if (in.startsQuery(in.next())) return parseQuery(in);
  switch (in.peek().kind) {
  case TokenKind::Number:
    return std::visit([&](auto literal) { return makeExpr(where, literal); }, in.advance().number);
  case TokenKind::Character: return makeExpr(where, CharLiteral{in.advance().character});
  case TokenKind::String: return makeExpr(where, StringLiteral{in.advance().text});
  case TokenKind::InterpolationStart: return parseInterpolation(in);
  case TokenKind::Identifier: return parseIdentifier(in);
  case TokenKind::Keyword: return parseKeywordExpression(in);
  default: break;
  }
  if (in.at("(")) return parseParenthesized(in);
  if (!in.at("[")) in.failExpected("an expression");
  return makeExpr(where, Collection{parseList(in, "[", "]", [&] {
                    const SourceLoc element = in.here();
                    return in.accept("..") ? makeExpr(element, Range{nullptr, parseExpression(in)})
                                           : parseExpression(in);
                  })});
}

// member-access = name type-arguments?
ExprPtr parseMemberAccess(Cursor& in, ExprPtr target) {
  const SourceLoc where = target->where;
  MemberAccess access{std::move(target), in.takeName()};
  if (in.startsTypeArguments(in.next())) access.typeArguments = parseTypeArguments(in);
  return makeExpr(where, std::move(access));
}

ExprPtr parseDeclarationOrExpression(Cursor& in) {
  const SourceLoc where = in.here();
  skipScoped(in);
  const std::optional<size_t> end = in.pastDeclaration(in.next());
  if (!end || !in.isAny(*end, {",", ")", "in"}) || in.atAny({"await", "from"})) return parseExpression(in);
  return makeExpr(where, Declaration{parseType(in), in.takeName()});
}

ExprPtr parseInParentheses(Cursor& in) {
  in.expect("(");
  ExprPtr value = parseExpression(in);
  in.expect(")");
  return value;
}

// argument = (name ':')? (ref-kind expression | 'out' type name)
std::vector<Argument> parseArguments(Cursor& in, std::string_view open, std::string_view close) {
  return parseList(in, open, close, [&] {
    Argument argument{in.takeLabel(), in.startsLambda(in.next()) ? RefKind::None : parseRefKind(in)};
    const size_t first = in.next();
    argument.value = argument.refKind == RefKind::Out ? parseDeclarationOrExpression(in) : parseExpression(in);
    argument.text = textOf(in, first, *argument.value);
    return argument;
  });
}

} // namespace funarg::frontend::csharp::grammar

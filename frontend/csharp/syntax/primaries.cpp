// Parses the expressions that no operator joins: literals, names, tuples, creations and initialisers.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

using namespace ast;

// primary = literal | interpolation | identifier | keyword-expression | parenthesized | '[' elements ']'
ExprPtr Parser::parsePrimary() {
  const SourceLoc where = here();
  switch (peek().kind) {
  case TokenKind::Integer: {
    const Token& token = advance();
    return makeExpr(where,
                    IntegerLiteral{token.integer, token.spelling.ends_with('L') || token.spelling.ends_with('l')});
  }
  case TokenKind::Real: return makeExpr(where, RealLiteral{advance().real});
  case TokenKind::Character: return makeExpr(where, CharLiteral{static_cast<char16_t>(advance().integer)});
  case TokenKind::String: return makeExpr(where, StringLiteral{advance().text});
  case TokenKind::InterpolationStart: return parseInterpolation();
  case TokenKind::Identifier: return parseIdentifier();
  case TokenKind::Keyword: return parseKeywordExpression();
  default: break;
  }
  if (at("(")) return parseParenthesized();
  if (!at("[")) failExpected("an expression");
  return makeExpr(where, Collection{parseList("[", "]", [&] {
                    const SourceLoc element = here();
                    return accept("..") ? makeExpr(element, Range{nullptr, parseExpression()}) : parseExpression();
                  })});
}

// keyword-expression = 'this' | 'null' | 'true' | 'false' | new | anonymous-method | 'throw' binary | type-keyword
//                    | 'default' ('(' type ')')? | 'typeof' '(' type ')' | 'unchecked' '(' expression ')'
ExprPtr Parser::parseKeywordExpression() {
  const SourceLoc where = here();
  const auto parseTypeOperand = [&] {
    expect("(");
    TypePtr type = parseType();
    expect(")");
    return type;
  };
  if (accept("this")) return makeExpr(where, This{});
  if (accept("null")) return makeExpr(where, NullLiteral{});
  if (atAny({"true", "false"})) return makeExpr(where, BoolLiteral{advance().spelling == "true"});
  if (at("new")) return parseNew();
  if (at("delegate") || (at("static") && at("delegate", 1))) return parseAnonymousMethod();
  if (accept("default")) return makeExpr(where, Default{at("(") ? parseTypeOperand() : nullptr});
  if (accept("typeof")) return makeExpr(where, TypeOf{parseTypeOperand()});
  if (accept("unchecked")) return parseInParentheses();
  if (at("throw") && at(";", 1)) refuse("exception handling (`throw;`) is");
  if (accept("throw")) return makeExpr(where, Throw{parseExpression()});
  if (!tokens_.isTypeKeyword(next_) || !at(".", 1)) failExpected("an expression");
  return makeExpr(where, Identifier{std::string(advance().spelling)});
}

// identifier = ('global' '::')? name type-arguments? | 'var' variables
ExprPtr Parser::parseIdentifier() {
  const SourceLoc where = here();
  if (at("await") && tokens_.startsExpression(next_ + 1)) refuse("`async` (`await`) is");
  if (tokens_.startsQuery(next_)) refuse("LINQ queries are");
  if (at("var") && at("(", 1) && tokens_.isAny(tokens_.pastBrackets(next_ + 1), {"=", "in", ",", ")"})) {
    advance();
    return parseInferredVariables();
  }
  if (at("global") && at("::", 1)) next_ += 2;
  Identifier identifier{parseName().text};
  if (tokens_.startsTypeArguments(next_)) identifier.typeArguments = parseTypeArguments();
  return makeExpr(where, std::move(identifier));
}

// variables = name | '(' variables (',' variables)+ ')'
ExprPtr Parser::parseInferredVariables() {
  const Level level(*this);
  const SourceLoc where = here();
  if (!at("(")) return makeExpr(where, Declaration{inferredType(where), parseName()});
  Tuple tuple{parseList("(", ")", [&] { return Argument{.value = parseInferredVariables()}; })};
  if (tuple.elements.size() < 2) fail(where, "a deconstruction has at least two variables");
  return makeExpr(where, std::move(tuple));
}

// interpolation = start (text | '{' expression (',' expression)? format? '}')* end
ExprPtr Parser::parseInterpolation() {
  const SourceLoc where = advance().where;
  Interpolation interpolation;
  while (!at(TokenKind::InterpolationEnd)) {
    InterpolationPart part;
    if (at(TokenKind::String)) {
      part.text = advance().text;
      if (part.text.empty()) continue;
    } else {
      expect("{");
      part.value = parseExpression();
      if (accept(",")) part.alignment = parseExpression();
      if (at(TokenKind::Format)) part.text = advance().text;
      expect("}");
    }
    interpolation.parts.push_back(std::move(part));
  }
  advance();
  return makeExpr(where, std::move(interpolation));
}

// parenthesized = '(' expression ')' | '(' element (',' element)+ ')'
// element = (name ':')? (type name | expression)
ExprPtr Parser::parseParenthesized() {
  const SourceLoc where = here();
  std::vector<Argument> elements =
      parseList("(", ")", [&] { return Argument{parseLabel(), RefKind::None, parseDeclarationOrExpression()}; });
  if (elements.size() > 1) return makeExpr(where, Tuple{std::move(elements)});
  if (elements.empty() && at("=>")) fail(where, "a lambda needs parentheses around it to be an operand");
  if (elements.empty() || !elements[0].name.text.empty() || elements[0].value->as<Declaration>())
    fail(where, "a tuple has at least two elements");
  return std::move(elements[0].value);
}

ExprPtr Parser::parseDeclarationOrExpression() {
  const SourceLoc where = here();
  const std::optional<size_t> end = tokens_.pastDeclaration(next_);
  if (!end || !tokens_.isAny(*end, {",", ")", "in"}) || atAny({"await", "from"})) return parseExpression();
  return makeExpr(where, Declaration{parseType(), parseName()});
}

ExprPtr Parser::parseInParentheses() {
  expect("(");
  ExprPtr value = parseExpression();
  expect(")");
  return value;
}

// anonymous-method = 'static'? 'delegate' parameters? block
ExprPtr Parser::parseAnonymousMethod() {
  const SourceLoc where = here();
  Lambda lambda{.isStatic = accept("static"), .isAnonymousMethod = true};
  if (at("*", 1)) refuse("unsafe code (function pointers) is");
  advance();
  lambda.hasParameterList = at("(");
  if (lambda.hasParameterList) lambda.parameters = parseParameters();
  lambda.body.block = parseBlock();
  return makeExpr(where, std::move(lambda));
}

// new = 'new' type? ('(' arguments ')' initializer? | initializer)
//     | 'new' type? '[' expression? ']' suffix* initializer?
ExprPtr Parser::parseNew() {
  const Level level(*this);
  if (at("{", 1)) refuse("anonymous types are");
  const SourceLoc where = advance().where;
  const bool hasType = !at("[") && (!at("(") || tokens_.isAny(tokens_.pastBrackets(next_), {"[", "?"}));
  TypePtr type = hasType ? parseElementType() : nullptr;
  if (type && at("?") && atAny({"[", "("}, 1)) {
    advance();
    const SourceLoc typeStart = type->where;
    type = makeType(typeStart, NullableType{std::move(type)});
  }

  if (accept("[")) {
    NewArray array;
    if (!atAny({"]", ","})) array.length = parseExpression();
    if (at(",")) refuse("multi-dimensional arrays are");
    expect("]");
    if (type) array.element = parseTypeSuffixes(std::move(type), /*isInExpression=*/true);
    if (at("{") || !array.length || !array.element) array.initializer = parseInitializer();
    return makeExpr(where, std::move(array));
  }
  NewObject object{std::move(type)};
  if (!at("{")) object.arguments = parseArguments("(", ")");
  if (at("{")) object.initializer = parseInitializer();
  return makeExpr(where, std::move(object));
}

// initializer = '{' (initializer-element ',')* '}'
ExprPtr Parser::parseInitializer() {
  const Level level(*this);
  const SourceLoc where = here();
  return makeExpr(where, Initializer{parseList("{", "}", [&] { return parseInitializerElement(); })});
}

// initializer-element = ((name | '[' arguments ']') '=')? initial-value
ExprPtr Parser::parseInitializerElement() {
  const SourceLoc where = here();
  ExprPtr target;
  if (atName() && at("=", 1))
    target = makeExpr(where, Identifier{parseName().text});
  else if (at("[") && tokens_.is(tokens_.pastBrackets(next_), "="))
    target = makeExpr(where, ElementAccess{nullptr, parseArguments("[", "]")});
  else
    return parseInitialValue();
  expect("=");
  return makeExpr(where, Assignment{std::nullopt, std::move(target), parseInitialValue(), /*setsMember=*/true});
}

// initial-value = initializer | expression
ExprPtr Parser::parseInitialValue() { return at("{") ? parseInitializer() : parseExpression(); }

// ref-kind = ('ref' 'readonly'? | 'out' | 'in')?
RefKind Parser::parseRefKind() {
  if (accept("ref")) return accept("readonly") ? RefKind::In : RefKind::Ref;
  if (accept("out")) return RefKind::Out;
  return accept("in") ? RefKind::In : RefKind::None;
}

// argument = (name ':')? (ref-kind expression | 'out' type name)
std::vector<Argument> Parser::parseArguments(std::string_view open, std::string_view close) {
  return parseList(open, close, [&] {
    Argument argument{parseLabel(), parseRefKind()};
    argument.value = argument.refKind == RefKind::Out ? parseDeclarationOrExpression() : parseExpression();
    return argument;
  });
}

} // namespace funarg::frontend::csharp

// Parses the patterns of `is` and `switch`.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

using namespace ast;

namespace {

constexpr std::pair<std::string_view, BinaryOp> relations[] = {
    {"<", BinaryOp::Less}, {"<=", BinaryOp::LessEqual}, {">", BinaryOp::Greater}, {">=", BinaryOp::GreaterEqual}};

} // namespace

// pattern = conjunction ('or' conjunction)*
PatternPtr Parser::parsePattern(Precedence lowest) {
  const Level level(*this);
  const SourceLoc where = here();
  PatternPtr left = parseConjunction(lowest);
  for (; accept("or"); deepen())
    left = makePattern(where, BinaryPattern{/*isAnd=*/false, std::move(left), parseConjunction(lowest)});
  return left;
}

// conjunction = primary-pattern ('and' primary-pattern)*
PatternPtr Parser::parseConjunction(Precedence lowest) {
  const SourceLoc where = here();
  PatternPtr left = parsePrimaryPattern(lowest);
  for (; accept("and"); deepen())
    left = makePattern(where, BinaryPattern{/*isAnd=*/true, std::move(left), parsePrimaryPattern(lowest)});
  return left;
}

// primary-pattern = 'not' primary-pattern | relation? constant | 'var' variables | '(' pattern ')' | type-pattern
PatternPtr Parser::parsePrimaryPattern(Precedence lowest) {
  const Level level(*this);
  const SourceLoc where = here();
  if (at("[")) refuse("list patterns are");
  if (accept("not")) return makePattern(where, NotPattern{parsePrimaryPattern(lowest)});
  for (const auto& [spelling, op] : relations)
    if (accept(spelling)) return makePattern(where, ConstantPattern{op, parseBinary(Precedence::Shift)});
  if (at("var") && (at("(", 1) || atName(1))) {
    advance();
    return parseInferredPattern();
  }
  if (at("{") || (at("(") && !tokens_.startsCast(next_))) return parseTypePattern(nullptr, where);

  if (std::optional<size_t> end = tokens_.pastType(next_); end && !at("nameof")) {
    if (tokens_.is(*end - 1, "?")) --*end;
    const bool hasMore = tokens_.isAny(*end, {"(", "{"}) || isDesignation(*end);
    if (hasMore || (tokens_.isOnlyAType(next_, *end) && !tokens_.is(*end, ".")))
      return parseTypePattern(parseType(/*isInExpression=*/true), where);
  }
  return makePattern(where, ConstantPattern{BinaryOp::Equal, parseBinary(lowest)});
}

// type-pattern = type? ('(' ((name ':')? pattern ',')* ')')? ('{' (property-pattern ',')* '}')? name?
PatternPtr Parser::parseTypePattern(TypePtr type, SourceLoc where) {
  TypePattern pattern{std::move(type)};
  if (at("("))
    pattern.positional = parseList("(", ")", [&] { return Subpattern{parseLabel(), parsePattern(Precedence::Or)}; });
  if (!pattern.type && pattern.positional.size() == 1 && !at("{") && !isDesignation(next_))
    return std::move(pattern.positional[0].pattern);
  if (at("{")) pattern.properties = parseList("{", "}", [&] { return parsePropertyPattern(); });
  if (isDesignation(next_)) pattern.name = parseName();
  return makePattern(where, std::move(pattern));
}

// property-pattern = name ('.' property-pattern | ':' pattern)
Subpattern Parser::parsePropertyPattern() {
  const Level level(*this);
  Name name = parseName();
  if (!accept(".")) {
    expect(":");
    return {std::move(name), parsePattern(Precedence::Or)};
  }
  const SourceLoc where = here();
  TypePattern inner;
  inner.properties.push_back(parsePropertyPattern());
  return {std::move(name), makePattern(where, std::move(inner))};
}

// variables = name | '(' variables (',' variables)* ')'
PatternPtr Parser::parseInferredPattern() {
  const Level level(*this);
  const SourceLoc where = here();
  if (!at("(")) return makePattern(where, TypePattern{.type = inferredType(where), .name = parseName()});
  auto elements = parseList("(", ")", [&] { return Subpattern{.pattern = parseInferredPattern()}; });
  return makePattern(where, TypePattern{.positional = std::move(elements)});
}

bool Parser::isDesignation(size_t position) const {
  return tokens_.isName(position) && !tokens_.isAny(position, {"when", "and", "or"});
}

} // namespace funarg::frontend::csharp

// Parses the patterns of `is` and `switch`.
#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

constexpr std::pair<std::string_view, BinaryOp> relations[] = {
    {"<", BinaryOp::Less}, {"<=", BinaryOp::LessEqual}, {">", BinaryOp::Greater}, {">=", BinaryOp::GreaterEqual}};

/// Whether a `(` starts a constant, as in `(byte)1` and `(1 << 2) | 1`, and not a pattern.
bool atParenthesizedOperand(Cursor& in, Precedence lowest) {
  const size_t after = in.pastBrackets(in.next());
  return in.startsCast(in.next()) || in.isAny(after, {"+", "-", "*", "/", "%", "<<"}) ||
         (lowest <= Precedence::Or && in.isAny(after, {"|", "^", "&"}));
}

bool isDesignation(Cursor& in, size_t position) {
  return in.isName(position) && !in.isAny(position, {"when", "and", "or"});
}

// list-pattern = '[' ((pattern | '..' pattern?) ',')* ']' name?
PatternPtr parseListPattern(Cursor& in) {
  const SourceLoc where = in.advance().where;
  ListPattern list;
  while (!in.accept("]")) {
    if (in.at("..")) {
      if (list.hasSlice) reject(in.here(), "CS8980", "a list pattern has at most one `..`");
      list.hasSlice = true;
      in.advance();
      if (!in.atAny({",", "]"})) list.slice = parsePattern(in, Precedence::Or);
    } else {
      (list.hasSlice ? list.after : list.before).push_back(parsePattern(in, Precedence::Or));
    }
    if (!in.at("]") && !in.accept(",")) in.failExpected("`]`");
  }
  if (isDesignation(in, in.next())) list.name = in.takeName();
  return makePattern(where, std::move(list));
}

// property-pattern = name ('.' property-pattern | ':' pattern)
Subpattern parsePropertyPattern(Cursor& in) {
  const Cursor::Level level(in);
  Name name = in.takeName();
  if (!in.accept(".")) {
    in.expect(":");
    return {std::move(name), parsePattern(in, Precedence::Or)};
  }
  const SourceLoc where = in.here();
  TypePattern inner;
  inner.properties.push_back(parsePropertyPattern(in));
  return {std::move(name), makePattern(where, std::move(inner))};
}

// type-pattern = type? ('(' ((name ':')? pattern ',')* ')')? ('{' (property-pattern ',')* '}')? name?
PatternPtr parseTypePattern(Cursor& in, TypePtr type, SourceLoc where) {
  TypePattern pattern{std::move(type)};
  if (in.at("("))
    pattern.positional =
        parseList(in, "(", ")", [&] { return Subpattern{in.takeLabel(), parsePattern(in, Precedence::Or)}; });
  if (!pattern.type && pattern.positional.size() == 1 && !in.at("{") && !isDesignation(in, in.next()))
    return std::move(pattern.positional[0].pattern);
  if (in.at("{")) pattern.properties = parseList(in, "{", "}", [&] { return parsePropertyPattern(in); });
  if (isDesignation(in, in.next())) pattern.name = in.takeName();
  return makePattern(where, std::move(pattern));
}

// variables = name | '(' variables (',' variables)* ')'
PatternPtr parseInferredPattern(Cursor& in) {
  const Cursor::Level level(in);
  const SourceLoc where = in.here();
  if (!in.at("(")) return makePattern(where, TypePattern{.type = inferredType(where), .name = in.takeName()});
  auto elements = parseList(in, "(", ")", [&] { return Subpattern{.pattern = parseInferredPattern(in)}; });
  return makePattern(where, TypePattern{.positional = std::move(elements)});
}

// primary-pattern = 'not' primary-pattern | relation? constant | 'var' variables | '(' pattern ')' | type-pattern
//                 | list-pattern
PatternPtr parsePrimaryPattern(Cursor& in, Precedence lowest) {
  const Cursor::Level level(in);
  const SourceLoc where = in.here();
  if (in.at("[")) return parseListPattern(in);
  if (in.accept("not")) return makePattern(where, NotPattern{parsePrimaryPattern(in, lowest)});
  for (const auto& [spelling, op] : relations)
    if (in.accept(spelling)) return makePattern(where, ConstantPattern{op, parseBinary(in, Precedence::Shift)});
  if (in.at("var") && (in.at("(", 1) || in.atName(1))) {
    in.advance();
    return parseInferredPattern(in);
  }
  if (in.at("{") || (in.at("(") && !atParenthesizedOperand(in, lowest))) return parseTypePattern(in, nullptr, where);

  if (std::optional<size_t> end = in.pastType(in.next()); end && !in.at("nameof")) {
    if (in.is(*end - 1, "?")) --*end;
    const bool hasMore = in.isAny(*end, {"(", "{"}) || isDesignation(in, *end);
    if (hasMore || (in.isOnlyAType(in.next(), *end) && !in.is(*end, ".")))
      return parseTypePattern(in, parseType(in, /*isInExpression=*/true), where);
  }
  return makePattern(where, ConstantPattern{BinaryOp::Equal, parseBinary(in, lowest)});
}

// conjunction = primary-pattern ('and' primary-pattern)*
PatternPtr parseConjunction(Cursor& in, Precedence lowest) {
  const SourceLoc where = in.here();
  PatternPtr left = parsePrimaryPattern(in, lowest);
  for (; in.accept("and"); in.deepen())
    left = makePattern(where, BinaryPattern{/*isAnd=*/true, std::move(left), parsePrimaryPattern(in, lowest)});
  return left;
}

} // namespace

// pattern = conjunction ('or' conjunction)*
PatternPtr parsePattern(Cursor& in, Precedence lowest) {
  const Cursor::Level level(in);
  const SourceLoc where = in.here();
  PatternPtr left = parseConjunction(in, lowest);
  for (; in.accept("or"); in.deepen())
    left = makePattern(where, BinaryPattern{/*isAnd=*/false, std::move(left), parseConjunction(in, lowest)});
  return left;
}

} // namespace funarg::frontend::csharp::grammar

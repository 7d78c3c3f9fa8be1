#include "frontend/csharp/syntax/lookahead.h"

#include "frontend/scanner.h"

namespace funarg::frontend::csharp {

bool Lookahead::isReserved(size_t at) const {
  return (reserved_.await && is(at, "await")) ||
         (reserved_.queryWords && isAny(at, {"from", "let", "where", "join", "on", "equals", "into", "orderby",
                                             "ascending", "descending", "select", "group", "by"}));
}

bool Lookahead::isTypeKeyword(size_t at) const {
  return is(at, TokenKind::Keyword) &&
         isAny(at, {"int", "string", "void", "bool", "long", "double", "object", "char", "byte", "decimal", "float",
                    "sbyte", "short", "uint", "ulong", "ushort"});
}

std::optional<size_t> Lookahead::pastType(size_t at) {
  if (at >= tokens_.size()) return std::nullopt;
  if (typeEnds_[at] == unscanned) {
    const NestingGuard guard(depth_, tokens_[at].where);
    typeEnds_[at] = scanType(at).value_or(noType);
  }
  return typeEnds_[at] == noType ? std::nullopt : std::optional(typeEnds_[at]);
}

size_t Lookahead::pastSimpleName(size_t at) {
  return is(at + 1, "<") ? scanTypeArguments(at + 1).value_or(at + 1) : at + 1;
}

std::optional<size_t> Lookahead::pastDeclaration(size_t at) {
  const std::optional<size_t> end = pastType(at);
  return end && isName(*end) ? std::optional(*end + 1) : std::nullopt;
}

// type = (named-type | tuple-type) ('?' | '[' ','* ']')*
std::optional<size_t> Lookahead::scanType(size_t at) {
  const std::optional<size_t> end = is(at, "(") ? scanTupleType(at) : scanNamedType(at);
  if (!end) return std::nullopt;
  for (at = *end;;) {
    if (is(at, "?"))
      ++at;
    else if (is(at, "[") && isAny(at + 1, {"]", ","}))
      at = pastBrackets(at);
    else
      return at;
  }
}

std::optional<size_t> Lookahead::scanNamedType(size_t at) {
  if (isTypeKeyword(at)) return at + 1;
  for (; isName(at); ++at) {
    at = pastSimpleName(at);
    if (!isAny(at, {".", "::"})) return at;
  }
  return std::nullopt;
}

std::optional<size_t> Lookahead::scanTupleType(size_t at) {
  for (unsigned count = 1;; ++count) {
    const std::optional<size_t> end = pastType(at + 1);
    if (!end) return std::nullopt;
    at = isName(*end) ? *end + 1 : *end;
    if (!is(at, ",")) return count > 1 && is(at, ")") ? std::optional(at + 1) : std::nullopt;
  }
}

std::optional<size_t> Lookahead::scanTypeArguments(size_t at) {
  do {
    const std::optional<size_t> end = pastType(at + 1);
    if (!end) return std::nullopt;
    at = *end;
  } while (is(at, ","));
  return is(at, ">") ? std::optional(at + 1) : std::nullopt;
}

bool Lookahead::isOnlyAType(size_t at, size_t end) const {
  return isTypeKeyword(at) || isAny(end - 1, {"]", "?", ">"});
}

bool Lookahead::isModifier(size_t at) {
  if (is(at, "ref")) return is(at + 1, "struct") || (is(at + 1, "partial") && is(at + 2, "struct"));
  if (is(at, TokenKind::Keyword))
    return isAny(at, {"public", "private", "protected", "internal", "static", "const", "readonly", "override", "extern",
                      "event", "sealed", "volatile", "new", "abstract", "virtual", "unsafe"});
  // In `async F()` and `file a = b;` the word is a type.
  if (is(at, "async")) return is(at + 1, TokenKind::Keyword) || is(at + 1, "partial") || pastDeclaration(at + 1);
  return isAny(at, {"partial", "required", "file"}) && !isAny(at + 2, {"=", ";", ","}) &&
         (isName(at + 1) || is(at + 1, TokenKind::Keyword) || pastDeclaration(at + 1));
}

bool Lookahead::isScoped(size_t at) {
  return is(at, "scoped") && (isAny(at + 1, {"ref", "in", "out"}) || pastDeclaration(at + 1));
}

bool Lookahead::startsExpression(size_t at) const {
  switch ((*this)[at].kind) {
  case TokenKind::Keyword:
    return isTypeKeyword(at) ||
           isAny(at, {"new", "this", "null", "true", "false", "default", "delegate", "typeof", "throw", "static",
                      "unchecked", "checked", "base", "sizeof", "stackalloc", "ref"});
  case TokenKind::Symbol: return isAny(at, {"(", "[", "!", "~", "+", "-", "++", "--", "^", ".."});
  case TokenKind::Format:
  case TokenKind::InterpolationEnd:
  case TokenKind::End: return false;
  case TokenKind::Identifier: return isName(at) || is(at, "await");
  default: return true;
  }
}

// The token after the `>` decides, so `f(a < b, c > d)` has two arguments and `f(a<b, c>(d))` has one.
bool Lookahead::startsTypeArguments(size_t at) {
  if (!is(at, "<")) return false;
  const std::optional<size_t> end = scanTypeArguments(at);
  return end && (isAny(*end, {"(", "[", "^"}) || (!startsExpression(*end) && !isAny(*end, {">", ">="})));
}

// `(a) - b` subtracts and `(a)(b)` casts, but `(int) - b` casts too.
bool Lookahead::startsCast(size_t at) {
  if (!is(at, "(")) return false;
  const std::optional<size_t> end = pastType(at + 1);
  if (!end || !is(*end, ")")) return false;
  const size_t next = *end + 1;
  if (isOnlyAType(at + 1, *end)) return startsExpression(next);
  if (is(next, "!")) return startsExpression(next + 1);
  if (is(next, TokenKind::Symbol)) return isAny(next, {"(", "~"});
  return startsExpression(next) && !isAny(next, {"with", "when", "and", "or"});
}

// In `async => 1` the word is a parameter.
size_t Lookahead::pastLambdaModifiers(size_t at) const {
  const bool isStaticFirst = is(at, "static");
  if (isStaticFirst) ++at;
  if (is(at, "async") && !is(at + 1, "=>")) ++at;
  return !isStaticFirst && is(at, "static") ? at + 1 : at;
}

bool Lookahead::startsLambda(size_t at) {
  while (is(at, "[")) at = pastBrackets(at);
  at = pastLambdaModifiers(at);
  const auto startsParameters = [&](size_t open) { return is(open, "(") && is(pastBrackets(open), "=>"); };
  if ((isName(at) && is(at + 1, "=>")) || startsParameters(at)) return true;
  // A result type. In `a ? (b) => c : d` the `?` is an operator.
  if (is(at, "ref")) at += is(at + 1, "readonly") ? 2 : 1;
  const std::optional<size_t> end = pastType(at);
  return end && startsParameters(*end) && (!is(*end - 1, "?") || isTypeKeyword(at));
}

// `c ? [1] : [2]` is a conditional expression.
bool Lookahead::startsConditionalAccess(size_t at) const {
  if (!is(at, "?")) return false;
  return is(at + 1, ".") || (is(at + 1, "[") && (touchesNext(at) || !is(pastBrackets(at + 1), ":")));
}

bool Lookahead::startsQuery(size_t at) {
  return is(at, "from") && ((isName(at + 1) && is(at + 2, "in")) || is(pastDeclaration(at + 1).value_or(at), "in"));
}

} // namespace funarg::frontend::csharp

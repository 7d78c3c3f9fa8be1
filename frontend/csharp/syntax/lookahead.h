// A program's tokens, and the questions that C#'s grammar can answer only by looking ahead in them.
#pragma once

#include "frontend/csharp/syntax/lexer.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

namespace funarg::frontend::csharp {

/// Positions are indices of tokens. Brackets are paired beforehand and types are scanned once at each position, so
/// the parser never backtracks and stays linear.
class Lookahead {
public:
  using Spellings = std::initializer_list<std::string_view>;

  explicit Lookahead(std::vector<Token> tokens) : tokens_(std::move(tokens)), typeEnds_(tokens_.size(), unscanned) {}

  const Token& operator[](size_t at) const { return tokens_[std::min(at, tokens_.size() - 1)]; }
  bool is(size_t at, TokenKind kind) const { return (*this)[at].kind == kind; }
  bool is(size_t at, std::string_view spelling) const { return (*this)[at].spelling == spelling; }
  bool isAny(size_t at, Spellings spellings) const {
    return std::find(spellings.begin(), spellings.end(), (*this)[at].spelling) != spellings.end();
  }
  bool isName(size_t at) const { return is(at, TokenKind::Identifier) && !isReserved(at); }
  bool isTypeKeyword(size_t at) const;
  /// Whether the next token follows this one with nothing between.
  bool touchesNext(size_t at) const { return (*this)[at].end == (*this)[at + 1].where; }
  /// The position after the partner of an opening bracket.
  size_t pastBrackets(size_t at) const { return (*this)[at].closer + 1; }

  /// The position after the longest type that starts here, if one does.
  std::optional<size_t> pastType(size_t at);
  /// The position after a name and its type arguments, if it has any.
  size_t pastSimpleName(size_t at);
  /// The position after `T name`, if that starts here.
  std::optional<size_t> pastDeclaration(size_t at);
  /// Whether the type between these positions could not be an expression.
  bool isOnlyAType(size_t at, size_t end) const;

  bool isModifier(size_t at);
  /// Whether this is the word `scoped` as a modifier, and not as a name.
  bool isScoped(size_t at);
  bool startsExpression(size_t at) const;
  /// Whether a `<` after a name in an expression opens type arguments.
  bool startsTypeArguments(size_t at);
  bool startsCast(size_t at);
  bool startsLambda(size_t at);
  bool startsConditionalAccess(size_t at) const;
  /// Whether `delegate` comes next, perhaps after `static` and `async`.
  bool startsAnonymousMethod(size_t at) const { return is(pastLambdaModifiers(at), "delegate"); }
  bool startsQuery(size_t at);
  size_t pastLambdaModifiers(size_t at) const;

protected:
  /// The contextual keywords that cannot be names where the parser is.
  struct Reserved {
    bool await = false, queryWords = false;
  } reserved_;

private:
  bool isReserved(size_t at) const;
  static constexpr size_t unscanned = SIZE_MAX, noType = SIZE_MAX - 1;

  std::optional<size_t> scanType(size_t at);
  std::optional<size_t> scanNamedType(size_t at);
  std::optional<size_t> scanTupleType(size_t at);
  std::optional<size_t> scanTypeArguments(size_t at);

  std::vector<Token> tokens_;
  std::vector<size_t> typeEnds_;
  unsigned depth_ = 0;
};

} // namespace funarg::frontend::csharp

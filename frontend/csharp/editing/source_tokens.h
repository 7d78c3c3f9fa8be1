// One file as tokens, with what it takes to find the extent of a construct and to change its text.
#pragma once

#include "frontend/csharp/syntax/cursor.h"
#include "ir/source_edits.h"

#include <map>

namespace funarg::frontend::csharp {

/// The tokens from `first` up to, and not with, `end`.
struct TokenRange {
  size_t first = 0, end = 0;

  bool empty() const { return first == end; }
};

class SourceTokens : public Cursor {
public:
  /// The text must outlive it, and must be one that can be split into tokens.
  SourceTokens(std::string_view text, uint32_t firstLine, const Settings& settings);

  /// The first token at or after a position.
  size_t indexAt(SourceLoc where) const;
  /// The innermost bracket that is open at a token.
  std::optional<size_t> openerAround(size_t at) const;
  /// The next token, past the partner of an opening bracket.
  size_t stepOver(size_t at) const { return isAny(at, {"(", "[", "{"}) ? pastBrackets(at) : at + 1; }
  /// What lies between the commas within a pair of brackets.
  std::vector<TokenRange> itemsWithin(size_t opener) const;

  /// The first token, attributes included, of the innermost statement or member in braces that holds a token.
  size_t startOfConstruct(size_t at) const;
  /// The method, local function or type whose name is this token.
  TokenRange declarationNamedBy(size_t name) const;
  /// None if no expression starts here.
  std::optional<TokenRange> expressionAt(size_t first);
  /// The whole of `a.b(c).Name<T>`, from its last name.
  TokenRange accessEndingIn(size_t name);

  /// The text of a range, with what `replacements` has in place of single tokens.
  std::string textOf(TokenRange range, const std::map<size_t, std::string>& replacements = {}) const;
  /// The same on one line and without comments, unless a string in it has a line break.
  std::string lineOf(TokenRange range) const;
  /// What separates a new statement or member from the one that starts at a token: a line break and the same
  /// indentation, or a space if that one does not start its line.
  std::string gapBefore(size_t at) const;

  ir::Edit replace(TokenRange range, std::string text) const {
    return {(*this)[range.first].where, (*this)[range.end - 1].end, std::move(text)};
  }
  ir::Edit insertBefore(size_t at, std::string text) const {
    return {(*this)[at].where, (*this)[at].where, std::move(text)};
  }
  ir::Edit insertAfter(size_t at, std::string text) const {
    return {(*this)[at].end, (*this)[at].end, std::move(text)};
  }

private:
  bool startsConstruct(size_t at) const;

  std::string_view text_;
  std::vector<std::optional<size_t>> openers_;
  std::vector<size_t> written_; ///< The tokens that have a position of their own, as the parts of a string do not.
};

/// The files of a program, each split into tokens when it is first asked for.
class ProgramTokens {
public:
  ProgramTokens(const ir::Sources& sources, const Settings& settings) : sources_(sources), settings_(settings) {}
  SourceTokens& fileOf(SourceLoc where);

private:
  const ir::Sources& sources_;
  const Settings& settings_;
  std::map<size_t, SourceTokens> files_;
};

} // namespace funarg::frontend::csharp

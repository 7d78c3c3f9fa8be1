// Splits `.lam` text into tokens.
#pragma once

#include "frontend/scanner.h"

#include <deque>

namespace funarg::frontend::lam {

struct Token {
  enum class Kind : uint8_t {
    End,
    Symbol, ///< Punctuation, a keyword or `_`.
    Name,
    CapitalName,
    Number,
    Character,
    String,
    // These belong to lowered programs, as does a `Name` such as `$1`.
    QuotedName, ///< Its text leaves out the backticks.
    Sigil,      ///< `@bind`
    Label,      ///< `#outer`
  };

  Kind kind = Kind::End;
  uint32_t closer = 0; ///< For a `(`, the index of its `)`, or 0. It tells a lambda from a tuple at once.
  std::string_view text;
  ir::Origin where; ///< Ids count up from token to token.
};

struct TokenList {
  std::deque<Token> tokens; ///< The last is `End`.
  bool isLowered = false;   ///< Whether the text starts with `@format`, which allows the forms that passes introduce.
};

TokenList tokenize(std::string_view text, uint32_t firstLine, ir::OriginId firstId);

} // namespace funarg::frontend::lam

// From C# source text to tokens.
#pragma once

#include "frontend/csharp/syntax/ast.h"
#include "frontend/csharp/syntax/settings.h"

#include <string>
#include <string_view>
#include <vector>

namespace funarg::frontend::csharp {

enum class TokenKind : uint8_t {
  Identifier, ///< Contextual keywords too.
  Keyword,
  Symbol, ///< `>` is never joined to another `>`, since it may close a type argument list.
  Number,
  Character,
  String,
  // $"a{b:c}d" is: InterpolationStart String `{` b Format `}` String InterpolationEnd
  InterpolationStart,
  Format,
  InterpolationEnd,
  End,
};

using NumberLiteral = std::variant<ast::IntegerLiteral, ast::RealLiteral, ast::DecimalLiteral>;

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view spelling; ///< As written, so `@class` is no keyword. Empty for a string and its parts.
  ir::SourceLoc where, end;
  std::string text; ///< Of a string or a format.
  NumberLiteral number;
  char16_t character = 0;
  size_t closer = 0;       ///< For an opening bracket, the index of its partner, or of the `End` if it has none.
  std::string_view source; ///< The spelling, but for the first and last token of a string, where it is all the string.
};

struct LexedFile {
  std::vector<Token> tokens;                ///< Of the text that directives leave active, and then an `End`.
  std::vector<std::string> symbols;         ///< Those that are defined.
  std::optional<ir::SourceLoc> renumbering; ///< The first `#line` directive.
};

/// Throws a `CompileError`.
LexedFile tokenize(std::string_view text, uint32_t firstLine, const Settings& settings);

} // namespace funarg::frontend::csharp

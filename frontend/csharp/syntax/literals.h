// The lexing of characters and the text of strings.
#pragma once

#include "frontend/scanner.h"

#include <optional>
#include <span>

namespace funarg::frontend::csharp {

char16_t readCharacter(Scanner& scanner);

/// What opens a string, which decides how its text is read.
struct StringForm {
  ir::SourceLoc where;
  size_t dollars = 0; ///< How many braces open a hole. None if the string is not interpolated.
  size_t quotes = 1;
  bool isVerbatim = false;

  bool isRaw() const { return quotes > 1; }
};

/// Steps over the opening of a string, if one comes next.
std::optional<StringForm> readStringOpening(Scanner& scanner);

struct StringSegment {
  std::string text;
  bool opensHole = false;
};

/// Reads text up to and with the closing quotes or the braces that open a hole.
StringSegment readStringSegment(Scanner& scanner, const StringForm& form);
/// Reads the format after a hole's `:`, up to the `}`.
std::string readFormat(Scanner& scanner, const StringForm& form);
/// Removes the first line, the last line and the indentation from the segments of a raw string of several lines.
void trimRawString(std::span<std::string* const> segments, const StringForm& form);

} // namespace funarg::frontend::csharp

// The lexing of numbers.
#pragma once

#include "frontend/csharp/syntax/lexer.h"
#include "frontend/scanner.h"

namespace funarg::frontend::csharp {

bool isHexDigit(char32_t c);

NumberLiteral readNumber(Scanner& scanner);

} // namespace funarg::frontend::csharp

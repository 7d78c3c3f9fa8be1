// The values of literal tokens.
#pragma once

#include "frontend/lam/lexer.h"
#include "frontend/lam/syntax.h"

namespace funarg::frontend::lam {

ir::Constant readNumber(const Token& token, bool isNegated, bool isLowered);
ir::Constant readCharacter(const Token& token, bool isLowered);
StringLiteral readString(const Token& token, bool isLowered);

} // namespace funarg::frontend::lam

// The characters that names are made of, for the lexers that read names and the printer that writes them.
#pragma once

namespace funarg::ir {

constexpr bool isDigit(char32_t c) { return c >= '0' && c <= '9'; }
/// A letter of any script, or `_`.
bool isIdentifierStart(char32_t c);
/// Those, digits and combining marks.
bool isIdentifierPart(char32_t c);

} // namespace funarg::ir

#include "ir/letters.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/UnicodeCharRanges.h>

namespace funarg::ir {
namespace {

using llvm::sys::UnicodeCharRange;
using llvm::sys::UnicodeCharSet;

// LLVM Support has no table of letters, so a letter is any visible character outside these blocks.
constexpr UnicodeCharRange punctuationAndSymbols[] = {
    {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},      {0xBB, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},
    {0x37E, 0x37E},   {0x1680, 0x1680}, {0x2000, 0x2070},  {0x20A0, 0x20CF}, {0x2190, 0x2BFF}, {0x2E00, 0x2E7F},
    {0x3000, 0x3004}, {0x3008, 0x3020}, {0xFE10, 0xFE1F},  {0xFE30, 0xFE6F}, {0xFEFF, 0xFF20}, {0xFF3B, 0xFF40},
    {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}};
constexpr UnicodeCharRange combiningAccents[] = {{0x300, 0x36F}, {0x1DC0, 0x1DFF}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}};

} // namespace

bool isIdentifierPart(char32_t c) {
  if (c < 0x80) return llvm::isAlnum(static_cast<char>(c)) || c == '_';
  static const UnicodeCharSet excluded(punctuationAndSymbols);
  return !excluded.contains(c) && llvm::sys::unicode::isPrintable(static_cast<int>(c));
}

bool isIdentifierStart(char32_t c) {
  static const UnicodeCharSet accents(combiningAccents);
  return isIdentifierPart(c) && !isDigit(c) && (c < 0x80 || !accents.contains(c));
}

} // namespace funarg::ir

// Letters, cases and the order of texts, as .NET has them for its invariant culture. Like .NET, these use ICU.
#pragma once

#include <cstdint>
#include <string_view>

namespace funarg::ir {

/// `PrimOp::CharCategory`: the number that .NET's `UnicodeCategory` gives to a UTF-16 unit.
int32_t charCategory(char16_t unit);

/// `PrimOp::ChangeCase`: one code point for one.
int32_t changeCase(int32_t codePoint, bool toUpper);

/// `PrimOp::CompareText`: -1, 0 or 1.
int32_t compareText(std::u16string_view left, std::u16string_view right, bool ignoresCase);

/// `PrimOp::HashText`: equal for texts that `compareText` calls equal.
int32_t hashText(std::u16string_view text, bool ignoresCase);

enum class TextSearch : uint8_t { First, Last, Prefix, Suffix };

/// `PrimOp::FindText`: where in `text`, from `start` on, a piece begins that compares equal to `wanted`, or -1.
/// For a prefix or a suffix, only the sign has a meaning.
int32_t findText(std::u16string_view text, std::u16string_view wanted, int32_t start, TextSearch search,
                 bool ignoresCase);

} // namespace funarg::ir

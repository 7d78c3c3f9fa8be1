#include "ir/unicode.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/xxhash.h>
#include <unicode/uchar.h>
#include <unicode/ucol.h>
#include <unicode/unorm2.h>
#include <unicode/usearch.h>

#include <algorithm>
#include <array>

namespace funarg::ir {
namespace {

void check(UErrorCode status) {
  if (U_FAILURE(status)) llvm::report_fatal_error(llvm::Twine("ICU failed: ") + u_errorName(status), false);
}

int32_t lengthOf(std::u16string_view text) { return static_cast<int32_t>(text.size()); }

/// Always goes to ICU with `lengthOf`, so it needs no terminator.
const char16_t* startOf(std::u16string_view text) { return text.data(); }

/// To ignore case ICU drops the level of comparison that also tells kana and widths apart. .NET keeps those distinct.
std::u16string rulesThatKeepKanaAndWidth() {
  std::u16string rules;
  const auto relate = [&](char16_t first, char16_t relation, char16_t second) {
    rules += {u'&', u'\'', first, u'\'', relation, u'\'', second, u'\''};
    if (first == u'\'') rules.erase(rules.size() - 5, 1); // A quote is written as two.
  };
  for (char16_t hiragana = u'ぁ'; hiragana <= u'ゞ'; ++hiragana)
    if (hiragana <= u'ゖ' || hiragana >= u'ゝ') relate(hiragana, u'<', hiragana + (u'ァ' - u'ぁ'));

  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* normalizer = unorm2_getNFKCInstance(&status);
  for (char16_t form = u'！'; form <= u'￦'; ++form) {
    char16_t plain = 0;
    if (unorm2_getRawDecomposition(normalizer, form, &plain, 1, &status) != 1 || u_getCombiningClass(plain)) continue;
    if (u_islower(form))
      relate(u_toupper(form), u'=', form);
    else
      relate(plain, u'<', form);
  }
  check(status);
  return rules;
}

icu::LocalUCollatorPointer openCollator(std::u16string_view rules, UCollationStrength strength) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUCollatorPointer opened(
      rules.empty() ? ucol_open("", &status)
                    : ucol_openRules(startOf(rules), lengthOf(rules), UCOL_DEFAULT, strength, nullptr, &status));
  check(status);
  return opened;
}

const UCollator* collator(bool ignoresCase) {
  if (ignoresCase) {
    static const auto caseless = openCollator(rulesThatKeepKanaAndWidth(), UCOL_SECONDARY);
    return caseless.getAlias();
  }
  static const auto exact = openCollator({}, UCOL_TERTIARY);
  return exact.getAlias();
}

bool isIgnorable(std::u16string_view text, bool ignoresCase) { return compareText(text, u"", ignoresCase) == 0; }

} // namespace

int32_t charCategory(char16_t unit) {
  // clang-format off
  constexpr std::array inDotnetOrder{
      U_UPPERCASE_LETTER, U_LOWERCASE_LETTER, U_TITLECASE_LETTER, U_MODIFIER_LETTER, U_OTHER_LETTER,
      U_NON_SPACING_MARK, U_COMBINING_SPACING_MARK, U_ENCLOSING_MARK,
      U_DECIMAL_DIGIT_NUMBER, U_LETTER_NUMBER, U_OTHER_NUMBER,
      U_SPACE_SEPARATOR, U_LINE_SEPARATOR, U_PARAGRAPH_SEPARATOR,
      U_CONTROL_CHAR, U_FORMAT_CHAR, U_SURROGATE, U_PRIVATE_USE_CHAR,
      U_CONNECTOR_PUNCTUATION, U_DASH_PUNCTUATION, U_START_PUNCTUATION, U_END_PUNCTUATION,
      U_INITIAL_PUNCTUATION, U_FINAL_PUNCTUATION, U_OTHER_PUNCTUATION,
      U_MATH_SYMBOL, U_CURRENCY_SYMBOL, U_MODIFIER_SYMBOL, U_OTHER_SYMBOL, U_UNASSIGNED};
  // clang-format on
  return static_cast<int32_t>(std::ranges::find(inDotnetOrder, u_charType(unit)) - inDotnetOrder.begin());
}

int32_t changeCase(int32_t codePoint, bool toUpper) {
  const int32_t changed = toUpper ? u_toupper(codePoint) : u_tolower(codePoint);
  // The Turkish letters, whose other case is in ASCII, stay as they are.
  return codePoint == u'İ' || codePoint == u'ı' ? codePoint : changed;
}

int32_t compareText(std::u16string_view left, std::u16string_view right, bool ignoresCase) {
  return ucol_strcoll(collator(ignoresCase), startOf(left), lengthOf(left), startOf(right), lengthOf(right));
}

int32_t hashText(std::u16string_view text, bool ignoresCase) {
  llvm::SmallVector<uint8_t, 128> key;
  const auto fill = [&] {
    return ucol_getSortKey(collator(ignoresCase), startOf(text), lengthOf(text), key.data(), key.size());
  };
  key.resize(fill());
  fill();
  return static_cast<int32_t>(llvm::xxh3_64bits(key));
}

int32_t findText(std::u16string_view text, std::u16string_view wanted, int32_t start, TextSearch search,
                 bool ignoresCase) {
  if (start < 0 || start > lengthOf(text)) return -1;
  if (isIgnorable(wanted, ignoresCase)) return search == TextSearch::Last ? lengthOf(text) : start;
  text.remove_prefix(start);
  if (text.empty()) return -1;

  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUStringSearchPointer matches(usearch_openFromCollator(
      startOf(wanted), lengthOf(wanted), startOf(text), lengthOf(text), collator(ignoresCase), nullptr, &status));
  check(status);
  const bool isForwards = search == TextSearch::First || search == TextSearch::Prefix;
  const int32_t at =
      isForwards ? usearch_first(matches.getAlias(), &status) : usearch_last(matches.getAlias(), &status);
  check(status);
  if (at == USEARCH_DONE) return -1;
  const std::u16string_view before = text.substr(0, at);
  const std::u16string_view after = text.substr(at + usearch_getMatchedLength(matches.getAlias()));
  if (search == TextSearch::Prefix && !isIgnorable(before, ignoresCase)) return -1;
  if (search == TextSearch::Suffix && !isIgnorable(after, ignoresCase)) return -1;
  return start + at;
}

} // namespace funarg::ir

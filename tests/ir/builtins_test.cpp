#include "ir/builtins.h"

#include <gtest/gtest.h>
#include <llvm/Support/raw_ostream.h>

#include <cmath>

namespace funarg::ir {
namespace {

TEST(Builtins, PrintsTheFewestDigitsThatReadBack) {
  const std::pair<double, const char*> cases[] = {{2, "2.0"},
                                                  {-0.0, "-0.0"},
                                                  {0.0001, "0.0001"},
                                                  {1e-5, "1e-05"},
                                                  {1e15, "1000000000000000.0"},
                                                  {1e16, "1e+16"},
                                                  {0.1 + 0.2, "0.30000000000000004"},
                                                  {5e-324, "5e-324"},
                                                  {-INFINITY, "-inf"},
                                                  {-NAN, "nan"}};
  for (const auto& [value, text] : cases) EXPECT_EQ(floatToString(value), text);
}

TEST(Builtins, FormatsAFloatOnlyIfItFits) {
  std::u16string buffer(8, u'.');
  EXPECT_EQ(formatFloat(1234.5, u'e', 2, buffer), 8);
  EXPECT_EQ(toUtf8(buffer), "1.23e+03");
  EXPECT_EQ(formatFloat(0.25, u'f', -1, buffer), 4);
  EXPECT_EQ(toUtf8(buffer), "0.25e+03");
  EXPECT_EQ(formatFloat(1e9, u'f', 0, buffer), 0);
}

TEST(Builtins, ParsesOnlyAWholeNumber) {
  EXPECT_EQ(parseFloat(u"+1.5e2"), 150);
  EXPECT_EQ(parseFloat(u"-1e999"), -INFINITY);
  EXPECT_EQ(parseFloat(u"1e-999"), 0);
  for (const char16_t* text : {u"", u"1x", u" 1", u"+-1", u"0x10"}) EXPECT_TRUE(std::isnan(parseFloat(text)));
}

TEST(Builtins, ReplacesIllFormedText) {
  EXPECT_EQ(toUtf8(toUtf16("é😀")), "é😀");
  EXPECT_EQ(toUtf16("é😀").size(), 3);
  EXPECT_EQ(toUtf8(toUtf16("a\xFFz\xE2\x82")), "a\uFFFDz\uFFFD");
  EXPECT_EQ(toUtf8(std::u16string{0xDC00, u'a', 0xD800, u'b', 0xD800}), "\uFFFDa\uFFFDb\uFFFD");
}

TEST(Builtins, JoinsASurrogatePairAcrossWrites) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  Output output(&stream);
  for (const char16_t unit : {0xD83D, 0xDE00, 0xD83D}) output.write(std::u16string(1, unit));
  EXPECT_EQ(text, "😀");
  output.write("!");
  EXPECT_EQ(text, "😀\uFFFD!");
}

TEST(Builtins, ReadsArguments) {
  const Arguments arguments({"-12", "é", "9223372036854775808", ""});
  EXPECT_EQ(arguments.integer(0, 5), -12);
  for (const int64_t index : {1, 2, 3}) EXPECT_EQ(arguments.integer(index, 5), std::nullopt);
  for (const int64_t index : {-1, 4}) EXPECT_EQ(arguments.integer(index, 5), 5);
  EXPECT_EQ(arguments.character(1, 0), 0xE9);
  EXPECT_EQ(arguments.character(1, 1), -1);
  EXPECT_EQ(arguments.character(9, 0), -1);
}

} // namespace
} // namespace funarg::ir

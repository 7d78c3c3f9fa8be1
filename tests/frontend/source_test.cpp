// Files as people save them, and where carets land.
#include "tests/support/support.h"

#include <gmock/gmock.h>
#include <llvm/Support/raw_ostream.h>

namespace funarg::test {
namespace {

using ir::SourceFile;
using testing::HasSubstr;
using testing::StartsWith;
using namespace std::string_literals;

std::string refusalOf(llvm::Expected<SourceFile> file) { return file ? "accepted" : toString(file.takeError()); }

std::string render(const std::string& text, ir::SourceLoc where) {
  std::string shown;
  llvm::raw_string_ostream out(shown);
  ir::Diagnostic(where, "oops").render(SourceFile{"a.lam", text}, out);
  return shown;
}

TEST(Source, DropsTheByteOrderMarkAndTakesAnyLineBreak) {
  const SourceFile file = unwrap(SourceFile::fromBytes("a.lam", "\xEF\xBB\xBFone\r\ntwo\rthree\n\nfünf"));
  EXPECT_THAT(file.lines(), testing::ElementsAre("one", "two", "three", "", "fünf"));
  EXPECT_THAT(toString(tryCompile({"a.lam", "// one\r\n// two\r// three\n\r\n?"}).takeError()), StartsWith("5:1: "));
}

TEST(Source, ReadsUtf16WithItsMark) {
  EXPECT_EQ(unwrap(SourceFile::fromBytes("a", "\xFF\xFEx\0\xE9\0"s)).text, "xé");
  EXPECT_EQ(unwrap(SourceFile::fromBytes("a", "\xFE\xFF\0x\0\xE9"s)).text, "xé");
}

TEST(Source, NamesWhyBytesAreNotText) {
  EXPECT_THAT(refusalOf(SourceFile::fromBytes("a", "\xFF\xFEx"s)), HasSubstr("not valid UTF-16"));
  EXPECT_THAT(refusalOf(SourceFile::fromBytes("a", "x\0y\0"s)), HasSubstr("UTF-16 with no byte order mark"));
  EXPECT_THAT(refusalOf(SourceFile::fromBytes("a", "\xFF\xFE\0\0x\0\0\0"s)), HasSubstr("UTF-32"));
}

TEST(Source, MayHaveBytesThatAreNotUtf8OnlyInComments) {
  for (const char* name : {"a.lam", "a.cs"}) {
    const auto errorIn = [&](const char* text) { return toString(tryCompile({name, text}).takeError()); };
    EXPECT_EQ(errorIn("// gr\xF6\xDF\n/* \xE2\x82*/ // \xE2"), "");
    EXPECT_THAT(errorIn("\nä gr\xF6\xDF"), StartsWith("2:5: byte 0xf6 is not valid UTF-8"));
    EXPECT_THAT(errorIn("\"cut \xE2\x82\""), StartsWith("1:6: byte 0xe2"));
  }
  EXPECT_THAT((SourceFile{"a", "gr\xF6"}.lines()), testing::ElementsAre("gr\uFFFD"));
}

TEST(Source, HasALimitOfSize) {
  constexpr size_t limit = 16 << 20;
  EXPECT_EQ(refusalOf(SourceFile::fromBytes("a", std::string(limit + 1, ' '))),
            "this file is too large: the limit is 16 MiB");
  EXPECT_THAT(refusalOf(SourceFile::read("/dev/zero")), HasSubstr("too large"));
}

TEST(Source, SaysWhyAPathCannotBeRead) {
  EXPECT_EQ(refusalOf(SourceFile::read("tests")), "cannot read this file: Is a directory");
  EXPECT_EQ(refusalOf(SourceFile::read("tests/absent.lam")), "cannot read this file: No such file or directory");
}

TEST(Caret, SitsUnderItsCharacter) {
  EXPECT_EQ(render("a\nb c", {2, 3}), "a.lam:2:3: error: oops\nb c\n  ^\n");
  EXPECT_EQ(render("\té\tx", {1, 4}), "a.lam:1:4: error: oops\n\té\tx\n\t \t^\n");
  EXPECT_EQ(render("数e\u0301x", {1, 4}), "a.lam:1:4: error: oops\n数e\u0301x\n   ^\n");
  EXPECT_EQ(render("ab", {1, 3}), "a.lam:1:3: error: oops\nab\n  ^\n");
}

TEST(Caret, IsLeftOutWhereThereIsNoLine) {
  EXPECT_EQ(render("a", {}), "a.lam: error: oops\n");
  EXPECT_EQ(render("a", {7, 1}), "a.lam:7:1: error: oops\n");
}

TEST(Caret, KeepsControlCharactersFromTheTerminal) {
  EXPECT_EQ(render("\x1B[2Jx", {1, 5}), "a.lam:1:5: error: oops\n?[2Jx\n    ^\n");
}

TEST(Caret, ClipsALongLine) {
  const std::string line = std::string(5000, 'a') + "X" + std::string(5000, 'b');
  EXPECT_EQ(render(line, {1, 5001}),
            "a.lam:1:5001: error: oops\n..." + line.substr(4900, 200) + "...\n" + std::string(103, ' ') + "^\n");
}

} // namespace
} // namespace funarg::test

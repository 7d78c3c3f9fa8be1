// Every kind of error in a `.lam` program, from the table in diagnostics.txt.
#include "tests/support/support.h"

#include <gmock/gmock.h>
#include <llvm/ADT/STLExtras.h>

namespace funarg::test {
namespace {

constexpr llvm::StringRef marker = "§";

/// Checks that `marked` is refused at its marker, with a message that holds `words`.
void expectRefusal(llvm::StringRef marked, llvm::StringRef words) {
  SCOPED_TRACE(marked.str());
  const auto [before, after] = marked.split(marker);
  const auto column = llvm::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; }) + 1;
  llvm::Expected<ir::Module> module = tryCompile({"test.lam", (before + after).str()});
  ASSERT_FALSE(static_cast<bool>(module));
  const std::string message = toString(module.takeError());
  EXPECT_THAT(message, testing::StartsWith("1:" + std::to_string(column) + ": "));
  EXPECT_THAT(message, testing::HasSubstr(words.str()));
}

TEST(Diagnostics, PointAtTheFaultAndNameIt) {
  const ir::SourceFile table = unwrap(ir::SourceFile::read("tests/frontend/diagnostics.txt"));
  std::vector<std::string> lines = table.lines();
  std::erase_if(lines, [](llvm::StringRef line) { return line.empty() || line.starts_with("#"); });
  ASSERT_FALSE(lines.empty());
  ASSERT_EQ(lines.size() % 2, 0U);
  for (size_t index = 0; index < lines.size(); index += 2)
    expectRefusal(lines[index], llvm::StringRef(lines[index + 1]).trim());
}

TEST(Diagnostics, ShowAForgottenSemicolonOnItsOwnLine) {
  EXPECT_EQ(toString(tryCompile({"test.lam", "fn main() {\n  let é = 1\n  print(é);\n}"}).takeError()),
            "2:12: expected `;` at the end of this line");
}

} // namespace
} // namespace funarg::test

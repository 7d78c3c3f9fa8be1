// `run` starts in the interpreter, and goes on in native code if the program is not soon done.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using QuickStart = Shell;

TEST_F(QuickStart, PrintsEachLineOnceWhereverTheInterpreterStops) {
  write("count.lam", "fn main() { for i in 0..arg(0, 1) { print(i); } }");
  for (const int count : {3, 300, 3000, 300000}) {
    std::string expected;
    for (int line = 0; line < count; ++line) expected += std::to_string(line) + "\n";
    EXPECT_TRUE(output("funarg run count.lam -- " + std::to_string(count)) == expected) << count;
  }
}

TEST_F(QuickStart, KeepsASurrogatePairWhole) {
  write("pair.cs", R"(Console.Write('\uD83D'); long sum = 0;
    for (int i = 0; i < 10_000_000; i++) sum += i;
    Console.Write('\uDE00'); Console.WriteLine(sum);)");
  EXPECT_EQ(output("funarg run pair.cs"), "\U0001F60049999995000000\n");
}

TEST_F(QuickStart, FailsAsNativeCodeDoes) {
  write("index.cs", "var items = new List<int> { 1 };\nConsole.WriteLine(items[0]);\nConsole.WriteLine(items[1]);");
  const Answer quick = sh("funarg run index.cs"), native = sh("funarg run -O2 index.cs");
  EXPECT_EQ(quick.status, 3);
  EXPECT_EQ(quick.out, "1\n");
  EXPECT_THAT(quick.err, testing::HasSubstr("index.cs:3:"));
  EXPECT_EQ(quick.err, native.err);
}

TEST_F(QuickStart, LeavesAProgramThatMeasuresItselfToNativeCode) {
  // The interpreter would count `unused`, which is still in scope.
  write("live.lam", "fn main() { let unused = array(100, 0); print(live_bytes()); }");
  EXPECT_EQ(output("funarg run live.lam -s flat"), "0\n");
}

} // namespace
} // namespace funarg::lab

// `--jit-symbols`: compiled functions under their source names in other tools.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

class Symbols : public Shell {
protected:
  static constexpr const char* runAdders = "funarg run adders.lam -s flat -O0 --jit-symbols";

  /// Runs the program with its jitdump under `home`, and gives its output and then its map.
  std::string runAndTakeMap(const std::string& home) const {
    return output("JITDUMPDIR=$PWD/" + home + " " + runAdders +
                  " & wait $! && cat /tmp/perf-$!.map && rm /tmp/perf-$!.map");
  }
};

TEST_F(Symbols, AreListedWherePerfLooks) {
  EXPECT_THAT(runAndTakeMap("."), testing::ContainsRegex("\n[0-9a-f]+ [0-9a-f]+ adder_lambda\n"));
}

TEST_F(Symbols, AreInAJitdumpWithNoFlags) {
  runAndTakeMap("'my café'");
  const std::string dump = output("cat 'my café'/.debug/jit/*/jit-*.dump");
  EXPECT_THAT(dump, testing::StartsWith("DTiJ"));
  EXPECT_EQ(dump.substr(32, 8), std::string(8, '\0'));
  EXPECT_THAT(dump, testing::HasSubstr("adder_lambda"));
}

TEST_F(Symbols, AreStillListedIfNoJitdumpCanBeWritten) {
  EXPECT_THAT(runAndTakeMap("adders.lam"),
              testing::AllOf(testing::StartsWith("4950\n"), testing::HasSubstr(" adder_lambda\n")));
}

TEST_F(Symbols, GdbStopsInAFunctionByItsName) {
  if (sh("gdb -batch -ex run -return-child-result true").status != 0)
    GTEST_SKIP() << "needs a gdb that can run programs";
  const std::string session =
      output("JITDUMPDIR=$PWD gdb -batch -nx -ex 'set breakpoint pending on' -ex 'break adder' "
             "-ex run -ex 'info proc' --args " +
             std::string(runAdders) + " | tee log; rm /tmp/perf-$(sed -n 's/^process //p' log).map");
  EXPECT_THAT(session, testing::ContainsRegex("Breakpoint 1.* in adder \\(\\)"));
}

} // namespace
} // namespace funarg::lab

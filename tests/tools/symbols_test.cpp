// `--jit-symbols`: compiled functions under their source names in other tools.
#include "tests/tools/shell.h"

namespace funarg::tools {
namespace {

using Symbols = Shell;
constexpr const char* runAdders = "funarg run adders.lam -s flat -O0 --jit-symbols";

TEST_F(Symbols, AreListedWherePerfLooks) {
  EXPECT_THAT(output(std::string(runAdders) + " & wait $!; cat /tmp/perf-$!.map; rm /tmp/perf-$!.map"),
              testing::ContainsRegex("\n[0-9a-f]+ [0-9a-f]+ adder_lambda\n"));
}

TEST_F(Symbols, GdbStopsInAFunctionByItsName) {
  if (sh("gdb -batch -ex run -return-child-result true").status != 0)
    GTEST_SKIP() << "needs a gdb that can run programs";
  const std::string session = output("gdb -batch -nx -ex 'set breakpoint pending on' -ex 'break adder' -ex run "
                                     "-ex 'info proc' --args " +
                                     std::string(runAdders) +
                                     " | tee log; "
                                     "rm /tmp/perf-$(sed -n 's/^process //p' log).map");
  EXPECT_THAT(session, testing::ContainsRegex("Breakpoint 1.* in adder \\(\\)"));
}

} // namespace
} // namespace funarg::tools

// The command among the system's limits, signals and files.
#include "tests/support/support.h"
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::HasSubstr;

/// A sanitizer reserves terabytes, adds to resident memory, and must be the first library to be loaded.
class PlainProcess : public Shell {
  void SetUp() override {
    if (!test::isFastBuild) GTEST_SKIP() << "needs a build with no sanitizer";
  }
};

TEST_F(PlainProcess, RunsInTwoGigabytesOfAddressSpace) {
  const std::string limited = "ulimit -v 2000000; funarg ";
  EXPECT_EQ(output(limited + "run tests/tools/reports/two_phases.lam"), "30\n");
  EXPECT_THAT(output(limited + "compare examples/csharp/counter.cs -s roslyn,best --runs 1"), HasSubstr("same output"));
  expectFailure(limited + "run adders.lam --max-heap 4G", 3, "no room for a heap of 4G");
  write("a.lam", "fn main() { var a = array(1, 0); while true { a = array(2 * len(a), 0); } }");
  expectFailure(limited + "run a.lam", 3, "the heap limit is 488M");
}

TEST_F(PlainProcess, StaysWithinAQuarterMoreThanItsHeap) {
  const std::string measured = "/usr/bin/time -f %M -o kilobytes funarg run --max-heap 256M ";
  // Large objects follow small ones; small ones follow large ones; one array holds all the rest.
  write("a.lam", R"(type List = Nil | Cons(int, List);
    record Box(items: [int]);
    fn large() { let all = array(30, [0]); for i in 0..30 { all[i] = array(1_000_000, 1); } opaque(all); }
    fn small() { var all = Nil; for i in 0..10_000_000 { all = Cons(i, all); } opaque(all); }
    fn wide() { let items = [0]; let all = array(10_000_000, Box(items)); for i in 0..len(all) { all[i] = Box(items); } }
    fn main() { large(); small(); wide(); })");
  for (const char* program : {"tests/tools/reports/two_phases.lam", "a.lam -s flat"}) {
    output(measured + program);
    EXPECT_LE(std::stoi(read("kilobytes")), 320 << 10) << program;
  }
}

TEST_F(PlainProcess, SaysSoIfCodeCannotBePutInLowMemory) {
  expectFailure("LD_PRELOAD=" FUNARG_BUILD_DIR "/tests/plugins/libignores_map_32bit.so funarg run -O2 adders.lam", 1,
                "needs memory below the first 2 GB");
}

using Interrupt = Shell;

TEST_F(Interrupt, DeliversWhatWasPrinted) {
  // The long line fills a buffer, which shows that the program has started, and `end` stays in the next.
  write("a.lam", R"(fn main() { var s = "x"; for _ in 0..17 { s = s + s; } print(s); print("end"); while true { } })");
  for (const std::string engine : {"", "--interpret"})
    for (const auto& [signal, status] : {std::pair{"INT", 130}, {"TERM", 143}}) {
      const Answer answer = sh("set -m; : >out; funarg run a.lam " + engine + " >out & until [ -s out ]; do :; done; " +
                               "sleep 0.5; kill -" + signal + " $!; wait $!");
      EXPECT_EQ(answer.status, status);
      EXPECT_TRUE(read("out").ends_with("x\nend\n")) << engine << signal;
    }
}

TEST_F(Interrupt, LeavesNoTemporaryFile) {
  write("a.lam", "fn main() {" + test::repeat(3000, "print(#);") + "}");
  // Each signal is sent as soon as the folder holds anything.
  for (int attempt = 0; attempt < 5; ++attempt)
    EXPECT_EQ(output("set -m; shopt -s dotglob nullglob; rm -rf out; mkdir out; funarg dump a.lam -o out/a.ll & "
                     "until files=(out/*); ((${#files[@]})); do :; done; kill -INT $!; wait $!; ls -A out"),
              "a.ll\n");
}

using Endless = Shell;

TEST_F(Endless, ExplainGivesWhatIsKnownWithoutRunning) {
  write("a.lam", "fn main() { let n = arg(0, 1); while true { opaque(() => n)(); } }");
  const Answer text = sh("funarg explain a.lam -s flat --timeout 0.1");
  EXPECT_EQ(text.status, 3);
  EXPECT_THAT(text.err, HasSubstr("ran out of time"));
  EXPECT_THAT(text.out, testing::AllOf(HasSubstr("captures `n`"), testing::Not(HasSubstr("objects"))));
  const llvm::json::Value json = parseJson(sh("funarg explain a.lam -s flat --timeout 0.1 --format json").out);
  EXPECT_EQ(textAt(json, "status"), "timeout");
  EXPECT_EQ(at(json, "closures/bytes"), llvm::json::Value(nullptr));
}

TEST_F(Endless, CompareSharesOneFurtherTimeOut) {
  expectFailure("funarg compare tests/tools/reports/interrupted_output.lam --timeout 0.28", 3,
                "after 20.0 ms, its share once another had timed out (under linked, display,");
}

TEST_F(Endless, CompareStillMeasuresAStrategyThatEnds) {
  write("a.lam", "fn main() { let n = arg(0, 1); opaque(() => n)(); while allocated_bytes() > 0 { } }");
  const Answer answer = sh("funarg compare a.lam -s flat,display,best --timeout 0.3 --runs 1 --format json");
  EXPECT_THAT(answer.err, HasSubstr("ran out of time (under flat, display)"));
  EXPECT_EQ(textAt(parseJson(answer.out), "programs/0/results/2/status"), "ok");
}

using Files = Shell;

TEST_F(Files, AnOutputPathMayHoldPercentSigns) {
  EXPECT_EQ(output("mkdir 100%; funarg dump adders.lam -o 100%/a%20b.ll; ls -A 100%"), "a%20b.ll\n");
}

TEST_F(Files, AnOpenDescriptorIsWrittenWhereItStands) {
  const std::string listing = output("funarg dump adders.lam");
  for (const std::string path : {"/dev/fd/3", "/proc/self/fd/3", "link"})
    EXPECT_EQ(output("ln -sf /dev/fd/3 link; echo old >log; funarg dump adders.lam -o " + path + " 3>>log; cat log"),
              "old\n" + listing);
  expectFailure("funarg dump adders.lam -o /dev/fd/3 3<log", 1, "cannot write '/dev/fd/3'");
}

TEST_F(Files, TheSourceIsNeverOverwritten) {
  for (const char* command :
       {"funarg dump - -o adders.lam <adders.lam", "cat adders.lam | funarg dump - -o adders.lam",
        "funarg run - --stats-json adders.lam <adders.lam", "funarg compare /dev/stdin -o adders.lam <adders.lam",
        "funarg dump adders.lam -o /dev/fd/3 3<>adders.lam", "funarg explain <(cat adders.lam) -o adders.lam"}) {
    expectFailure(command, 1, "it is the program's source");
    EXPECT_EQ(read("adders.lam"), adders) << command;
  }
}

TEST_F(Files, AnotherKindOfFileIsToldSo) {
  for (const auto& [name, kind] : {std::pair{"a.csx", "a C# script"}, {"a.FSPROJ", "a project file"}}) {
    write(name, "Console.WriteLine(1);");
    expectFailure(std::string("funarg run ") + name, 1, kind);
  }
  EXPECT_EQ(output("funarg run a.csx --lang cs"), "1\n");
  EXPECT_EQ(output("cp adders.lam adders.txt; funarg run adders.txt"), "4950\n");
}

} // namespace
} // namespace funarg::lab

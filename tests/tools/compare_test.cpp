// `compare` from end to end. No test depends on how long anything takes.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Compare : public Shell {
protected:
  llvm::json::Value programsOf(const std::string& words) const {
    return at(parseJson(output("funarg compare --format json --runs 2 " + words)), "programs");
  }
};

std::vector<std::string> fieldOfEachResult(const llvm::json::Value& program, const char* key) {
  std::vector<std::string> fields;
  for (const auto& result : *at(program, "results").getAsArray()) fields.push_back(textAt(result, key));
  return fields;
}

TEST_F(Compare, MeasuresEveryStrategyButTwoAgainstFlat) {
  const auto program = at(programsOf("adders.lam"), "0");
  EXPECT_THAT(fieldOfEachResult(program, "strategy"),
              testing::UnorderedElementsAre("flat", "linked", "display", "fat", "chez", "shared", "roslyn", "lift",
                                            "cache", "defunc", "specialize", "stack", "best", "adaptive"));
  EXPECT_EQ(textAt(program, "baseline"), "flat");
  EXPECT_EQ(textAt(program, "outputs"), "same");
  for (const auto& result : *at(program, "results").getAsArray()) {
    EXPECT_EQ(at(result, "time_ns/samples").getAsArray()->size(), 2U);
    EXPECT_LE(numberAt(result, "ratio/low"), numberAt(result, "ratio/median"));
    EXPECT_GE(numberAt(result, "time_ns/high"), numberAt(result, "time_ns/median"));
    EXPECT_GT(numberAt(result, "code_bytes"), 0);
  }
}

TEST_F(Compare, ChoosesItsLineupAndBaseline) {
  EXPECT_THAT(fieldOfEachResult(at(programsOf("-s flat -p flat -p lift,flat adders.lam"), "0"), "strategy"),
              ElementsAre("flat", "flat#2", "lift,flat"));
  EXPECT_EQ(textAt(programsOf("adders.lam -s defunc,display"), "0/baseline"), "defunc");
  EXPECT_THAT(fieldOfEachResult(at(programsOf("adders.lam -s defunc --baseline lambda-lifting"), "0"), "strategy"),
              ElementsAre("lift", "defunc"));
}

TEST_F(Compare, CSharpIsMeasuredAgainstRoslyn) {
  write("a.cs", "System.Console.WriteLine(1);");
  const auto programs = programsOf("a.cs adders.lam -s flat,roslyn");
  EXPECT_EQ(textAt(programs, "0/baseline"), "roslyn");
  EXPECT_EQ(textAt(programs, "0/layout"), "clr");
  EXPECT_EQ(textAt(programs, "1/baseline"), "flat");
}

TEST_F(Compare, IsSilentInAPipeAndShowsProgressOnATerminal) {
  const std::string command = "funarg compare adders.lam -s flat,defunc --runs 2";
  const Answer piped = sh(command);
  EXPECT_EQ(piped.err, "");
  EXPECT_THAT(piped.out, testing::AllOf(HasSubstr("All strategies printed the same output."), Not(HasSubstr("\x1b"))));
  const std::string onTerminal = " TERM=xterm script -qec '" + command + "' /dev/null";
  EXPECT_THAT(output("NO_COLOR=" + onTerminal),
              testing::AllOf(HasSubstr("] adders.lam: timing"), HasSubstr("\x1b[0m")));
  EXPECT_THAT(output("NO_COLOR=1" + onTerminal), HasSubstr("\r\x1b[Kstrategy"));
}

TEST_F(Compare, ASweepShowsASpaceLeakAsASlope) {
  EXPECT_THAT(output("funarg compare examples/space_safety.lam -s flat,linked --sweep 200,400,800 --runs 1"),
              testing::ContainsRegex("grow as n\\^(1.9|2.0) under linked, but as n\\^(0.9|1.0|1.1) under flat"));
  const auto programs = programsOf("adders.lam -s flat --sweep 3,5 -- x");
  EXPECT_EQ(numberAt(programs, "1/results/0/allocations/closure/objects"), 5);
  EXPECT_EQ(textAt(programs, "1/args/1"), "x");
}

TEST_F(Compare, AStrategyThatFailsGetsARow) {
  const Answer answer =
      sh("funarg compare examples/space_safety.lam -s flat,linked --runs 2 --max-heap 8M --format json -- 1500");
  EXPECT_EQ(answer.status, 3);
  EXPECT_THAT(answer.err, HasSubstr("(under linked)"));
  EXPECT_THAT(fieldOfEachResult(at(parseJson(answer.out), "programs/0"), "status"), ElementsAre("ok", "failed"));
  expectFailure("funarg compare adders.lam -s none,flat --runs 2", 1, "(under none)");
}

TEST_F(Compare, AnEndlessProgramTimesOutAndSparesTheOldReport) {
  write("a.lam", "fn main() { while true {} }");
  const std::string command = "funarg compare a.lam -s flat --timeout 0.05 -o r.json";
  EXPECT_EQ(sh(command).status, 3);
  EXPECT_EQ(textAt(parseJson(read("r.json")), "programs/0/results/0/status"), "timeout");
  write("r.json", "old");
  expectFailure(command, 3, "left as it was");
  EXPECT_EQ(read("r.json"), "old");
}

TEST_F(Compare, AProgramThatReadsAMemoryCounterMayDiffer) {
  write("a.lam", "fn main() { let n = arg(0, 1); opaque(() => n)(); print(allocated_bytes()); }");
  EXPECT_THAT(output("funarg compare a.lam -s flat,display --runs 1"), HasSubstr("reads a memory counter"));
}

TEST_F(Compare, CSharpsLibraryReadsMemoryCountersWithoutExcusingTheProgram) {
  const auto outputsOf = [&](const std::string& statement) {
    write("a.cs", "Console.WriteLine(args.Length + 1000); " + statement);
    return textAt(programsOf("a.cs -s flat,roslyn -O0"), "0/outputs");
  };
  EXPECT_EQ(outputsOf("GC.Collect();"), "same");
  EXPECT_EQ(outputsOf("Console.WriteLine(GC.GetAllocatedBytesForCurrentThread() > 0);"), "unchecked");
}

TEST_F(Compare, EveryExampleAgreesAndCountsWhatItsTimedCodeTook) {
  const auto programs = programsOf("examples/*.lam -s flat,display,best -- 50");
  EXPECT_GE(programs.getAsArray()->size(), 8U);
  for (const auto& program : *programs.getAsArray()) EXPECT_EQ(textAt(program, "outputs"), "same");
}

} // namespace
} // namespace funarg::lab

// `run`, `dump`, `check` and `strategies` as a user meets them: options, exit statuses, streams and files.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::HasSubstr;
using testing::Not;
using CommandLine = Shell;

TEST_F(CommandLine, AnswersVersionAndHelp) {
  EXPECT_THAT(output("funarg --version"), testing::StartsWith("funarg 0."));
  for (const std::string command : {"", "run", "compare", "dump", "explain", "check", "strategies"})
    EXPECT_THAT(output("funarg " + command + " --help"), HasSubstr("Examples:\n  funarg " + command));
  EXPECT_THAT(output("funarg strategies"), testing::AllOf(HasSubstr("  flat "), HasSubstr("lambda-lifting")));
}

TEST_F(CommandLine, RefusesWrongUsageWithStatus2) {
  for (const auto& [words, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"", "expected a subcommand"},
           {"frobnicate", "frobnicate"},
           {"run", "FILE"},
           {"run adders.lam 5", "after --"},
           {"run adders.lam --fast", "--fast"},
           {"run adders.lam -s falt", "falt"},
           {"run adders.lam -p stack,flat", "stack"},
           {"run adders.lam -s flat -p flat", "excludes"},
           {"run adders.lam -O4", "one of 0, 1, 2, 3"},
           {"run adders.lam --max-heap 12Q", "a size"},
           {"run adders.lam --max-heap 99999999999999G", "a size"},
           {"run adders.lam --max-closure-bytes -1", "a size"},
           {"run adders.lam --interpret --max-closure-bytes 0", "needs -s or -p"},
           {"dump adders.lam -s flat --after defunc", "has no pass 'defunc'"},
           {"dump adders.lam --after flat --emit asm", "needs --emit ir"},
           {"check adders.lam -- 1", "takes no arguments"},
           {"compare adders.lam --runs 0", "a count"},
           {"compare adders.lam --time nan", "seconds"},
           {"compare adders.lam --sweep 1,,2", "integers"},
           {"compare adders.lam --baseline nothing", "nothing"}})
    expectFailure("funarg " + words, 2, message);
}

TEST_F(CommandLine, TakesOptionsOnEitherSideOfTheFile) {
  EXPECT_EQ(output("funarg run -s flat -O0 adders.lam --nursery 4K -- 5"), "10\n");
  EXPECT_EQ(output("funarg run - --interpret -- -3 --stats <adders.lam"), "0\n");
  EXPECT_EQ(output("funarg run adders.lam -p flat --gc-stress --layout clr --max-heap 1M --max-stack 1M"), "4950\n");
  EXPECT_EQ(output("funarg run adders.lam -s flat --gc-stress-frequent"), "4950\n");
}

TEST_F(CommandLine, RefusesWhatCannotBeRead) {
  expectFailure("funarg run missing.lam", 1, "missing.lam: error: cannot read");
  expectFailure("funarg run . --lang lam", 1, "directory");
  expectFailure("funarg strategies --plugin missing.so", 1, "missing.so");
}

TEST_F(CommandLine, RefusesWhatIsNoProgramInOneMessage) {
  for (const auto& [make, message] : {std::pair{"true", "no entry point"},
                                      {"head -c 4000 /bin/sh", "binary"},
                                      {"echo 'fn main() { print(1'", "error: "}})
    for (const std::string file : {"a.lam", "a.cs"}) {
      const Answer answer = sh(make + (" >" + file) + "; funarg run " + file);
      EXPECT_EQ(answer.status, 1) << make;
      EXPECT_THAT(answer.err, testing::AllOf(testing::StartsWith(file + ":1:"), HasSubstr(message)));
      EXPECT_EQ(llvm::StringRef(answer.err).count("error:"), 1U) << answer.err;
    }
}

TEST_F(CommandLine, CheckReportsEveryFile) {
  write("a.lam", "fn main() {\n  print(nobody);\n}\n");
  write("b.lam", "fn main( {");
  const Answer answer = sh("funarg check a.lam adders.lam b.lam");
  EXPECT_EQ(answer.status, 1);
  EXPECT_THAT(answer.err,
              testing::AllOf(HasSubstr("a.lam:2:9: error:"), HasSubstr("b.lam:1:"), Not(HasSubstr("\x1b"))));
  expectFailure("funarg check a.lam --color always", 1, "\x1b[");
}

TEST_F(CommandLine, AFileWithNoEntryCanOnlyBeChecked) {
  write("library.lam", "fn twice(n) { n * 2 }\n");
  EXPECT_EQ(output("funarg check library.lam"), "");
  for (const std::string command : {"run", "compare", "dump"})
    expectFailure("funarg " + command + " library.lam", 1, "no entry point");
}

TEST_F(CommandLine, AFailingProgramExitsWith3AfterItsOutput) {
  write("a.lam", "fn main() {\n  print(1);\n  print(1 / arg(0, 0));\n}\n");
  for (const std::string engine : {"", "--interpret"}) {
    const Answer answer = sh("funarg run a.lam " + engine + " 2>&1");
    EXPECT_EQ(answer.status, 3);
    EXPECT_THAT(answer.out, testing::StartsWith("1\na.lam:3:"));
  }
}

TEST_F(CommandLine, AProgramsOwnStatusIsNotTakenForOurs) {
  write("a.txt", "class P { static int Main() { return 2; } }");
  expectFailure("funarg run a.txt --lang cs --stats-json s.json", 3, "exited with status 2");
  EXPECT_EQ(numberAt(parseJson(read("s.json")), "programs/0/results/0/exit_status"), 2);
}

TEST_F(CommandLine, StatsGoToStandardError) {
  const Answer answer = sh("funarg run adders.lam -s flat --stats");
  EXPECT_EQ(answer.out, "4950\n");
  EXPECT_THAT(answer.err, HasSubstr("adders.lam:1:15: closure: 100 objects, 2,400 bytes"));
}

TEST_F(CommandLine, StatsAsJsonHaveOneSampleAndNoRatio) {
  output("funarg run adders.lam -s flat --stats-json s.json");
  const auto result = at(parseJson(read("s.json")), "programs/0/results/0");
  EXPECT_EQ(at(result, "time_ns/samples").getAsArray()->size(), 1U);
  EXPECT_FALSE(result.getAsObject()->get("ratio"));
}

TEST_F(CommandLine, MaxClosureBytesNamesTheSites) {
  EXPECT_EQ(output("funarg run adders.lam -s flat --max-closure-bytes 2400"), "4950\n");
  expectFailure("funarg run adders.lam -s flat --max-closure-bytes 2399", 4, "adders.lam:1:15: closure");
  EXPECT_EQ(output("funarg run adders.lam -s defunc --max-closure-bytes 0"), "4950\n");
}

TEST_F(CommandLine, DumpsAreReadByTheirTools) {
  EXPECT_EQ(output("funarg dump adders.lam -s defunc --emit ir | funarg run - -s none"), "4950\n");
  EXPECT_EQ(output("funarg dump adders.lam --after frontend | funarg run - -s flat"), "4950\n");
  EXPECT_EQ(output("funarg dump adders.lam -s defunc --after flat"),
            output("funarg dump adders.lam -s flat --emit ir"));
  EXPECT_EQ(output("funarg dump adders.lam -s defunc --after all | grep -o 'after [a-z]* ='"),
            "after frontend =\nafter flat =\nafter defunc =\n");
  for (const std::string form : {"llvm", "llvm-opt"})
    output("funarg dump adders.lam --emit " + form + " | llvm-as -o a.bc");
  EXPECT_THAT(output("funarg dump adders.lam -s flat -O0 --emit asm"), HasSubstr("adder"));
}

TEST_F(CommandLine, AClosedPipeStopsAnEndlessProgram) {
  write("a.lam", "fn main() { while true { print(1); } }");
  for (const std::string engine : {"", "--interpret"})
    expectFailure("funarg run a.lam " + engine + " | head -1", 1, "cannot write to standard output");
}

TEST_F(CommandLine, RefusesWhatCannotBeWritten) {
  expectFailure("funarg run adders.lam >/dev/full", 1, "No space left");
  expectFailure("funarg --help >/dev/full", 1, "No space left");
  expectFailure("funarg dump adders.lam -o nowhere/a.ll", 1, "cannot write 'nowhere/a.ll'");
  expectFailure("funarg dump adders.lam -o .", 1, "directory");
  expectFailure("funarg dump adders.lam -o ./adders.lam", 1, "source");
  EXPECT_EQ(read("adders.lam"), adders);
  EXPECT_EQ(sh("funarg run missing.lam 2>/dev/full").status, 1);
}

TEST_F(CommandLine, AFailedWriteLeavesTheOldFileAndNoOther) {
  output("mkdir out; echo old >out/a.ll");
  expectFailure("ulimit -f 1; funarg dump examples/pipeline.lam -s flat -o out/a.ll", 1, "cannot write 'out/a.ll'");
  EXPECT_EQ(output("ls -A out; cat out/a.ll"), "a.ll\nold\n");
}

TEST_F(CommandLine, OutputKeepsLinksPipesAndPermissions) {
  const std::string listing = output("funarg dump adders.lam");
  EXPECT_EQ(output("touch a; chmod 600 a; ln -s a link; funarg dump adders.lam -o link; stat -c %a a"), "600\n");
  EXPECT_EQ(read("a"), listing);
  EXPECT_EQ(output("ln -s b dangling; funarg dump adders.lam -o dangling; cat b"), listing);
  EXPECT_EQ(output("mkfifo pipe; funarg dump adders.lam -o pipe & cat pipe"), listing);
}

TEST_F(CommandLine, AFileHoldsWhatAPipeWouldGetWithNoColour) {
  EXPECT_EQ(output("funarg explain adders.lam -s flat -o a.txt; cat a.txt"),
            output("funarg explain adders.lam -s flat"));
  EXPECT_EQ(textAt(parseJson(output("funarg explain adders.lam -o a.json; cat a.json")), "strategy"), "best");
}

TEST_F(CommandLine, AnInterruptEndsInAnExitStatus) {
  write("a.lam", "fn main() { while true { print(1); } }");
  // Job control lets a background job hear SIGINT. Its first line shows that it has started.
  expectFailure("set -m; mkfifo pipe; funarg run a.lam >pipe & exec 3<pipe; read <&3; kill -INT $!; wait $!", 130, "");
}

TEST_F(CommandLine, BashCompletesOptionsAndTheirValues) {
  auto complete = [&](const std::string& previous, const std::string& word) {
    return output("source tools/completion/funarg; COMP_WORDS=(funarg compare); COMP_CWORD=3; _funarg funarg " + word +
                  " " + previous + "; echo ${COMPREPLY[*]}");
  };
  EXPECT_EQ(complete("a.lam", "--sw"), "--sweep\n");
  EXPECT_EQ(complete("--format", "m"), "markdown\n");
  EXPECT_EQ(complete("-s", "flat,disp"), "flat,display\n");
}

} // namespace
} // namespace funarg::lab

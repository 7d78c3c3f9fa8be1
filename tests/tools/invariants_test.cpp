// The rules that make a figure fit to quote, in the order of docs/method.md. statistics_test.cpp has those of sampling.
#include "tests/tools/shell.h"
#include "tools/lab/measure/counting.h"
#include "tools/lab/measure/experiment.h"

namespace funarg::lab {
namespace {

using testing::ElementsAre;

class Invariant : public Shell {
protected:
  llvm::json::Value resultOf(const std::string& command) const {
    output(command);
    return at(parseJson(read("r.json")), "programs/0/results/0");
  }
};

TEST_F(Invariant, CountsAreTheSameAtEveryLevelAndInTheInterpreter) {
  for (const std::string mode : {"-O0", "-O3", "--gc-stress", "--interpret"}) {
    const auto result = resultOf("funarg run adders.lam -s flat --stats-json r.json " + mode + " -- 7");
    EXPECT_EQ(numberAt(result, "allocations/closure/objects"), 7) << mode;
    EXPECT_EQ(numberAt(result, "allocations/closure/bytes"), 7 * 24) << mode;
    EXPECT_EQ(numberAt(result, "indirect_calls"), 7) << mode;
    EXPECT_EQ(numberAt(result, "sites/0/line"), 1) << mode;
  }
}

TEST_F(Invariant, RetentionIsTheSameAtEveryLevelAndNurserySize) {
  // Nothing reads a buffer through a handler, so LLVM would gladly drop the store that holds it.
  auto peakWith = [&](const std::string& mode) {
    return numberAt(resultOf("funarg run examples/hidden_reference.lam -s display --stats-json r.json " + mode),
                    "peak_live_bytes");
  };
  const double peak = peakWith("-O0");
  EXPECT_GE(peak, 200 * 20'000);
  for (const std::string mode : {"-O3", "--nursery 16K"}) EXPECT_EQ(peakWith(mode), peak) << mode;
}

TEST_F(Invariant, CatchesCountsThatDifferFromTheTimedBytes) {
  const Options options;
  const Program program =
      llvm::cantFail(compileProgram(llvm::cantFail(readInput((folder / "adders.lam").string(), options))));
  const Lowered lowered = llvm::cantFail(applyPasses(program, llvm::cantFail(strategies::Registry().strategy("flat"))));
  auto statusWith = [&](uint64_t timedBytes) {
    Result result;
    return reportErrors(countAllocations(program, lowered, {}, {}, timedBytes, result), llvm::nulls());
  };
  EXPECT_EQ(statusWith(2400), ExitStatus::Success);
  EXPECT_EQ(statusWith(2408), ExitStatus::CheckFailed);
}

TEST_F(Invariant, CatchesAPassThatChangesTheOutput) {
  write("a.lam", "fn main() { print(\"right\"); }");
  const Options options{.runs = 1};
  const strategies::Registry registry;
  auto broken = llvm::cantFail(registry.strategy("flat"));
  broken.name = "broken";
  broken.passes.push_back({"break", "", strategies::Stage::Last, [](ir::Module& module, strategies::Journal&) {
                             std::replace(module.strings.begin(), module.strings.end(), std::string("right"),
                                          std::string("wrong"));
                           }});
  const Lineup lineup{{broken, llvm::cantFail(registry.strategy("flat")), llvm::cantFail(registry.strategy("lift"))},
                      "flat"};
  Report report;
  llvm::Error errors =
      runExperiment(llvm::cantFail(compileProgram(llvm::cantFail(readInput((folder / "a.lam").string(), options)))),
                    lineup, options, report);
  EXPECT_EQ(reportErrors(std::move(errors), llvm::nulls()), ExitStatus::CheckFailed);
  EXPECT_THAT(report.comparisons.at(0).dissenters, ElementsAre("broken"));
}

TEST_F(Invariant, EveryRunStartsWithAFreshHeapAndFreshGlobals) {
  write("a.cs", R"(class P {
    static int runs;
    static byte[] kept;
    static int Main() {
      if (runs++ != 0 || kept != null || System.GC.GetTotalMemory(true) >= 1000000) 
        throw new System.Exception("stale");
      kept = new byte[1000000];
      return 0;
    }
  })");
  EXPECT_EQ(textAt(resultOf("funarg compare a.cs -s flat --runs 3 -o r.json"), "status"), "ok");
}

TEST_F(Invariant, TimedRunsTouchNoNewMemory) {
  const std::string program = " examples/space_safety.lam -s linked ";
  constexpr double pagesKept = 500 * 500 * 24 / 4096.0;
  EXPECT_LT(numberAt(resultOf("funarg compare" + program + "--runs 3 -o r.json"), "page_faults"), pagesKept / 10);
}

TEST_F(Invariant, WaitingForTheReaderOfTheOutputIsNotTimed) {
  write("a.lam", "fn main() { for _ in 0..300 { print(\"" + std::string(1000, 'x') + "\"); } }");
  // The program prints more than a pipe holds, so it cannot end before its reader wakes.
  const auto result = resultOf("funarg run a.lam --stats-json r.json | { read; sleep 0.3; cat; }");
  EXPECT_LT(numberAt(result, "time_ns/median"), 0.3e9);
}

} // namespace
} // namespace funarg::lab

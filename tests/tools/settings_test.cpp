// `--memory`, `--unit`, `import`, pictures, and the dumps that are for people.
#include "tests/tools/shell.h"
#include "tools/lab/report/outline.h"

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Settings = Shell;

TEST_F(Settings, CompareMeasuresEachAndKeepsItsRatiosWithinIt) {
  const auto report = parseJson(output(
      "funarg compare examples/cycle.lam -s flat,chez --memory gc,rc --unit program,function --runs 1 --format json"));
  std::vector<std::string> settings;
  for (const llvm::json::Value& program : *at(report, "programs").getAsArray()) {
    settings.push_back(textAt(program, "memory") + " " + textAt(program, "unit"));
    EXPECT_EQ(numberAt(program, "results/0/ratio/median"), 1);
  }
  EXPECT_THAT(settings, ElementsAre("gc program", "rc program", "gc function", "rc function"));
  EXPECT_EQ(at(report, "programs/0/results/0").getAsObject()->get("leaked_bytes"), nullptr);
  EXPECT_EQ(numberAt(report, "programs/1/results/0/leaked_bytes"), 1000 * 2 * 32);
  EXPECT_EQ(numberAt(report, "programs/1/results/1/leaked_bytes"), 0);
  EXPECT_EQ(numberAt(report, "programs/1/results/1/frees"), 1000);
  EXPECT_EQ(numberAt(report, "programs/1/results/1/peak_live_bytes"), 32);
  EXPECT_THAT(output("funarg compare adders.lam -s flat,fat --memory gc,rc --runs 1"),
              AllOf(HasSubstr("retains"), HasSubstr("Across settings")));
}

Comparison timedAs(strategies::Memory memory, const std::vector<double>& times) {
  Comparison comparison;
  comparison.baseline = "a";
  for (const double time : times) {
    Result& result = comparison.results.emplace_back();
    result.strategy = std::string(1, static_cast<char>('a' + comparison.results.size() - 1));
    result.setting.memory = memory;
    result.samples.assign(8, time);
  }
  return comparison;
}

TEST(AcrossSettings, NamesOnlyThePairsThatMeasurablyChangePlaces) {
  const Comparison collected = timedAs(strategies::Memory::Collected, {100, 120, 100}),
                   counted = timedAs(strategies::Memory::Counted, {400, 200, 800});
  const Section section = describeSettings({{&collected}, {&counted}});
  EXPECT_THAT(section.notes, ElementsAre("With rc, whole program: b overtakes c, b overtakes a."));
  EXPECT_EQ(section.tables[0].rows[1][1].text, "1.20 (3)");
  EXPECT_EQ(section.tables[0].rows[1][2].text, "0.50 (1)");
  EXPECT_EQ(describeSettings({{&collected}, {&collected}}).verdict, "No two strategies measurably change places.");
}

TEST_F(Settings, ExplainShowsTheCycle) {
  const auto report = parseJson(output("funarg explain examples/cycle.lam -s flat --memory rc --format json"));
  EXPECT_EQ(numberAt(report, "leaked_bytes"), 64'000);
  ASSERT_EQ(at(report, "cycles").getAsArray()->size(), 1U);
  EXPECT_EQ(numberAt(report, "cycles/0/count"), 1000);
  EXPECT_EQ(numberAt(report, "cycles/0/bytes"), 64'000);
  EXPECT_THAT(output("funarg explain examples/cycle.lam -s flat --memory rc"),
              HasSubstr("even (line 4) → local function odd (line 5)"));
  EXPECT_THAT(output("funarg explain examples/hidden_reference.lam -s display --memory rc"),
              AllOf(HasSubstr("needless:"), HasSubstr("Nothing leaked.")));
}

TEST_F(Settings, WrongUsesAreRefused) {
  expectFailure("funarg run adders.lam --memory gc,rc", 2, "only `compare`");
  expectFailure("funarg compare adders.lam --unit file,", 2, "any of program, file, function");
  expectFailure("funarg run adders.lam --interpret --memory rc", 2, "-s or -p");
  expectFailure("funarg dump adders.lam --memory rc --emit ir | funarg run -", 1, "-s none");
  EXPECT_EQ(output("funarg dump adders.lam -s fat --memory rc --emit ir | funarg run - -s none"), "4950\n");
}

TEST_F(Settings, AFileIsAUnit) {
  const auto report = parseJson(
      output("funarg compare examples/units/client.lam -s best --unit program,file --runs 1 --format json -- 1"));
  EXPECT_EQ(numberAt(report, "programs/0/results/0/indirect_calls"), 0);
  // The client's two lambdas: one for each of 20 items, and one for the 7 that pass. The library sees its own chain no
  // better, since that goes through the client.
  EXPECT_EQ(numberAt(report, "programs/1/results/0/indirect_calls"), 20 + 7 + 3 + 20 + 7 + 7);
}

using Import = Shell;

TEST_F(Import, ReadsEachFileOnceAndSetsItsGlobalsFirst) {
  output("mkdir -p 'my lib'");
  write("my lib/base.lam", "\xEF\xBB\xBFlet base = { print(\"base\"); 1 };\r\n");
  write("my lib/more.lam",
        "import \"base.lam\"; import \"../a.lam\";\nlet more = base + 1;\nfn half(n) { n / (more - 2) }");
  write("a.lam", "// A comment.\nimport \"my lib/more.lam\";\nimport \"my lib/../my lib/base.lam\";\nlet import = more "
                 "+ 1;\nfn main() { print(import); half(1); }");
  const Answer answer = sh("funarg run a.lam");
  EXPECT_EQ(answer.out, "base\n3\n");
  EXPECT_THAT(answer.err, HasSubstr("my lib/more.lam:3:16: error: division by zero"));
  expectFailure("funarg dump a.lam -o 'my lib/base.lam'", 1, "the program's source");
}

TEST_F(Import, ErrorsNameTheirFiles) {
  write("a.lam", "\nimport \"b.lam\";\nfn f() {}");
  expectFailure("funarg check a.lam", 1, "a.lam:2:8: error: there is no file 'b.lam'");
  write("b.lam", "\n\n\nfn f() {}");
  expectFailure("funarg check a.lam", 1, "a.lam:3:4: error: `f` is declared twice; the first is on line 4 of b.lam");
  write("b.lam", "@format 1;");
  expectFailure("funarg check a.lam", 1, "b.lam:1:1: error: a lowered program cannot be imported");
}

using Pictures = Shell;

TEST_F(Pictures, ShowWhatEachStrategyHolds) {
  const std::string graph = output("funarg draw examples/cycle.lam --at 13 -s flat,chez");
  const auto [flat, chez] = llvm::StringRef(graph).split("cluster_1");
  EXPECT_THAT(flat.str(), AllOf(HasSubstr("<b>Closure_odd</b><br/>closure, 32 B"), HasSubstr("p0_0:s2 -> p0_1:head"),
                                HasSubstr("p0_1:s2 -> p0_0:head")));
  EXPECT_THAT(chez.str(), AllOf(HasSubstr("yes = 1"), HasSubstr("no = 0"), Not(HasSubstr("Closure_odd"))));
  EXPECT_THAT(output("funarg draw examples/cycle.lam --at cycle.lam:13 -s fat"), HasSubstr("test.code = even"));
}

TEST_F(Pictures, KeepNamesAsTextAndNeedALineThatRuns) {
  write("a.lam",
        "@format 1; record `<b>&`(n: int);\nfn main() { let `\"><x>` = `<b>&`(1);\nprint(`\"><x>`.n); }\n// Nothing.");
  EXPECT_THAT(output("funarg draw a.lam --at 3"), AllOf(HasSubstr("&lt;b&gt;&amp;"), Not(HasSubstr("<x>"))));
  EXPECT_THAT(output("funarg compare a.lam -s flat --runs 1 --at 3 --format html"),
              AllOf(HasSubstr("<svg class=\"heap\""), Not(HasSubstr("<x>"))));
  expectFailure("funarg draw a.lam --at 4", 2, "no code on line 4 runs");
  expectFailure("funarg draw a.lam --at 9", 2, "has no line '9'");
  expectFailure("funarg compare a.lam --at 3", 2, "needs an HTML report");
  write("b.lam", "fn main() { while true {}\nprint(1); }");
  expectFailure("funarg draw b.lam --at 2 --timeout 0.05", 3, "ran out of time");
}

using Dumps = Shell;

TEST_F(Dumps, ForPeopleHaveNamesAndNoMarks) {
  EXPECT_THAT(
      output("funarg dump adders.lam -s flat --plain"),
      AllOf(HasSubstr("@bind adder_lambda Closure_adder_lambda(n)"), Not(HasSubstr("@at")), Not(HasSubstr("@format"))));
  EXPECT_THAT(output("funarg dump adders.lam -s flat --emit llvm"),
              AllOf(HasSubstr("%Closure_adder_lambda = type <{ i64, ptr, i64 }>"),
                    HasSubstr("%n.at = getelementptr inbounds")));
}

TEST_F(Dumps, AnotherFrontEndKeepsItsOwnPositions) {
  if (sh("command -v python3").status != 0) GTEST_SKIP() << "needs Python";
  output("examples/front_end/compile.py examples/front_end/counters.lisp > counters.lam");
  EXPECT_EQ(output("funarg run counters.lam -s flat --stats-json stats.json"), "1501500\n");
  const auto sites = at(parseJson(read("stats.json")), "programs/0/results/0/sites");
  EXPECT_TRUE(llvm::any_of(*sites.getAsArray(), [](const llvm::json::Value& site) {
    return numberAt(site, "line") == 4 && numberAt(site, "column") == 5 && numberAt(site, "objects") == 1000;
  }));
}

} // namespace
} // namespace funarg::lab

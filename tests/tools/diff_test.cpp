// `funarg diff`.
#include "tests/tools/shell.h"
#include "tools/lab/diff/alignment.h"

#include <random>

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using Diff = Shell;

TEST_F(Diff, ChargesAChangeToItsLineThoughLinesMove) {
  output("{ echo '// One more line.'; cat tests/tools/reports/route_clean.cs; } > new.cs");
  const auto report =
      parseJson(output("funarg diff tests/tools/reports/route_allocates.cs new.cs --runs 2 --format json"));
  EXPECT_EQ(textAt(report, "outputs"), "same");
  ASSERT_EQ(at(report, "lines").getAsArray()->size(), 1U);
  EXPECT_EQ(numberAt(report, "lines/0/old/line"), 6);
  EXPECT_EQ(numberAt(report, "lines/0/old/closure_bytes"), 88'000);
  EXPECT_EQ(numberAt(report, "lines/0/new/line"), 7);
  EXPECT_EQ(numberAt(report, "lines/0/new/closure_bytes"), 88);
  EXPECT_EQ(at(report, "new/time_ns/samples").getAsArray()->size(), 2U);
}

TEST_F(Diff, ShowsALeakThatIsGone) {
  output("sed 's/() => Draw()/Draw/' tests/tools/reports/event_leak.cs > new.cs");
  const auto report = parseJson(output("funarg diff tests/tools/reports/event_leak.cs new.cs --runs 1 --format json"));
  EXPECT_EQ(numberAt(report, "lines/0/old/line"), 7);
  EXPECT_GT(numberAt(report, "lines/0/old/retained_bytes"), 98 * 100'000);
  EXPECT_LT(numberAt(report, "lines/0/new/retained_bytes"), 2 * 100'000);
}

TEST_F(Diff, ReportsAndThenFailsIfTheOutputsDiffer) {
  const Answer answer = sh("sed 's/x + n/x - n/' adders.lam | funarg diff adders.lam - -s flat --runs 1");
  EXPECT_EQ(answer.status, 4);
  EXPECT_THAT(answer.out, AllOf(HasSubstr("The outputs differ."), HasSubstr("No line costs more or less")));
}

TEST_F(Diff, NeedsTwoProgramsThatFinish) {
  expectFailure("funarg diff adders.lam", 2, "two programs");
  write("a.lam", "fn main() { print(1 / arg(0, 0)); }");
  expectFailure("funarg diff adders.lam a.lam", 3, "a.lam:1:");
  expectFailure("funarg diff adders.lam a.lam -o a.lam", 1, "the program's source");
}

TEST(Alignment, PairsLinesThatStayAndLinesThatAreReplaced) {
  EXPECT_THAT(alignLines({"a", "}", "b", "c", "gone", "d"}, {"new", "  a", "}", "B", "c", "d"}),
              ElementsAre(LinePair{0, 1}, LinePair{1, 2}, LinePair{2, 3}, LinePair{3, 4}, LinePair{4, 5},
                          LinePair{5, 0}, LinePair{6, 6}));
}

TEST(Alignment, ListsEveryLineOnceAndInOrder) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::array<std::vector<std::string>, 2> texts;
    for (auto& text : texts)
      for (size_t length = random() % 20; length > 0; --length) text.push_back(std::to_string(random() % 12));
    LinePair last;
    for (const LinePair pair : alignLines(texts[0], texts[1])) {
      ASSERT_TRUE(!pair.before || pair.before == ++last.before);
      ASSERT_TRUE(!pair.after || pair.after == ++last.after);
    }
    ASSERT_EQ(last.before, texts[0].size());
    ASSERT_EQ(last.after, texts[1].size());
  }
}

} // namespace
} // namespace funarg::lab

// `dump --emit cs`. The names are those in the assemblies that the real compiler makes of the same code.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class LoweredCSharp : public Shell {
protected:
  std::string lower(const std::string& source, const std::string& options = "") {
    write("a.cs", source);
    return output("funarg dump a.cs --emit cs " + options);
  }
};

TEST_F(LoweredCSharp, MovesCapturesToADisplayClass) {
  EXPECT_EQ(lower(R"(class A
{
    int floor;

    Func<int> Make(int step)
    {
        int count = 0; // Stays.
        return () => count += step + floor;
    }
}
)"),
            R"(class A
{
    int floor;

    Func<int> Make(int step)
    {
        var CS$<>8__locals0 = new <>c__DisplayClass1_0();
        CS$<>8__locals0.<>4__this = this;
        CS$<>8__locals0.step = step;
        CS$<>8__locals0.count = 0; // Stays.
        return new Func<int>(CS$<>8__locals0.<Make>b__0);
    }

    private sealed class <>c__DisplayClass1_0
    {
        public int count;
        public int step;
        public A <>4__this;
        internal int <Make>b__0() => this.count += this.step + this.<>4__this.floor;
    }
}
)");
}

TEST_F(LoweredCSharp, ShowsEachKindOfCache) {
  const std::string source = R"(class A {
    int Size { get; set; }
    void Run(List<int> all, int n) {
      all.RemoveAll(x => x < 0);
      all.ForEach(Console.WriteLine);
      foreach (int each in all) all.Exists(x => x == n);
    } })";
  EXPECT_THAT(lower(source),
              AllOf(HasSubstr("(<>c.<>9__4_0 ?\?= new Predicate<int>(<>c.<>9.<Run>b__4_0))"),
                    HasSubstr("(<>O.<0>__WriteLine ?\?= new Action<int>(Console.WriteLine))"),
                    HasSubstr("(CS$<>8__locals0.<>9__1 ?\?= new Predicate<int>(CS$<>8__locals0.<Run>b__1))")));
  EXPECT_THAT(lower(source, "-s roslyn10"), Not(HasSubstr("<>O")));
}

TEST_F(LoweredCSharp, PassesAStructToALocalFunction) {
  EXPECT_THAT(lower("int sum = 0;\nAdd(2);\nConsole.Write($\"{sum}\");\nvoid Add(int n) => sum += n;"),
              AllOf(HasSubstr("private struct <>c__DisplayClass0_0"),
                    HasSubstr("<<Main>$>g__Add|0_0(2, ref CS$<>8__locals0);"), HasSubstr("$\"{CS$<>8__locals0.sum}\""),
                    HasSubstr("private static void <Main>$(string[] args)")));
}

TEST_F(LoweredCSharp, LinksTheTurnOfALoopToItsMethod) {
  EXPECT_THAT(lower("class A { void Run<T>(T[] all, List<Action> jobs) { foreach (T each in all) jobs.Add(() => all[0] "
                    "= each); } }"),
              AllOf(HasSubstr("new <>c__DisplayClass0_1<T>(); CS$<>8__locals1.CS$<>8__locals1 = CS$<>8__locals0; "
                              "CS$<>8__locals1.each = each;"),
                    HasSubstr("this.CS$<>8__locals1.all[0] = this.each;")));
}

TEST_F(LoweredCSharp, TakesAPastedMethodButNotWrongCode) {
  EXPECT_THAT(lower("public void Load(Shelf shelf, Order order) => shelf.Each((Action)(() => order.Ship()));"),
              HasSubstr("public Order order;"));
  write("a.cs", "int n = \"text\";");
  expectFailure("funarg dump a.cs --emit cs", 1, "CS0029");
  expectFailure("funarg dump a.cs --emit cs -s best", 2, "roslyn");
  expectFailure("funarg dump adders.lam --emit cs", 2, "needs a C# program");
}

TEST_F(LoweredCSharp, TakesEverySample) {
  EXPECT_EQ(output("for file in examples/csharp/*.cs tests/csharp/{behaviour,bytes}/*.cs; do "
                   "funarg dump $file --emit cs >/dev/null 2>&1 || echo $file; done"),
            "");
}

} // namespace
} // namespace funarg::lab

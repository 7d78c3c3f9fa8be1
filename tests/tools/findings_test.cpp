// What `explain` finds in C# programs whose reports are easy to get wrong.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Findings : public Shell {
protected:
  std::string explainCase(const std::string& name, const std::string& options = "") {
    return output("funarg explain tests/tools/reports/" + name + ".cs " + options);
  }
  llvm::json::Array referencesIn(const std::string& file) {
    return *at(parseJson(output("funarg explain --format json " + file)), "hidden_references").getAsArray();
  }
};

TEST_F(Findings, ALeakThroughAnEventIsOnePath) {
  const auto references = referencesIn("tests/tools/reports/event_leak.cs");
  ASSERT_EQ(references.size(), 1U);
  EXPECT_EQ(at(references[0], "path"),
            llvm::json::Value({"a variable of Main", "Feed.Changed", "lambda (line 7)", "this"}));
  EXPECT_GT(numberAt(references[0], "bytes"), 98 * 100'000);
  EXPECT_THAT(explainCase("event_leak"),
              AllOf(HasSubstr("warning: this `-=` removes nothing"), Not(HasSubstr("advice"))));
}

TEST_F(Findings, AHandlerThatIsKeptCanBeRemoved) {
  write("a.cs", "Action all = null, one = () => Console.Write(args.Length);\nall += one;\nall -= one;");
  EXPECT_THAT(output("funarg explain a.cs"), Not(HasSubstr("removes nothing")));
}

TEST_F(Findings, AChainOfDelegatesIsALeak) {
  const auto references = referencesIn("tests/tools/reports/delegate_chain.cs");
  ASSERT_EQ(references.size(), 1U);
  EXPECT_EQ(textAt(references[0], "path/0"), "current");
  EXPECT_EQ(textAt(references[0], "path/3"), "inner");
  EXPECT_NEAR(numberAt(references[0], "bytes"), 100'000 * 88, 100);
}

TEST_F(Findings, AChainOfTwoKindsOfLambdaIsListedOnce) {
  write("a.cs", R"(Func<int> last = () => 0;
    for (int i = 0; i < 5000; i++) last = Twice(Next(last));
    GC.KeepAlive(last);
    static Func<int> Next(Func<int> inner) => () => inner() + 1;
    static Func<int> Twice(Func<int> inner) => () => inner() * 2;)");
  EXPECT_EQ(referencesIn("a.cs").size(), 1U);
}

TEST_F(Findings, HandlersThatHoldNoDataAreStillALeak) {
  write("a.cs", R"(class P {
    static event Action Ticked;
    static void Add(int n) => Ticked += () => Console.Write(n);
    static void Main() { for (int i = 0; i < 10_000; i++) Add(i); } })");
  const auto references = referencesIn("a.cs");
  ASSERT_EQ(references.size(), 1U);
  EXPECT_EQ(textAt(references[0], "path/0"), "Ticked");
  EXPECT_GT(numberAt(references[0], "bytes"), 10'000 * 88);
}

TEST_F(Findings, PathsStopAtTheLibrarysSurface) {
  write("a.cs", R"(class P {
    static Dictionary<int, Func<int>> table = [];
    static P() { var big = new byte[90_000]; table[1] = () => big.Length; }
    static void Main() { } })");
  EXPECT_THAT(output("funarg explain a.cs"),
              HasSubstr("table → Dictionary → lambda (line 3) → display class of the static constructor of P → big"));
}

TEST_F(Findings, AStoredLambdaGetsNoAdviceToPassState) {
  EXPECT_THAT(explainCase("stored_lambdas"),
              AllOf(Not(HasSubstr("as state")), Not(HasSubstr("_Item")), Not(HasSubstr("newLazy"))));
}

TEST_F(Findings, AConstructorGoesByItsClass) {
  EXPECT_THAT(explainCase("route_allocates"), HasSubstr("display class of the constructor of Router"));
}

TEST_F(Findings, AMethodGroupCapturesItsReceiver) {
  EXPECT_THAT(explainCase("receiver_name"), HasSubstr("captures `seen`"));
}

TEST_F(Findings, ALambdaThatNeverRanIsListed) {
  EXPECT_THAT(explainCase("never_called"), HasSubstr("lambda at column 61: on the heap; not run"));
}

TEST_F(Findings, AConversionIsBlamedForADisplayClassEvenIfNeverReached) {
  EXPECT_THAT(explainCase("rare_conversion"), AllOf(HasSubstr("`Wait` is converted to a delegate on line 9"),
                                                    HasSubstr("`Wait` is converted to a delegate on line 16")));
}

TEST_F(Findings, NoAdviceChangesTheResultOrCostsMore) {
  for (const char* name : {"called_at_once", "assigned_capture"})
    EXPECT_THAT(explainCase(name), AllOf(Not(HasSubstr("advice")), Not(HasSubstr("warning")))) << name;
}

TEST_F(Findings, AdviceGivesTheChangedLineAndTheBytesSaved) {
  // Both make 1,010 delegates of 64 bytes, of which one stays.
  EXPECT_THAT(explainCase("instance_method_group"),
              AllOf(HasSubstr("saves 64.6 kB"),
                    HasSubstr("+ public int Sum() { _xs.ForEach(_add ?\?= Add); return _total; }")));
  EXPECT_THAT(explainCase("local_function_delegate"),
              AllOf(HasSubstr("saves 64.6 kB"), HasSubstr("+ static int Twice(int x) => x * 2;")));
}

TEST_F(Findings, AProjectThatNeedsPackagesIsExplainedButNotRun) {
  write("a.csproj", R"(<Project Sdk="Microsoft.NET.Sdk.Web"><Import Project="more.props" />
    <PropertyGroup><TargetFramework>netstandard2.0</TargetFramework></PropertyGroup>
    <ItemGroup><PackageReference Include="Shelves" /><Compile Remove="tests/**;tools/**;examples/**" /></ItemGroup></Project>)");
  write("a.cs", "class A { void Run(Shelf shelf, int n) => shelf.Each((Action)(() => n++)); }");
  EXPECT_THAT(output("funarg explain a.csproj"), AllOf(HasSubstr("Not run"), HasSubstr("captures `n`")));
  expectFailure("funarg run a.csproj", 1, "not supported");
}

} // namespace
} // namespace funarg::lab

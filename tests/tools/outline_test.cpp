// `funarg explain` and `check` on C# that cannot run, and the forms that their reports take.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class AtWork : public Shell {
protected:
  std::string explainCode(const std::string& source, const std::string& options = "") {
    write("a.cs", source);
    return output("funarg explain a.cs " + options);
  }
};

constexpr const char* pastedMethod = R"(public int Load(Guid id, int count, Shelf shelf) {
  return shelf.Items.Count(item => item.Id == id && count > _limit);
})";

TEST_F(AtWork, APastedMethodIsExplainedWithoutGuessing) {
  EXPECT_THAT(explainCode(pastedMethod),
              AllOf(HasSubstr("Not run"), HasSubstr("display class of Load: on the heap"), HasSubstr("? B  id: Guid"),
                    HasSubstr("4 B  count: int"), HasSubstr("if that is an expression tree"),
                    HasSubstr("`_limit` is not declared here"), Not(HasSubstr("captures `shelf`"))));
  const auto report = parseJson(explainCode(pastedMethod, "--format json"));
  EXPECT_EQ(textAt(report, "status"), "not_run");
  EXPECT_EQ(textAt(report, "problems/0/kind"), "unsupported");
  EXPECT_EQ(textAt(report, "lines/1/items/0/captures/0/name"), "id");
}

TEST_F(AtWork, AClassWithNoEntryPointHasDotnetsSizes) {
  EXPECT_THAT(explainCode("class A { Func<long> Make(int a, long b) => () => a + b; }"),
              AllOf(HasSubstr("no entry point"), HasSubstr("32 B each"))); // 16 + 8 + 4, rounded up.
}

TEST_F(AtWork, ALocalFunctionThatCapturesOnlyThisHasNoDisplayClass) {
  EXPECT_THAT(explainCode("class A { int size; Func<int> Make() { int Get() => size; return Get; } }"),
              AllOf(HasSubstr("delegate of local function Get"), Not(HasSubstr("display class"))));
}

TEST_F(AtWork, CodeThatCannotBeParsedIsLeftOutAndSaidToBe) {
  EXPECT_THAT(
      explainCode("class A {\n~A() { }\nunsafe Action Make(int* p, int n) => () => n++;\n}"),
      AllOf(HasSubstr("Left out, with any lambda in it: the code that starts on line 2"), HasSubstr("captures `n`")));
}

TEST_F(AtWork, CodeThatIsSimplyWrongIsRefused) {
  write("a.cs", "int n = \"text\";");
  expectFailure("funarg explain a.cs", 1, "CS0029");
  write("a.cs", pastedMethod);
  expectFailure("funarg explain a.cs -s best", 1, "CS0106");
}

TEST_F(AtWork, ALambdaThatNothingReachesIsListedAsNotRun) {
  EXPECT_THAT(explainCode("class A {\nstatic bool Has(List<int> all, int id) =>\nall.Exists(x => x == id);\n"
                          "static void Main() { }\n}"),
              AllOf(HasSubstr("lambda: on the heap; not run"), HasSubstr("captures `id`")));
}

TEST_F(AtWork, AMethodGroupNamesItsReceiver) {
  EXPECT_THAT(explainCode("var seen = new HashSet<int>();\nnew List<int>().RemoveAll(seen.Contains);"),
              HasSubstr("captures `seen`"));
}

TEST_F(AtWork, AdviceThatWouldChangeTheProgramOrCostMoreIsNotGiven) {
  for (const char* source :
       {"List<int> all = [1];\nfor (int k = 0; k < 9; k++) all.FindIndex(x => x == k);",
        "for (int i = 0; i < 9; i++) Send(i);\nstatic int Send(int size) {\nint tries = 0;\nif (size > 0) return 0;\n"
        "Action again = () => tries++;\nagain();\nreturn tries;\n}",
        "for (int i = 0; i < 9; i++) A.Use(i);\nclass A {\nstatic Func<int> kept;\n"
        "static void Keep(Func<int> f) => kept = f;\npublic static void Use(int n) => Keep(() => n);\n}"})
    EXPECT_THAT(explainCode(source), Not(HasSubstr("advice"))) << source;
}

TEST_F(AtWork, AdviceSaysWhatSavesADelegate) {
  EXPECT_THAT(explainCode("var a = new A();\na.Run();\na.Run();\nclass A {\nList<int> all = [];\nvoid Add(int n) { }\n"
                          "public void Run() {\nvoid Skip(int n) { }\nall.ForEach(Add);\nall.ForEach(Skip);\n}\n}"),
              AllOf(HasSubstr("keep the delegate in a field"), HasSubstr("make it `static`: its delegate")));
}

TEST_F(AtWork, SarifLocatesWhatAllocatesEachTime) {
  write("my code.cs", "class A {\n  Func<int> Cached() => () => 1;\n  Func<int> Make(int n) =>\n    () => n;\n}");
  output("funarg explain 'my code.cs' -o found.sarif");
  const auto report = parseJson(read("found.sarif"));
  EXPECT_EQ(textAt(report, "version"), "2.1.0");
  EXPECT_EQ(textAt(report, "runs/0/results/0/ruleId"), "environment-allocation");
  EXPECT_EQ(textAt(report, "runs/0/results/1/ruleId"), "closure-allocation");
  const std::string location = "runs/0/results/1/locations/0/physicalLocation/";
  EXPECT_EQ(textAt(report, location + "artifactLocation/uri"), "my%20code.cs");
  EXPECT_EQ(numberAt(report, location + "region/startLine"), 4);
  EXPECT_EQ(numberAt(report, location + "region/startColumn"), 5);
}

TEST_F(AtWork, CheckReportsEveryErrorButNotThoseThatFollow) {
  write("a.cs", "var a = nothing;\nint b = a.Size + 1;\nstring c = 1;\nvar d = args.Select(e => e.Missing);");
  const auto report = parseJson(output("funarg check a.cs --format json 2>errors.txt; test $? = 1"));
  EXPECT_EQ(numberAt(report, "errors/0/line"), 1);
  EXPECT_EQ(numberAt(report, "errors/1/line"), 3);
  EXPECT_EQ(numberAt(report, "errors/2/line"), 4);
  EXPECT_THAT(read("errors.txt"), HasSubstr("found 3 errors"));
}

TEST_F(AtWork, CheckReportsEverySyntaxErrorUnlessABracketIsAmiss) {
  write("a.cs", "class A {\nvoid F() { int a = ; a++; }\nint b = 1 +;\nvoid G() { }\n}");
  output("funarg check a.cs --format json 2>errors.txt; test $? = 1");
  EXPECT_THAT(read("errors.txt"), HasSubstr("found 2 errors"));
  write("a.cs", "class A {\nvoid F() { G(; }\nvoid G() { }\nvoid H() { }\n}");
  output("funarg check a.cs --format json 2>errors.txt; test $? = 1");
  EXPECT_THAT(read("errors.txt"), HasSubstr("found 1 error"));
}

} // namespace
} // namespace funarg::lab

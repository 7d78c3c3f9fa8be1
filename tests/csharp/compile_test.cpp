// What the C# front end refuses and where it points, the sizes of program that it takes, and the IR that it makes.
#include "frontend/frontend.h"
#include "ir/verifier.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace funarg::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string errorInCSharp(const std::string& text) { return toString(tryCompile({"test.cs", text}).takeError()); }
std::string outputOfCSharp(const std::string& text) {
  return interpret(lower(compile(text, "test.cs"), "roslyn")).output;
}

TEST(CSharpHandlers, AreLeftOutIfAllTheyDoIsDisposeOfPlainEnumerators) {
  const std::string pairs = R"(
    IEnumerable<int> Rest(IEnumerable<int> source) {
      using var items = source.GetEnumerator();
      for (items.MoveNext(); items.MoveNext();) yield return 1 / items.Current;
    }
    foreach (int each in Rest(Source())) Console.WriteLine(each);
    IEnumerable<int> Source() {)";
  const ir::Module plain = compile(pairs + "yield return 5; yield return 1; }", "test.cs");
  EXPECT_THAT(dump(plain), Not(HasSubstr("@try")));
  EXPECT_EQ(interpret(lower(plain, "roslyn")).output, "1\n");
  // Here the program can tell: as the division's exception ends it, the source is disposed of.
  EXPECT_EQ(
      outputOfCSharp(pairs + R"(try { yield return 5; yield return 0; } finally { Console.WriteLine("closed"); } })"),
      "closed\n");
}

TEST(CSharpDiagnostics, PointAtTheFaultAndNameIt) {
  const ir::SourceFile table = unwrap(ir::SourceFile::read("tests/csharp/diagnostics.txt"));
  std::vector<std::string> lines = table.lines();
  std::erase_if(lines, [](llvm::StringRef line) { return line.empty() || line.starts_with("#"); });
  ASSERT_FALSE(lines.empty());
  for (size_t index = 0; index < lines.size(); index += 2) {
    const auto [before, after] = llvm::StringRef(lines[index]).split("§");
    EXPECT_THAT(errorInCSharp((before + after).str()),
                AllOf(testing::StartsWith("1:" + std::to_string(before.size() + 1) + ": "),
                      HasSubstr(llvm::StringRef(lines.at(index + 1)).trim().str())))
        << lines[index];
  }
}

TEST(CSharpDiagnostics, AFileNeedsNoEntryPointToBeChecked) {
  EXPECT_FALSE(compile("class A { Func<int> Make(int n) => () => n; }", "test.cs").entry);
  EXPECT_THAT(errorInCSharp("class A { Func<int> Make(int n) => static () => n; }"), HasSubstr("CS8820"));
}

TEST(CSharpLimits, LargeProgramsRun) {
  EXPECT_EQ(outputOfCSharp("int x = 0;" + repeat(20'000, "x = #;") + "Console.Write(x);"), "19999");
  EXPECT_EQ(outputOfCSharp("int x = 999;" + repeat(1000, "if (x == #) x = @; else ") + "{ } Console.Write(x);"),
            "1000");
  EXPECT_EQ(outputOfCSharp("T Run<T>(Func<int, T> f) => f(1); Console.Write(" + repeat(200, "Run(a# => ") +
                           "a0 + a199" + repeat(201, ")") + ";"),
            "2");
}

TEST(CSharpLimits, RunawayProgramsAreRefused) {
  const std::string twoWays = "M(new List<T>()); M(new T[0]);";
  EXPECT_THAT(errorInCSharp("void M<T>(T t) => M(new List<T>()); M(1);"), HasSubstr("limit of 1000 parts"));
  EXPECT_THAT(errorInCSharp("new A<int>(); class A<T> { A<A<T>> next; }"), HasSubstr("limit of 1000 parts"));
  EXPECT_THAT(errorInCSharp("var a0 = 1;" + repeat(60, "var a@ = (a#, a#);")), HasSubstr("limit of 1000 parts"));
  EXPECT_THAT(errorInCSharp("A.M(1); class A { public static void M<T>(T t) {" + twoWays + "} }"),
              HasSubstr("limit of 100000 generic instantiations"));
  EXPECT_THAT(errorInCSharp("class A { int R(Func<int, int> f) => 1; int R(Func<long, int> f) => 2; int M() => " +
                            repeat(30, "R(a# => ") + "1" + repeat(30, ")") + "; }"),
              HasSubstr("typings of one lambda"));
  EXPECT_THAT(errorInCSharp("const string a0 = \"ab\";" + repeat(40, "const string a@ = a# + a#;")),
              HasSubstr("limit of 65536 bytes in a string constant"));
  EXPECT_THAT(errorInCSharp("var q = from a in new[] { 1 } " + repeat(300, "let b# = a ") + "select a;"),
              HasSubstr("200"));
}

TEST(CSharpLimits, AHugeStructIsLocatedThoughOnlyTheLibraryHandlesIt) {
  const ir::Module module = unwrap(frontend::compileCSharp(
      ir::SourceFile{"test.cs", "new List<S20>();\nstruct S0 { int a, b; }" + repeat(20, "\nstruct S@ { S# a, b; }")}));
  EXPECT_THAT(toString(ir::verify(module)), HasSubstr("22:18: `S20` holds more than 1048576 values"));
}

TEST(CSharpLowering, ConstantsFoldInTheirOwnTypes) {
  const std::pair<std::string, std::string> cases[] = {{"unchecked(int.MaxValue + 1)", "-2147483648"},
                                                       {"int.MaxValue + 1L", "2147483648"},
                                                       {"1 << 33", "2"},
                                                       {"1L << 33", "8589934592"},
                                                       {"-7 / 2 * 10 + -7 % 2", "-31"},
                                                       {"~5 >> 1", "-3"},
                                                       {"unchecked((byte)300)", "44"},
                                                       {"(char)('a' + 1)", "b"},
                                                       {"(int)-2.9", "-2"},
                                                       {"7.5 % 2 + 1 / 4.0", "1.75"},
                                                       {"!(0.0 / 0 == 0.0 / 0) & 2 < 2.5", "True"},
                                                       {"(long)(E.A | E.B)", "5"}};
  for (const auto& [expression, value] : cases)
    EXPECT_EQ(outputOfCSharp("const bool isConstant = (" + expression + ") != default; Console.Write(" + expression +
                             "); enum E : byte { A = 1, B = 4 }"),
              value)
        << expression;
}

TEST(CSharpLowering, ADumpStillTellsAGotoFromALoop) {
  const ir::Module module = compile("int turns = 0; Func<int> f; again: { int step = 1; f = () => turns; "
                                    "turns += step + f() * 0; } if (turns < 3) goto again;",
                                    "test.cs");
  EXPECT_EQ(interpret(lower(compile(dump(module)), "roslyn")).profile.allocations(ir::ObjectKind::Closure).objects, 3U);
}

TEST(CSharpLowering, CompilesOnlyTheLibraryCodeThatIsNeeded) {
  const auto lowered = [](const std::string& text) { return dump(compile(text, "test.cs")); };
  const std::string plain = lowered("Func<double> f = () => 1.5; Console.WriteLine(\"{0,5} {1:F1}\", f(), 2);");
  const std::string general = lowered("Action f = () => { }; f += f; Console.WriteLine(args[0], 2);");
  for (const char* machinery : {"AppendSection", "ReadNumber", "Multicast"}) {
    EXPECT_THAT(plain, Not(HasSubstr(machinery)));
    EXPECT_THAT(general, HasSubstr(machinery));
  }
}

TEST(CSharpLowering, ChargesObjectsToTheLinesThatAskForThem) {
  const ir::Module module = compile("var a = new A();\n"
                                    "var b = new A();\n"
                                    "var list = new List<A>(1);\n"
                                    "class A { int n; public A() : this(1) { } A(int n) { this.n = n; } }",
                                    "test.cs");
  std::map<uint32_t, uint64_t> bytes;
  for (const auto& [site, count] : interpret(module).profile.sites) bytes[site.where.line] += count.bytes;
  EXPECT_EQ(bytes, (std::map<uint32_t, uint64_t>{{1, 24}, {2, 24}, {3, 32 + 32}}));
}

} // namespace
} // namespace funarg::test

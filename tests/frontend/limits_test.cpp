// Large programs that must work, and the refusals past each limit in docs/language.md.
#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace funarg::test {
namespace {

using testing::HasSubstr;

std::string inMain(const std::string& body) { return "fn main() { " + body + " }"; }

/// What `source` prints, after a trip through its dump.
std::string outputOf(const std::string& source) {
  std::string output;
  onLargeStack([&] { output = interpret(compile(dump(compile(source)))).output; });
  return output;
}

/// The same, and every strategy must agree as native code. A build that is not optimised tries only `flat`.
std::string outputEverywhere(const std::string& source) {
  std::string output = outputOf(source);
  onLargeStack([&] {
    const ir::Module module = compile(source);
    for (const std::string& strategy : isFastBuild ? strategyNames() : std::vector<std::string>{"flat"})
      EXPECT_EQ(runNative(lower(module, strategy), 0).output, output) << strategy;
  });
  return output;
}

std::string refusalOf(const std::string& source) { return toString(tryCompile({"test.lam", source}).takeError()); }

TEST(Limits, ManyStatements) {
  EXPECT_EQ(outputEverywhere(inMain("let x = 0;" + repeat(20'000, "let x = x + 1;") + "print(x);")), "20000\n");
}

TEST(Limits, LongElseIf) {
  EXPECT_EQ(outputEverywhere(inMain("let n = 998; let f = " + repeat(1'000, "if n == # { () => n + @ } else ") +
                                    "{ () => 0 }; print(f());")),
            "1997\n");
}

TEST(Limits, ManyArmsAndCases) {
  EXPECT_EQ(outputOf(inMain("print(match 998 {" + repeat(1'000, "# => @,") + "_ => 0 });")), "999\n");
  EXPECT_EQ(outputOf("type T =" + repeat(1'000, "| C#") + ";" +
                     inMain("print(match C7 {" + repeat(1'000, "C# => @,") + "});")),
            "8\n");
}

TEST(Limits, NestedLambdas) {
  EXPECT_EQ(outputEverywhere(inMain("print((" + repeat(200, "x# => ") + "x1 + x199)" + repeat(200, "(#)") + ");")),
            "200\n");
}

TEST(Limits, LongChainsOfOperatorsAndCalls) {
  EXPECT_EQ(outputOf(inMain("print(0" + repeat(9'000, " + 1") + ");")), "9000\n");
  EXPECT_EQ(outputOf(repeat(5'000, "fn f#(x) { f@(x) }") + "fn f5000(x) { x }" + inMain("print(f0(1));")), "1\n");
}

TEST(Limits, ADumpOfDeepNestingIsLinear) {
  const auto sizeAt = [](int depth) {
    size_t size = 0;
    onLargeStack([&] { size = dump(compile(inMain(repeat(depth, "while true { ") + repeat(depth, "} ")))).size(); });
    return size;
  };
  EXPECT_LT(sizeAt(2'000), 12 * sizeAt(200));
}

TEST(Limits, Nesting) {
  for (const char* opener : {"(", "[", "{", "-", "x => ", "if true {} else ", "fn f() {", "return "})
    EXPECT_THAT(refusalOf(inMain(repeat(20'000, opener))), HasSubstr("nested too deeply")) << opener;
  EXPECT_THAT(refusalOf("alias A = " + repeat(20'000, "[")), HasSubstr("nested too deeply"));
  EXPECT_THAT(refusalOf(repeat(20'000, "alias A# = A@;")), HasSubstr("nested too deeply"));
}

TEST(Limits, Tokens) {
  EXPECT_THAT(refusalOf(std::string(2'000'001, ';')), HasSubstr("1:2000001: this file is too long"));
}

TEST(Limits, Captures) {
  // The lambda at each depth captures all the parameters outside it: 0 + 1 + ... + 999 = 499,500.
  const auto nested = [](int depth) {
    return "fn f() {" + repeat(depth, "x# => ") + repeat(depth, "x# + x# + ") + "0 }";
  };
  EXPECT_EQ(refusalOf(nested(1'000)), "");
  EXPECT_THAT(refusalOf(nested(1'001)), HasSubstr("capture too much"));
}

TEST(Limits, ManyUsesOfALargeType) {
  EXPECT_THAT(refusalOf("fn f(p) {" + repeat(11, "let p = (p, p);") + "p } fn g(x) {" + repeat(2'000, "f(x);") + "}"),
              HasSubstr("too large, or too many"));
}

TEST(Limits, Chains) {
  EXPECT_THAT(refusalOf(inMain("1" + repeat(20'000, " + 1"))), HasSubstr("chain is too long"));
  EXPECT_THAT(refusalOf(inMain("f" + repeat(20'000, "()"))), HasSubstr("chain is too long"));
  const std::string deep = repeat(5'000, "-");
  EXPECT_THAT(refusalOf(repeat(30, "fn f#() {" + deep + "f@() }")), HasSubstr("too many functions are waiting"));
}

TEST(Limits, ExponentialTypes) {
  const auto tooLarge = HasSubstr("type is too large");
  EXPECT_THAT(refusalOf(inMain("let p = 1;" + repeat(60, "let p = (p, p);"))), tooLarge);
  EXPECT_THAT(refusalOf("fn f0(x) { (x, x) }" + repeat(60, "fn f@(x) { f#(f#(x)) }")), tooLarge);
  EXPECT_THAT(refusalOf("alias A0 = int;" + repeat(60, "alias A@ = (A#, A#);")), tooLarge);
  EXPECT_THAT(refusalOf("fn f0(x) {}" + repeat(60, "fn f@(x) { f#((x, x)) }") + inMain("f60(1)")), tooLarge);
}

TEST(Limits, ExponentialInstantiation) {
  const std::string bulk = repeat(100, "x;");
  EXPECT_THAT(refusalOf("fn f0(x) {}" + repeat(60, "fn f@(x) { f#([x]); f#((x, 1));" + bulk + "}") + inMain("f60(1)")),
              HasSubstr("too many different types"));
  EXPECT_THAT(
      refusalOf("type T0<A> = Z;" + repeat(60, "type T@<A> = N@ | C@(T#<[A]>, T#<(A, int)>);") + inMain("N60;")),
      HasSubstr("too many different uses of generic types"));
}

TEST(Limits, ExponentialCoverage) {
  // Only the last column decides, and the search splits on each of the others first.
  constexpr int width = 40;
  std::string arms;
  for (int column = 0; column < width; ++column)
    for (const char* value : {"true", "false"})
      for (const char* last : {"true", "false"})
        arms += "(" + repeat(column, "_, ") + value + ", " + repeat(width - column - 1, "_, ") + last + ") => 0,";
  EXPECT_THAT(refusalOf("fn f(p) { match p {" + arms + "} }"), HasSubstr("too intricate"));
}

} // namespace
} // namespace funarg::test

// Delegate equality under each conversion. The expected answers are those of .NET.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

constexpr const char* comparisons = R"(using System;
class Program {
  int size;
  static int One() => 1;
  int Size() => size;

  static Func<int> Plain() => () => 1;
  static Func<int> OfParameter(int n) => () => n;
  Func<int> OfThis() => () => size;
  Func<int> OfThisBesideParameter(int n) { Func<int> other = () => n; other(); return () => size; }
  Func<int> OfThisBesideCalledFunction(int n) { int Get() => n; Get(); return () => size; }
  static Func<Func<int>> Maker(int n) => () => () => n;
  static Func<int> OfPlainLocalFunction() { int Inner() => 1; int Outer() => Inner(); return Outer; }
  static bool MadeByCalledFunction(int n) { Func<int> Make() => () => n; return Make() == Make(); }
  static bool ConvertedTwice(int n) { int Get() => n; Func<int> a = Get, b = Get; return a == b; }
  static bool AcrossTurns(int n, bool capturesTurn) {
    var made = new Func<int>[2];
    for (int i = 0; i < 2; i++) { int turn = i; made[i] = capturesTurn ? () => turn : () => n; }
    return made[0] == made[1];
  }

  static void Show(bool same) => Console.Write(same ? "=" : "#");
  static void Main() {
    Program p = new Program(), q = new Program();
    Show(Plain() == Plain());
    Show(OfParameter(1) == OfParameter(1));
    Show(p.OfThis() == p.OfThis());
    Show(p.OfThis() == q.OfThis());
    Show(p.OfThisBesideParameter(1) == p.OfThisBesideParameter(1));
    Show(p.OfThisBesideCalledFunction(1) == p.OfThisBesideCalledFunction(1));
    Func<Func<int>> maker = Maker(1);
    Show(maker() == maker());
    Show(OfPlainLocalFunction() == OfPlainLocalFunction());
    Show(MadeByCalledFunction(1));
    Show(ConvertedTwice(1));
    Show(AcrossTurns(1, false));
    Show(AcrossTurns(1, true));
    Func<int> one = One, size = p.Size;
    Show(one == new Func<int>(One));
    Show(size == new Func<int>(p.Size));
    Show(size == new Func<int>(q.Size));
    Show(new Func<int>(size) == new Func<int>(size));
    Show(new Func<int>(size) == new Func<int>(one));
  }
})";

TEST(Equality, IsThatOfDotNetUnderEveryConversion) {
  for (const char* passes : {"flat", "linked", "display", "roslyn", "roslyn10", "lift", "cache", "lift,display,cache"})
    EXPECT_EQ(Lowered(comparisons, passes, "test.cs").run.output, "=#=###=====#==#=#") << passes;
}

TEST(Equality, CostsAFieldOnlyInFlatClosuresOfAComparedType) {
  const char* source = R"(using System;
    int n = args.Length;
    Func<int> compared = () => n;
    Func<long> other = () => n;
    Console.WriteLine(compared == new Func<int>(() => 0) ? other() : 1);)";
  EXPECT_THAT(Lowered(source, "flat", "test.cs").closures(), testing::IsSupersetOf({"(n, identity)", "(n)"}));
  EXPECT_THAT(Lowered(source, "display", "test.cs").environments(), testing::ElementsAre("(n)"));
}

} // namespace
} // namespace funarg::test

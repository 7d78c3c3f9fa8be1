// The passes that only `best` uses: `simplify`, `unbox`, `uncurry` and `unpack`.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using ir::ObjectKind;

Lowered simplify(const std::string& source) { return {source, "flat,simplify"}; }

TEST(Simplify, RemovesAClosureAndItsCellByInlining) {
  const Lowered lowered = simplify(R"(
    fn each(n, f) { for i in 0..n { f(i); } }
    fn main() { var sum = 0; each(arg(0, 4), i => { sum += i; }); print(sum); })");
  EXPECT_EQ(lowered.objects(), 0);
  EXPECT_EQ(lowered.run.profile.indirectCallCount(), 0);
}

TEST(Simplify, MakesAnObjectOnlyInTheBranchThatUsesIt) {
  const std::string source = "fn main() { for i in 0..10 { let f = () => i; if i == 3 { opaque(f); } } }";
  EXPECT_EQ(simplify(source).objects(), 1);
}

TEST(Simplify, DecidesABranchOnConstants) {
  const auto closuresWhen = [](const std::string& condition) {
    return simplify("fn main() { let n = arg(0, 1); let f = if " + condition +
                    " { () => n } else { () => -n }; print(f()); }")
        .objects();
  };
  EXPECT_EQ(closuresWhen("int(byte(257)) * 2 < 3"), 0);
  EXPECT_EQ(closuresWhen("n * 2 < 3"), 1);
}

TEST(Simplify, DoesNotMoveAnObjectIntoALoop) {
  EXPECT_EQ(
      simplify("fn main() { var n = 0; let f = () => { n += 1; n }; for _ in 0..3 { print(opaque(f)()); } }").objects(),
      2);
}

TEST(Simplify, RereadsAFieldAfterACallAndInALoop) {
  EXPECT_EQ(simplify(R"(
    record Box(n: int);
    fn main() {
      let a = Box(1); opaque(() => { a.n = 2; })(); print(a.n);
      let b = Box(1); for _ in 0..2 { print(b.n); opaque(b).n = 7; }
    })")
                .run.output,
            "2\n1\n7\n");
}

TEST(Simplify, KeepsAnUnusedDivisionThatCanFail) {
  EXPECT_THAT(simplify("fn main() { let unused = 1 / arg(0, 0); }").run.failure(), testing::HasSubstr("zero"));
  EXPECT_THAT(simplify("fn main() { let unused = 1 / (1 - 1); }").run.failure(), testing::HasSubstr("zero"));
}

TEST(Simplify, KeepsTailCallsInInlinedFunctions) {
  const ir::Module module = lower(compile(R"(
    fn ping(n) { if n == 0 { return 0; } pong(n - 1) }
    fn pong(n) { if n < 0 { return 1; } ping(n) }
    fn main() { print(ping(50_000)); })"),
                                  "flat,simplify");
  EXPECT_EQ(interpret(module, {.maxStackBytes = 64 << 10}).output, "0\n");
}

uint64_t dataAfterUnboxing(const std::string& type, const std::string& value) {
  return Lowered("type T = " + type + "; fn main() { opaque(" + value + "); }", "flat,unbox").objects(ObjectKind::Data);
}

TEST(Unbox, TakesOnlySmallVariantsThatDoNotContainThemselves) {
  EXPECT_EQ(dataAfterUnboxing("A | B(int, int, int)", "B(1, 2, 3)"), 0);
  EXPECT_EQ(dataAfterUnboxing("A | B(int, int, int, int)", "B(1, 2, 3, 4)"), 1);
  EXPECT_EQ(dataAfterUnboxing("A | B((int, T))", "B((1, A))"), 1);
}

/// A chain of ten curried functions, whose links are called as `use` says. The chain itself is ten closures.
uint64_t closuresOfChain(const std::string& use, const std::string& passes) {
  const std::string source = R"(
    fn link(below) { f => x => )" +
                             use + R"( }
    fn main() {
      var chain = f => x => x;
      var step = x => x + 1;
      for _ in 0..10 { chain = link(chain); }
      for _ in 0..arg(0, 1) { step = chain(step); }
      print(step(0));
    })";
  return Lowered(source, "flat,specialize,defunc,simplify" + passes).objects();
}

TEST(Uncurry, WithUnpackRemovesTheClosureBetweenTwoCalls) {
  // Beside the chain there is `step`, and then one closure for each link that is called.
  EXPECT_EQ(closuresOfChain("f(below(f)(x))", ""), 10 + 1 + 9);
  EXPECT_EQ(closuresOfChain("f(below(f)(x))", ",uncurry,unpack"), 10 + 1);
}

TEST(Uncurry, LeavesAClosureThatIsUsedTwiceOrAfterAnEffect) {
  EXPECT_EQ(closuresOfChain("{ let g = below(f); print(x); f(g(x)) }", ",uncurry,unpack"), 10 + 1 + 9);
  EXPECT_EQ(closuresOfChain("{ let g = below(f); let y = g(x); if y < 0 { g(y) } else { f(y) } }", ",uncurry,unpack"),
            10 + 1 + 9);
}

} // namespace
} // namespace funarg::test

// The `chez`, `shared` and `fat` strategies. Each count is worked out from the rules, at 8 bytes for a header, a code
// pointer and a variable.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using ir::AllocationCount;
using testing::ElementsAre;

AllocationCount costOf(const std::string& source, const char* strategy) {
  return Lowered(source, strategy).run.profile.closureAllocations();
}

/// `body` is that of `f(a, b, c)`, which gives an int.
AllocationCount chezCost(const std::string& body) {
  return costOf("fn f(a, b, c) { " + body + " } fn main() { print(f(1, 2, 3)); }", "chez");
}

constexpr AllocationCount nothing;

TEST(Chez, AWellKnownFunctionNeedsARecordOnlyFromTwoVariablesOn) {
  EXPECT_EQ(chezCost("fn g(n) { n } g(1)"), nothing);
  EXPECT_EQ(chezCost("fn g(n) { n + a } g(1)"), nothing);
  EXPECT_EQ(chezCost("fn g(n) { n + a + b } g(1)"), (AllocationCount{1, 24}));
  EXPECT_EQ(chezCost("let g = n => n + a + b + c; g(1)"), (AllocationCount{1, 32}));
}

TEST(Chez, AFunctionThatIsAValueNeedsAClosureUnlessItIsClosed) {
  EXPECT_EQ(chezCost("opaque(n => n + 1)(1)"), nothing);
  EXPECT_EQ(chezCost("opaque(n => n + a)(1)"), (AllocationCount{1, 24}));
}

TEST(Chez, CapturesNoConstantAliasSelfOrClosedFunction) {
  EXPECT_EQ(chezCost("let k = 3; let same = a; opaque(() => k + a + same)()"), (AllocationCount{1, 24}));
  EXPECT_EQ(chezCost("fn g(n) { if n == 0 { a } else { opaque(g)(n - 1) } } g(2)"), (AllocationCount{1, 24}));
  EXPECT_EQ(chezCost("let id = n => n; opaque(n => opaque(id)(n))(a)"), nothing);
  // A function of one variable is captured as that variable, which here is captured already.
  EXPECT_EQ(chezCost("fn g(n) { n + a } opaque(() => g(a))()"), (AllocationCount{1, 24}));
}

TEST(Chez, FunctionsThatOnlyMentionEachOtherNeedNothing) {
  EXPECT_EQ(chezCost("fn g(n) { if n == 0 { 0 } else { opaque(h)(n - 1) } } fn h(n) { opaque(g)(n) } g(a)"), nothing);
}

const std::string parity =
    "fn even(n) { if n == 0 { a } else { odd(n - 1) } } fn odd(n) { if n == 0 { b } else { even(n - 1) } } ";

TEST(Chez, MutuallyRecursiveFunctionsShareOneClosure) {
  EXPECT_EQ(chezCost(parity + "even(c)"), (AllocationCount{1, 24}));
  EXPECT_EQ(chezCost(parity + "opaque(even)(c)"), (AllocationCount{1, 32}));
  // A closure has one code pointer. Each holds its own variable and the other closure.
  EXPECT_EQ(chezCost(parity + "opaque(even)(c) + opaque(odd)(c)"), (AllocationCount{2, 64}));
}

TEST(Chez, BorrowsAClosureOnlyIfItHoldsJustWhatIsNeeded) {
  EXPECT_EQ(chezCost("let g = () => a + b; fn h() { a * b } opaque(g)() + h()"), (AllocationCount{1, 32}));
  EXPECT_EQ(chezCost("let g = () => a + b + c; fn h() { a * b } opaque(g)() + h()"), (AllocationCount{2, 40 + 24}));
  EXPECT_EQ(chezCost("let n = { let g = () => a + b; opaque(g)() }; fn h() { a * b } n + h()"),
            (AllocationCount{2, 32 + 24}));
}

/// The shape of Shao and Appel's example of space safety, with `v` a number.
constexpr const char* threeLevels = R"(
  fn f(v, w, x, y, z) { () => { let u = v + 1; () => (() => w + x + y + z + 3, u) } }
  fn main() { let (i, u) = f(1, 2, 3, 4, 5)()(); print(i(), u); })";

TEST(Shared, CapturesThatLiveEquallyLongShareARecord) {
  const Lowered shared(threeLevels, "shared");
  EXPECT_THAT(shared.environments(), ElementsAre("(w, x, y, z)"));
  EXPECT_THAT(shared.closures(), ElementsAre("(v, shared)", "(u, shared)", "(shared)"));
  EXPECT_EQ(shared.run.profile.closureAllocations(), (AllocationCount{4, 40 + 32 + 32 + 24}));
  EXPECT_EQ(costOf(threeLevels, "flat"), (AllocationCount{3, 56 + 56 + 48}));
}

TEST(Shared, NeverLinksToARecordThatHoldsMore) {
  const Lowered shared(R"(fn f(w, x, y, z) { (() => w + x + y + z, () => w * x * y, () => w - x - y) }
    fn main() { let (p, q, r) = f(1, 2, 3, 4); print(p(), q(), r()); })",
                       "shared");
  EXPECT_THAT(shared.environments(), ElementsAre("(w, x, y)"));
  EXPECT_THAT(shared.closures(), ElementsAre("(z, shared)", "(shared)", "(shared)"));
}

TEST(Shared, StaysLinearWhereLinkedClosuresAreQuadratic) {
  const ir::Module source = compile(R"(
    type List<T> = Nil | Cons(T, List<T>);
    fn big(n, rest) { if n == 0 { rest } else { big(n - 1, Cons(n, rest)) } }
    fn f(v, w, x, y) { () => { let u = match v { Nil => 0, Cons(first, _) => first }; () => u + w + x + y } }
    fn main() {
      var results = Nil;
      for i in 0..100 { results = Cons(f(big(100, Nil), i, i, i)(), results); }
      print(live_bytes());
      opaque(results);
    })");
  // A list cell of 24 bytes, a closure of 32 and a record of 32.
  EXPECT_EQ(runNative(lower(source, "shared")).output, "8800\n");
  EXPECT_GT(std::stoi(runNative(lower(source, "linked")).output), 100 * 100 * 24);
}

TEST(Shared, MakesNoCycleOfFunctionsThatAreAllValues) {
  const std::string source =
      "fn f(a, b) { " + parity + "opaque(even)(3) + opaque(odd)(3) } fn main() { print(f(1, 2)); }";
  EXPECT_EQ(Lowered(source, "shared+rc").run.profile.references.leakedBytes, 0U);
  EXPECT_EQ(Lowered(source, "chez+rc").run.profile.references.leakedBytes, 64U);
}

TEST(Fat, TakesAWordFromEachClosureAndAddsOneToEachHolder) {
  const Lowered fat(R"(record Box(f: fn() -> int);
    fn make(n) { Box(() => n) }
    fn main() { print(make(1).f(), Box(() => 2).f()); })",
                    "fat");
  EXPECT_EQ(fat.run.profile.closureAllocations(), (AllocationCount{1, 16}));
  EXPECT_EQ(fat.run.profile.allocations(ir::ObjectKind::Data), (AllocationCount{2, 48}));
  EXPECT_EQ(fat.indirectCalls(), 2U);
}

} // namespace
} // namespace funarg::test

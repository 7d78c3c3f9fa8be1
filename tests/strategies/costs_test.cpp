// Where `lift` and `defunc-some` decline to spread a closure into its captures, since those would be copied too often.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

/// `let v0 = ...;` for each capture, and their sum.
std::string declare(int captures) { return repeat(captures, "let v# = opaque(#);"); }
std::string sumOf(int captures) { return repeat(captures, "v#", " + "); }

TEST(Costs, ARecursionCarriesAtMostTwoLiftedCaptures) {
  const auto lifted = [](int captures, const std::string& recursion) {
    return Lowered("fn main() {" + declare(captures) + "fn go(n) { if n == 0 {" + sumOf(captures) + "} else {" +
                       recursion + "} } print(go(9)); }",
                   "lift");
  };
  EXPECT_EQ(lifted(2, "go(n - 1) + 1").objects(), 0);
  EXPECT_EQ(lifted(3, "go(n - 1) + 1").objects(), 1);
  EXPECT_THAT(lifted(3, "go(n - 1) + 1"), hasRemark("each level of its recursion would save all its captures"));
  EXPECT_EQ(lifted(3, "go(n - 1)").objects(), 0); // A loop saves nothing.
}

TEST(Costs, SoDoFunctionsThatCallEachOther) {
  const Lowered lowered("fn main() {" + declare(3) + "fn ping(n) { if n == 0 {" + sumOf(3) +
                            "} else { pong(n - 1) } } fn pong(n) { ping(n) + 1 } print(ping(9)); }",
                        "lift");
  EXPECT_EQ(lowered.objects(), 2);
}

TEST(Costs, AWideClosureGoesDownARecursionAsAPointer) {
  const auto source = [](int captures) {
    return "fn fold(n, f) { if n == 0 { f(n) } else { fold(n - 1, f) + 1 } } fn main() {" + declare(captures) +
           "print(fold(9, x => x + " + sumOf(captures) + ")); }";
  };
  EXPECT_EQ(Lowered(source(2), "flat,defunc-some").objects(), 0);
  EXPECT_EQ(Lowered(source(3), "flat,defunc").objects(), 0);
  const Lowered boxed(source(3), "flat,defunc-some");
  EXPECT_EQ(boxed.objects(), 1);
  EXPECT_EQ(boxed.indirectCalls(), 0);
  EXPECT_EQ(Lowered(source(3), "best").objects(), 0); // On the stack.
}

TEST(Costs, AListThatIsRebuiltHoldsPointersToItsClosures) {
  const Lowered lowered(R"(
    type List<T> = Nil | Cons(T, List<T>);
    fn reverse(xs, done) { match xs { Nil => done, Cons(x, rest) => reverse(rest, Cons(x, done)) } }
    fn main() {
      let a = opaque(1); let b = opaque(2);
      match reverse(Cons(x => x + a + b, Cons(x => x * a, Nil)), Nil) { Nil => (), Cons(f, _) => print(f(5)) }
    })",
                        "flat,defunc-some");
  // Four cells, each of a header and two pointers.
  EXPECT_EQ(lowered.run.profile.allocations(ir::ObjectKind::Data), (ir::AllocationCount{4, 4 * 24}));
}

TEST(Costs, OnlyTheWideMembersOfAStoredSetAreBoxed) {
  const Lowered lowered("fn main() {" + declare(7) + "let fs = [x => x + v0, x => x * v1, x => x + " + sumOf(7) +
                            "]; print(fs[arg(0, 2)](1)); }",
                        "flat,defunc-some");
  EXPECT_EQ(lowered.objects(), 1);
}

} // namespace
} // namespace funarg::test

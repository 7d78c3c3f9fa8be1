// The `flat` and `linked` conversions.
#include "ir/traverse.h"
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* curried = "fn outer(a) { b => c => a + b + c }  fn main() { print(outer(1)(2)(3)); }";

TEST(Flat, CopiesEachCapture) { EXPECT_THAT(Lowered(curried, "flat").closures(), ElementsAre("(a)", "(a, b)")); }

TEST(Flat, GivesACellOnlyToWhatIsCapturedAndAssigned) {
  const Lowered flat(R"(fn main() {
    var both = 1;
    var onlyCaptured = 2;
    var onlyAssigned = 3;
    let f = () => both + onlyCaptured;
    both = 10;
    onlyAssigned = 30;
    print(f(), onlyAssigned);
  })",
                     "flat");
  EXPECT_THAT(flat.cells(), ElementsAre("(both)"));
  EXPECT_THAT(flat, hasRemark("2: `both` lives in a cell"));
}

TEST(Flat, CallsAKnownFunctionDirectlyEvenFromAnotherClosure) {
  const Lowered flat("fn main() { let f = x => x + 1; fn g(x) { f(x) } print(g(1)); }", "flat");
  EXPECT_EQ(flat.run.profile.indirectCallCount(), 0);
  EXPECT_EQ(flat.objects(), 2);
}

TEST(Flat, CallsAVariableThatIsAssignedIndirectly) {
  const Lowered flat("fn main() { var f = x => x + 1; f = x => x; print(f(1)); }", "flat");
  EXPECT_EQ(flat.run.profile.indirectCallCount(), 1);
}

TEST(Flat, AFunctionDoesNotCaptureItself) {
  const Lowered flat(R"(fn apply(f, n) { f(n) }
    fn main() { fn down(n) { if n == 0 { 0 } else { apply(down, n - 1) } } print(down(9)); })",
                     "flat");
  EXPECT_THAT(flat.closures(), ElementsAre("()"));
  EXPECT_EQ(flat.objects(), 1);
}

size_t countStores(const ir::Function& function) {
  size_t count = 0;
  ir::walk(function.body, [&](const ir::Stmt& stmt) { count += stmt.as<ir::SetField>() ? 1 : 0; });
  return count;
}

TEST(Flat, PatchesOneFieldForMutualRecursion) {
  const Lowered flat(R"(fn main() {
    fn even(n) { n == 0 || odd(n - 1) }
    fn odd(n) { n != 0 && even(n - 1) }
    print(even(9));
  })",
                     "flat");
  EXPECT_EQ(countStores(flat.function("main")), 1);
}

TEST(Flat, PatchesNothingForAForwardCallWithNoCycle) {
  const Lowered flat("fn main() { fn first() { second() } fn second() { 2 } print(first()); }", "flat");
  EXPECT_EQ(countStores(flat.function("main")), 0);
}

TEST(Flat, LetsGoOfAClosureBeforeItsCodeCallsAnything) {
  const ir::Module flat = lower(compile(R"(
    fn is_held() { live_bytes() > 1_000_000 }
    fn make(small) {
      let big = array(1_000_000, 0);
      () => { let size = len(big); print(is_held()); size + small }
    }
    fn main() { print(opaque(make)(1)()); })"),
                                "flat");
  EXPECT_EQ(runNative(flat, 0).output, "false\n1000001\n");
}

TEST(Flat, MethodGroupsOfOneFunctionShareTheirCode) {
  const Lowered flat(R"(record Account(balance: int);
    fn Account.get(self) { self.balance }
    fn main() { let a = Account(1).get; let b = Account(2).get; print(a(), b()); })",
                     "flat");
  EXPECT_THAT(flat.closures(), ElementsAre("(self)"));
  EXPECT_EQ(flat.objects(), 2);
}

TEST(Linked, ReachesOuterVariablesThroughItsMaker) {
  const Lowered linked(curried, "linked");
  EXPECT_THAT(linked.closures(), ElementsAre("(a)", "(parent, b)"));
  EXPECT_THAT(linked, hasRemark("to reach `a`"));
}

TEST(Linked, HasNoLinkWhenItsMakersOwnVariablesAreEnough) {
  const Lowered linked("fn outer(a) { b => { print(a); c => b + c } }  fn main() { print(outer(1)(2)(3)); }", "linked");
  EXPECT_THAT(linked.closures(), ElementsAre("(a)", "(b)"));
  EXPECT_THAT(linked.remarks, IsEmpty());
}

TEST(Linked, SharesACellAcrossTwoLinks) {
  const Lowered linked("fn main() { var n = 0; (() => () => () => { n += 1; })()()(); print(n); }", "linked");
  EXPECT_THAT(linked.closures(), ElementsAre("(n)", "(parent)", "(parent)"));
}

} // namespace
} // namespace funarg::test

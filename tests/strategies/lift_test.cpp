// The `lift` pass.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using ir::ObjectKind;
using testing::ElementsAre;

Lowered liftBody(const std::string& body) {
  return {"fn keep(g) { print(g()); }  fn main() { f(5, 6); }  fn f(a, b) { " + body + " }", "lift"};
}

TEST(Lift, PassesCapturesAsArgumentsAndKeepsCellsOnTheStack) {
  const Lowered lifted = liftBody("var sum = 0; fn add(n) { sum += n * a; } add(1); print(sum);");
  EXPECT_EQ(lifted.parameters("add"), "(a, sum, n)");
  EXPECT_THAT(lifted.cells(), ElementsAre("(sum)"));
  EXPECT_EQ(lifted.objects(), 0);
}

TEST(Lift, MutuallyRecursiveFunctionsTakeEachOthersCaptures) {
  const Lowered lifted = liftBody(R"(
    fn ping(n) { if n == 0 { a } else { pong(n - 1) } }
    fn pong(n) { if n == 0 { b } else { ping(n - 1) } }
    print(ping(3));)");
  EXPECT_EQ(lifted.parameters("ping"), "(a, b, n)");
  EXPECT_EQ(lifted.parameters("pong"), "(a, b, n)");
}

TEST(Lift, LiftsALetBoundLambdaAndTheFunctionsWithinIt) {
  EXPECT_EQ(liftBody("let outer = c => { fn inner() { a + c } inner() }; print(outer(1));").objects(), 0);
}

TEST(Lift, LeavesAFunctionThatIsUsedAsAValue) {
  const Lowered lifted = liftBody("fn get() { a } print(get()); keep(get);");
  EXPECT_EQ(lifted.objects(), 1);
  EXPECT_THAT(lifted, hasRemark("not lifted: it is used as a value"));
}

TEST(Lift, ACellThatAClosureSharesStaysOnTheHeap) {
  const Lowered lifted = liftBody("var n = 0; fn bump() { n += 1; } bump(); keep(() => { bump(); n });");
  EXPECT_EQ(lifted.objects(ObjectKind::Cell), 1);
  EXPECT_THAT(lifted.closures(), ElementsAre("(n)"));
}

TEST(Lift, DeclinesToGrowAClosure) {
  const Lowered lifted = liftBody("fn sum() { a + b } keep(() => sum());");
  EXPECT_THAT(lifted.closures(), ElementsAre("(a, b)", "(sum)"));
  EXPECT_THAT(lifted, hasRemark("would grow"));
}

TEST(Lift, LiftsWhereTheClosureHoldsTheArgumentsAnyway) {
  EXPECT_THAT(liftBody("fn sum() { a + b } keep(() => sum() * a * b);").closures(), ElementsAre("(a, b)"));
}

TEST(Lift, DeclinesPastTenArguments) {
  const auto withParameters = [](const std::string& params, const std::string& args) {
    return liftBody("fn wide(" + params + ") { a + b } print(wide(" + args + "));");
  };
  EXPECT_EQ(withParameters("c, d, e, g, h, i, j, k", "1, 2, 3, 4, 5, 6, 7, 8").objects(), 0);
  EXPECT_THAT(withParameters("c, d, e, g, h, i, j, k, l", "1, 2, 3, 4, 5, 6, 7, 8, 9"),
              hasRemark("more than 10 arguments"));
}

TEST(Lift, ACellOnACycleOfTailCallsGoesToTheHeap) {
  const Lowered lifted(R"(
    fn spin(n) {
      var seen = 0;
      fn next() { seen += 1; if n == 0 { seen } else { spin(n - 1) } }
      next()
    }
    fn main() { print(spin(3)); })",
                       "lift");
  EXPECT_EQ(lifted.objects(ObjectKind::Cell), 4);
}

} // namespace
} // namespace funarg::test

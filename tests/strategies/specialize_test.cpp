// The `specialize` pass.
#include "ir/editing.h"
#include "tests/strategies/lowered.h"

#include <algorithm>

namespace funarg::test {
namespace {

Lowered specialize(const std::string& source) { return {source, "flat,specialize,defunc"}; }

ptrdiff_t copiesOf(const Lowered& lowered, const std::string& name) {
  return std::ranges::count(lowered.module.functions, name, &ir::Function::name);
}

/// `defunc` adds a dispatcher for each set that has several members.
bool everyCallHasOneTarget(const Lowered& lowered) { return copiesOf(lowered, "apply") == 0; }

TEST(Specialize, CopiesAFunctionForEachSet) {
  const Lowered lowered = specialize("fn call(f) { f(2) }  fn main() { print(call(x => x + 1), call(x => -x)); }");
  EXPECT_EQ(copiesOf(lowered, "call"), 2);
  EXPECT_TRUE(everyCallHasOneTarget(lowered));
  EXPECT_THAT(lowered, hasRemark("`call` is copied for 2 combinations"));
}

TEST(Specialize, UsesWithOneSetShareACopy) {
  EXPECT_EQ(
      copiesOf(specialize("fn call(f) { f(2) }  fn neg(x) { -x }  fn main() { print(call(neg), call(neg)); }"), "call"),
      1);
}

TEST(Specialize, LeavesAFirstOrderFunction) {
  EXPECT_EQ(copiesOf(specialize("fn twice(x) { x * 2 }  fn main() { print(twice(1), twice(2)); }"), "twice"), 1);
}

TEST(Specialize, TellsOneLambdaApartByItsCaptures) {
  const Lowered lowered = specialize("fn twice(f) { x => f(f(x)) }  fn main() { print(twice(twice(x => x + 1))(0)); }");
  EXPECT_TRUE(everyCallHasOneTarget(lowered));
  EXPECT_EQ(lowered.objects(), 0);
}

TEST(Specialize, CopiesDataTypesThatHoldFunctions) {
  EXPECT_TRUE(everyCallHasOneTarget(specialize(R"(
    type List = Nil | Cons(fn(int) -> int, List);
    fn run(list, x) { match list { Nil => x, Cons(f, rest) => run(rest, f(x)) } }
    fn main() { print(run(Cons(x => x + 1, Nil), 1), run(Cons(x => x * 5, Nil), 1)); })")));
}

TEST(Specialize, FunctionsThatShareAGlobalStayInOneSet) {
  EXPECT_FALSE(everyCallHasOneTarget(specialize(R"(
    var last = () => 0;
    fn swap(f) { let old = last; last = f; old() }
    fn main() { print(swap(() => 1), swap(() => 2)); })")));
}

TEST(Specialize, ACallTreeThatDoublesFortyTimesStaysWithinTheBudget) {
  std::string source = "fn level0(f, n) { f(n) }  fn main() { print(level40(x => x, 3)); }";
  for (int level = 1; level <= 40; ++level) {
    const std::string below = "level" + std::to_string(level - 1);
    source += "fn level" + std::to_string(level) + "(f, n) { if n > 0 { " + below + "(x => f(x) + 1, n - 1) } else { " +
              below + "(x => f(x) * 2, n) } }\n";
  }
  const Lowered lowered(source, "flat,specialize");
  size_t size = 0;
  for (const ir::Function& function : lowered.module.functions) size += ir::sizeOf(function.body);
  EXPECT_LT(size, 25'000);
  EXPECT_THAT(lowered, hasRemark("the budget for copies is spent"));
}

} // namespace
} // namespace funarg::test

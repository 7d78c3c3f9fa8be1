// Separate compilation: what each pass, and LLVM, must not learn about another unit, and what they still do within one.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* passedDown =
    "fn twice(f, x) { f(f(x)) } fn main() { let n = arg(0, 1); print(twice(x => x + n, 1), twice(x => x * n, 1)); }";

TEST(Units, AClosureThatCrossesABorderStaysOnTheHeapAndIsCalledIndirectly) {
  for (const std::string passes : {"defunc", "specialize", "stack", "best", "flat,guard", "flat,simplify"}) {
    const Lowered apart(passedDown, passes + "+function");
    EXPECT_EQ(apart.objects(), 2U) << passes;
    EXPECT_EQ(apart.indirectCalls(), 4U) << passes;
    EXPECT_EQ(apart.count<ir::Apply>(), 2U) << passes << " has copied `twice`";
    const Lowered whole(passedDown, passes);
    EXPECT_LT(whole.objects() + whole.indirectCalls(), 6U) << passes;
  }
  EXPECT_THAT(Lowered(passedDown, "stack+function"), hasRemark("may escape in another unit"));
  EXPECT_THAT(Lowered(passedDown, "defunc+function"), hasRemark("shared with another unit"));
}

TEST(Units, SoDoesOneThatIsReturnedOrLiesInAGlobalOrInData) {
  for (const char* source : {"fn make(n) { () => n } fn main() { print(make(1)()); }",
                             "var g = () => 0; fn set(n) { g = () => n; } fn main() { set(1); print(g()); }",
                             "fn make(n) { [(1, () => n)] } fn main() { let (_, f) = make(1)[0]; print(f()); }"})
    EXPECT_EQ(Lowered(source, "best+function").indirectCalls(), 1U) << source;
}

TEST(Units, WithinAUnitEveryPassStillWorks) {
  constexpr const char* source =
      "fn f(n) { let twice = (g, x) => g(g(x)); twice(x => x + n, 1) } fn main() { print(f(1)); }";
  for (const char* spec : {"defunc+function", "stack+function", "best+function"})
    EXPECT_EQ(Lowered(source, spec).objects(), 0U) << spec;
  EXPECT_EQ(Lowered(passedDown, "best+file").indirectCalls(), 0U);
}

TEST(Units, AnObjectFromAnotherUnitKeepsItsVirtualCall) {
  constexpr const char* source = R"(@format 1;
    record Square(side: int);
    @selector area: fn() -> int;
    @class Box(area = square_area);
    fn square_area(square: Square) -> int { square.side * square.side }
    fn make() -> object { @cast<object>(@class(Box) Square(3)) }
    fn main() { print(@invoke area(make())); })";
  EXPECT_EQ(Lowered(source, "best").indirectCalls(), 0U);
  EXPECT_EQ(Lowered(source, "best+function").indirectCalls(), 1U);
}

TEST(Units, AnotherUnitOwnsWhatItIsPassed) {
  constexpr const char* source =
      "record Box(n: int); fn get(box: Box) { box.n } fn main() { let box = Box(1); print(get(box), get(box)); }";
  EXPECT_EQ(Lowered(source, "flat+rc").run.profile.references.retains, 0U);
  EXPECT_EQ(Lowered(source, "flat+rc+function").run.profile.references.retains, 1U);
}

TEST(Units, LlvmFoldsNothingAcrossABorder) {
  const ir::Module source = compile(
      "var factor = 0; fn set() { factor = 1111; } fn scale(n) { n * factor } fn main() { set(); print(scale(7)); }");
  const auto optimised = [&](const char* spec) {
    return unwrap(jit::list(lower(source, spec), {}, jit::Listing::OptimizedLlvm));
  };
  EXPECT_THAT(optimised("flat"), HasSubstr("7777"));
  EXPECT_THAT(optimised("flat+function"), Not(HasSubstr("7777")));
  EXPECT_EQ(runNative(lower(source, "flat+function")).output, "7777\n");
}

} // namespace
} // namespace funarg::test

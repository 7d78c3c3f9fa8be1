// Addresses of variables, globals, fields and elements, while the collector moves what they lead into.
#include "tests/jit/native.h"

namespace funarg::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string points = R"(
  record Box(value: int);
  @value record Inner(small: int16, box: Box, n: int);
  @value record Point(n: int, first: Box, x: float, inner: Inner);
  record Holder(flag: bool, other: Box, point: Point, m: int);
  @global shared: Point;
  fn point(n: int) -> Point { Point(n, Box(n), 0.5, Inner(1i16, Box(n), n)) }
  @noinline fn grow(box: &Box) { *box = Box((*box).value + 1); opaque(Box(0)); }
  @noinline fn change(p: &Point) {
    for i in 0..20 { grow(&(*p).first); grow(&(*p).inner.box); *(&(*p).inner.n) += 2; *(&(*p).x) += 1.0; }
  }
  fn show(p: Point) { print(p.n, p.first.value, p.x, p.inner.small, p.inner.box.value, p.inner.n); }
)";

TEST(Addresses, LeadToEveryKindOfPlace) {
  EXPECT_EQ(expectLoweredAsInterpreted(points + R"(
    fn main() {
      var local = point(1);
      shared = point(1);
      let holder = Holder(true, Box(0), point(1), 7);
      let few = [point(0), point(1)];
      let many = array(2000, point(1));
      change(&local); change(&shared); change(&holder.point); change(&few[1]); change(&many[1999]);
      show(local); show(shared); show(holder.point); show(few[1]); show(many[1999]);
    })"),
            repeat(5, "1 21 20.5 1 21 41\n"));
}

TEST(Addresses, AreResultsBlockValuesAndTheValuesOfVariables) {
  EXPECT_EQ(expectLoweredAsInterpreted(points + R"(
    @noinline fn fresh() -> &Box { let holder = Holder(true, Box(0), point(5), 7); &holder.point.inner.box }
    fn main() {
      var local = Box(100);
      shared = point(200);
      var p = fresh();
      for i in 0..9 {
        grow(p);
        print((*p).value);
        p = if i % 3 == 0 { &local } else if i % 3 == 1 { &shared.first } else { fresh() };
      }
    })"),
            "6\n101\n201\n6\n102\n202\n6\n103\n203\n");
}

TEST(Addresses, OverlapWhatTheyLeadTo) {
  EXPECT_EQ(expectLoweredAsInterpreted(R"(
    record Base(n: int);
    record Derived(n: int, m: int): Base;
    @global count: int;
    @noinline fn field(base: Base, p: &int) -> int { base.n = 1; *p = 2; base.n }
    @noinline fn element(items: [int], p: &int) -> int { *p = 1; items[0] = 3; *p }
    @noinline fn global(p: &int) -> int { count = 1; *p = 4; count }
    @noinline fn two(p: &(int, int), q: &int) -> int { *p = (1, 1); *q = 5; (*p).1 }
    fn main() {
      let derived = Derived(0, 0);
      let items = [0];
      var pair = (0, 0);
      print(field(@cast<Base>(derived), &derived.n), element(items, &items[0]), global(&count), two(&pair, &pair.1));
    })"),
            "2 3 4 5\n");
}

TEST(Addresses, CheckTheIndex) {
  EXPECT_THAT(expectLoweredAsInterpreted("fn main() { let items = [1, 2]; let p = &items[opaque(2)]; print(*p); }"),
              HasSubstr("index 2"));
}

TEST(Addresses, KeepTheFrameThatACallInTailPositionPointsInto) {
  EXPECT_EQ(expectLoweredAsInterpreted(R"(
    record Box(value: int);
    fn down(n: int, outer: &Box) -> int {
      var own = Box((*outer).value + n);
      if n == 0 { (*outer).value } else { down(n - 1, &own) }
    }
    fn main() { var first = Box(0); print(down(opaque(100), &first)); })"),
            "5050\n");
}

TEST(Addresses, PassOnThroughTailCallsIfTheyLeadOutOfTheFrame) {
  const std::string source = lowered + R"(
    @noinline fn bump(p: &int) { *p += 1; }
    @noinline fn even(n: int, p: &int) -> int { if n == 0 { *p } else { odd(n - 1, p) } }
    @noinline fn odd(n: int, p: &int) -> int { bump(p); even(n - 1, p) }
    fn main() { var count = 0; print(even(1000000, &count)); })";
  EXPECT_EQ(runAlone(source, {.invocation = {.maxStackBytes = 64 * kilobyte}}, "none").output, "500000\n");
}

TEST(Addresses, LeaveNoVariableInMemoryOnceCallsAreInlined) {
  const std::string source = R"(
    record Box(value: int);
    @value record Sums(box: Box, a: int, b: int, c: int, d: int, x: float);
    fn clear(s: &Sums) { *s = Sums((*s).box, 0, 0, 0, 0, 0.0); }
    fn add(s: &Sums, n: int) { *(&(*s).b) += n * (*s).box.value; *(&(*s).x) += 0.5; }
    fn main() {
      var sums = Sums(opaque(Box(2)), 1, 1, 1, 1, 1.0);
      for i in 0..opaque(10) { if i == 5 { clear(&sums); } add(&sums, i); }
      print(sums.b, sums.x);
    })";
  EXPECT_EQ(expectLoweredAsInterpreted(source), "70 2.5\n");
  EXPECT_THAT(optimizedCodeOf(source, "main"),
              testing::AllOf(Not(HasSubstr("new_variable")), Not(HasSubstr("alloca"))));
}

TEST(Addresses, KeepTheirObjectAliveUntilTheirLastUse) {
  EXPECT_EQ(runAlone(lowered + R"(
    @noinline fn clear(p: &[int]) { *p = [0]; }
    fn main() {
      var items = array(1000, 7);
      let p = &items[3];
      print(live_bytes());
      clear(&items);
      print(live_bytes(), *p);
      print(live_bytes(), len(items));
    })",
                     {}, "none")
                .output,
            "8016\n8040 7\n24 1\n");
}

TEST(Addresses, CrossThePartsOfALongFunction) {
  EXPECT_EQ(expectLoweredAsInterpreted(points + "fn main() { var sum = 0; var local = point(1); var p = &local;" +
                                       "let few = [point(1)]; let q = &few[0]; let total = &sum;" +
                                       repeat(2, repeat(800, "*total += opaque(1);") + "change(p); p = q;") +
                                       "show(local); show(*q); print(sum); }"),
            repeat(2, "1 21 20.5 1 21 41\n") + "1600\n");
}

} // namespace
} // namespace funarg::test

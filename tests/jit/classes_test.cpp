// Objects with classes: calls through tables, tests of the header, and records that extend others.
#include "tests/jit/native.h"

namespace funarg::test {
namespace {

using testing::HasSubstr;

const std::string shapes = R"(
  record Box(value: int);
  record Shape(tag: Box, id: int32);
  record Circle(tag: Box, id: int32, flag: bool, radius: Box): Shape;
  record Ring(tag: Box, id: int32, flag: bool, radius: Box, width: float, hole: object): Circle;
  @selector area: fn(int) -> int;
  @class Plain(area = plain_area);
  @class Round(area = round_area);
  @class Hollow(area = hollow_area);
  @class Ints(area = ints_area);
  @text @class String(area = text_area);
  fn plain_area(shape: Shape, scale: int) -> int { shape.tag.value * scale }
  fn round_area(circle: Circle, scale: int) -> int { circle.radius.value * scale + circle.tag.value }
  fn hollow_area(ring: Ring, scale: int) -> int { @invoke area(ring.hole, scale) }
  fn ints_area(items: [int], scale: int) -> int { len(items) * scale }
  fn text_area(t: text, scale: int) -> int { len(t) * scale }
  fn round(n: int) -> Circle { @class(Round) Circle(Box(n), 1i32, true, Box(2 * n)) }
  fn hollow(hole: object) -> Ring { @class(Hollow) Ring(Box(0), 2i32, false, Box(0), 0.5, hole) }
)";

TEST(Classes, ChooseTheMethodOfRecordsArraysAndTexts) {
  EXPECT_EQ(expectLoweredAsInterpreted(shapes + R"(
    fn main() {
      let all = [@cast<object>(@class(Plain) Shape(Box(1), 0i32)), @cast<object>(round(2)),
                 @cast<object>(hollow(@cast<object>(round(3)))), @cast<object>(@class(Ints) array(opaque(40), 1)),
                 @cast<object>(@class(Ints) [1, 2]), @cast<object>(u"abc"), @cast<object>(@new_text(opaque(5), u'x'))];
      for i in 0..len(all) { print(@invoke area(all[i], 10), @is(all[i], Round, Hollow), @is(all[i], Ints, String)); }
      print(@is(opaque(@zero(object)), Plain), @is(opaque(Shape(Box(0), 0i32)), Plain, Round, Hollow, Ints, String));
    })"),
            "10 false false\n42 true false\n63 true false\n400 false true\n20 false true\n30 false true\n"
            "50 false true\nfalse false\n");
}

TEST(Classes, AreTestedByRangeByBitAndByTable) {
  std::string classes, objects;
  for (int index = 0; index < 100; ++index) {
    classes += "@class C" + std::to_string(index) + "();";
    objects += "@class(C" + std::to_string(index) + ") Empty(), ";
  }
  const std::string source = "record Empty();" + classes + "fn main() { let all = [" + objects + R"(Empty()];
    for i in 0..len(all) {
      if @is(all[i], C3, C4, C5) { print("range", i); }
      if @is(all[i], C1, C63) { print("bit", i); }
      if @is(all[i], C1, C64) { print("table", i); }
    } })";
  EXPECT_EQ(expectLoweredAsInterpreted(source), "bit 1\ntable 1\nrange 3\nrange 4\nrange 5\nbit 63\ntable 64\n");
}

TEST(Classes, StaticObjectsHaveThem) {
  EXPECT_EQ(expectLoweredAsInterpreted(R"(
    record Number(value: int);
    @selector get: fn() -> int;
    @class Plain(get = plain);
    @class Negated(get = negated);
    fn plain(n: Number) -> int { n.value }
    fn negated(n: Number) -> int { -n.value }
    fn main() { print(@invoke get(@static @class(Plain) Number(4)), @invoke get(@static @class(Negated) Number(4))); })"),
            "4 -4\n");
}

TEST(Classes, ABaseAndItsExtensionShareTheirFields) {
  EXPECT_EQ(expectLoweredAsInterpreted(shapes + R"(
    @noinline fn both(shape: Shape, circle: Circle) -> int32 { circle.id = 1i32; shape.id = 2i32; circle.id }
    fn main() { let circle = round(1); print(both(@cast<Shape>(circle), circle)); })"),
            "2\n");
}

TEST(Classes, TheCollectorFindsPointersBehindABasesNumbers) {
  EXPECT_EQ(expectLoweredAsInterpreted(shapes + R"(
    fn main() {
      var chain = @cast<object>(round(1));
      for i in 0..200 { let ring = hollow(chain); ring.radius = Box(i); chain = @cast<object>(ring); }
      print(@invoke area(chain, 10), @cast<Ring>(chain).radius.value);
    })"),
            "21 199\n");
}

TEST(Classes, AnInvokeCanBeATailCall) {
  const std::string source = lowered + shapes + R"(
    fn main() {
      var chain = @cast<object>(round(1));
      for i in 0..100000 { chain = @cast<object>(hollow(chain)); }
      print(@invoke area(chain, 10));
    })";
  EXPECT_EQ(runAlone(source, {.invocation = {.maxStackBytes = 64 * kilobyte}}, "none").output, "21\n");
}

TEST(Classes, AnInvokeStaysIndirectThoughTheClassIsKnown) {
  EXPECT_THAT(optimizedCodeOf(shapes + "fn main() { print(@invoke area(round(1), 2)); }", "main"),
              testing::AllOf(HasSubstr("load volatile ptr"), testing::Not(HasSubstr("@round_area"))));
}

TEST(Classes, ARetainedPathLeadsThroughAnExtension) {
  const NativeRun run = runAlone(lowered + shapes + R"(
    @closure record Holder(held: object);
    @global kept: Ring;
    fn code(closure: Holder) -> int { 0 }
    record Callback(f: fn() -> int);
    @class Wrapper();
    fn main() {
      let f = @bind code Holder(@cast<object>(@class(Ints) array(1000, 0)));
      kept = hollow(@cast<object>(@class(Wrapper) Callback(f)));
    })",
                                 {.findRetained = true}, "none", /*instrumented=*/true);
  ASSERT_EQ(run.retained.size(), 1);
  EXPECT_EQ(run.retained[0].bytes, 8016);
  ASSERT_EQ(run.retained[0].steps.size(), 4);
  EXPECT_EQ(run.retained[0].steps[0].field, 5); // `hole`
}

} // namespace
} // namespace funarg::test

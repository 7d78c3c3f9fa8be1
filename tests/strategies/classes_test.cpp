// Objects with classes, under every pass.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using testing::Not;

/// Streams of numbers behind an interface. Each is made empty and then filled in, as a constructor does it.
std::string streams(const std::string& rest) {
  return R"(@format 1;
@selector next: fn() -> int;
record Count(n: int);  @class Counting(next = count_next);
record Scale(inner: object, by: int);  @class Scaling(next = scale_next);
record One();  @class Ones(next = one_next);
fn count_next(self: Count) -> int { self.n += 1; self.n }
fn scale_next(self: Scale) -> int { (@invoke next(self.inner)) * self.by }
fn one_next(self: One) -> int { 1 }
fn count() -> object { @cast<object>(@class(Counting) Count(0)) }
fn ones() -> object { @cast<object>(@class(Ones) One()) }
fn scale(inner: object, by: int) -> object {
  let made = @class(Scaling) Scale(@zero(object), 0);
  made.inner = inner;
  made.by = by;
  @cast<object>(made)
}
fn sum(stream: object) -> int { var total = 0; for i in 0..4 { total += @invoke next(stream); } total }
)" + rest;
}

std::string printing(const std::string& values) { return streams("fn main() { print(" + values + "); }"); }

TEST(Classes, KeepTheirMethodsUnderEveryPass) {
  expectEverywhere(printing("sum(scale(scale(count(), 2), 3)), sum(ones()), sum(scale(ones(), 5))"), "60 4 20\n");
}

TEST(Defunc, CallsTheOnlyMethodWithNoTest) {
  const Lowered lowered(printing("sum(count()), @is_null(ones())"), "flat,defunc");
  EXPECT_EQ(lowered.indirectCalls(), 0);
  EXPECT_EQ(lowered.count<ir::IsInstance>(), 0);
  EXPECT_THAT(lowered, hasRemark("`next` is called directly: only `Counting` can reach this call"));
}

TEST(Defunc, TestsForTheClassesThatReachACall) {
  const Lowered lowered(printing("sum(count()), sum(ones())"), "flat,defunc");
  EXPECT_EQ(lowered.indirectCalls(), 0);
  EXPECT_EQ(lowered.count<ir::IsInstance>(), 1);
  EXPECT_THAT(lowered, hasRemark("a test that tells `Counting` and `Ones` apart"));
}

TEST(Defunc, KeepsApartTwoSetsThatShareAClass) {
  const Lowered lowered(streams(R"(fn main() {
    let a = if arg(0, 0) == 0 { @cast<object>(@class(Ones) One()) } else { count() };
    print(@invoke next(a), @invoke next(@cast<object>(@class(Ones) One())), @is(a, Scaling), @is_null(scale(@zero(object), 1)));
  })"),
                        "flat,defunc");
  EXPECT_THAT(lowered, hasRemark("only `Ones` can reach this call"));
  EXPECT_EQ(lowered.count<ir::IsInstance>(), 1) << "the test for `Scaling` is false whatever happens";
}

TEST(DefuncSome, LeavesACallWithTooManyMethods) {
  const std::string source = printing("sum(count()), sum(ones())");
  EXPECT_THAT(Lowered(source, "flat,defunc-some:max-methods=1"), hasRemark("2 methods are too many"));
  EXPECT_EQ(Lowered(source, "flat,defunc-some:max-methods=1").indirectCalls(), 8);
  EXPECT_EQ(Lowered(source, "flat,defunc-some:max-methods=2").indirectCalls(), 0);
}

TEST(DefuncSome, LeavesATreeOfObjects) {
  const std::string source = printing("sum(scale(scale(count(), 2), 3))");
  EXPECT_THAT(Lowered(source, "flat,defunc-some:tree-calls=1"), hasRemark("a table suits a tree of objects"));
  EXPECT_EQ(Lowered(source, "flat,defunc-some:tree-calls=2").indirectCalls(), 0);
}

TEST(Guard, CallsATrivialMethodDirectly) {
  const Lowered lowered(printing("sum(count()), sum(ones())"), "flat,guard");
  EXPECT_EQ(lowered.indirectCalls(), 4);
  EXPECT_THAT(lowered, hasRemark("`next` is called directly for `Ones`"));
}

TEST(Specialize, GivesEachLinkOfAChainItsOwnClass) {
  const std::string source = printing("sum(scale(scale(count(), 2), 3)), sum(scale(ones(), 5))");
  EXPECT_GT(Lowered(source, "flat,defunc").count<ir::IsInstance>(), 0);
  const Lowered lowered(source, "flat,specialize,defunc");
  EXPECT_EQ(lowered.count<ir::IsInstance>(), 0);
  EXPECT_THAT(lowered, hasRemark("`scale_next` is copied for 3 combinations of classes"));
}

TEST(Specialize, MergesClassesThatComeOutAlike) {
  EXPECT_THAT(Lowered(printing("sum(scale(count(), 2)), sum(scale(count(), 3))"), "flat,specialize"),
              Not(hasRemark("is copied")));
}

TEST(Specialize, EndsOnAChainThatGrowsAtRunTime) {
  expectEverywhere(streams("fn main() { var s = count(); for i in 0..3 { s = scale(s, 2); } print(sum(s)); }"), "80\n");
}

TEST(Specialize, TestsForEveryCopyOfAClass) {
  expectEverywhere(streams(R"(
    @noinline fn factor(s: object) -> int { if @is(s, Scaling) { @cast<Scale>(s).by } else { 0 } }
    fn main() {
      let a = scale(count(), 2);
      let b = scale(ones(), 3);
      print(sum(a), sum(b), factor(a), factor(b), factor(ones()), a == b);
    })"),
                   "20 12 2 3 0 false\n");
}

TEST(Simplify, RemovesAChainOfObjects) {
  const Lowered lowered(printing("sum(scale(scale(scale(scale(count(), 2), 3), 4), 5))"), "best");
  EXPECT_EQ(lowered.indirectCalls(), 0);
  EXPECT_EQ(lowered.count<ir::New>(), 0);
}

TEST(Simplify, CallsTheMethodOfAKnownClass) {
  const Lowered lowered(printing("sum(count()), @is(ones(), Ones), @is(ones(), Counting)"), "flat,simplify");
  EXPECT_EQ(lowered.count<ir::Invoke>() + lowered.count<ir::IsInstance>() + lowered.count<ir::New>(), 0);
}

TEST(Simplify, KeepsAStoreAfterTheObjectIsSeen) {
  expectEverywhere(streams(R"(
    @noinline fn peek(c: Count) -> int { c.n }
    fn main() { let c = @class(Counting) Count(1); let before = peek(c); c.n = 5; print(before, peek(c)); })"),
                   "1 5\n");
}

TEST(StackData, SeesThroughCastsAndVirtualCalls) {
  const auto onHeap = [](const std::string& use) {
    const std::string made = "let s = @cast<object>(@class(Counting) Count(0));";
    return Lowered(streams("@global kept: object; fn main() { " + made + use + " print(sum(s)); }"), "flat,stack-data")
        .allObjects();
  };
  EXPECT_EQ(onHeap(""), 0);
  EXPECT_EQ(onHeap("kept = s;"), 1);
  EXPECT_EQ(onHeap("@new_weak(s);"), 1);
}

constexpr const char* shapes = R"(@format 1;
@selector area: fn(fn(int) -> int) -> int;
record Shape(paint: fn() -> int);
record Square(paint: fn() -> int, side: int): Shape;
record Frame(paint: fn() -> int, inner: Shape): Shape;
record Odd(paint: fn() -> int, rule: fn(int) -> int): Shape;
@class Squares(area = square_area);
@class Frames(area = frame_area);
@class Odds(area = odd_area);
fn square_area(self: Square, f: fn(int) -> int) -> int { f(self.side * self.side) + self.paint() }
fn frame_area(self: Frame, f: fn(int) -> int) -> int { @invoke area(self.inner, (x: int) => f(x) + 1) }
fn odd_area(self: object, f: fn(int) -> int) -> int { @cast<Odd>(self).rule(f(0)) }
@noinline fn repaint(shape: Shape, n: int) { shape.paint = () => n; }
fn main() {
  let square = @class(Squares) Square(() => 0, 3);
  repaint(@cast<Shape>(square), 100);
  let frame = @class(Frames) Frame(() => 1, @cast<Shape>(square));
  let odd = @cast<Shape>(@class(Odds) Odd(() => 2, (x: int) => x - 7));
  print(square.paint(), @invoke area(frame, (x: int) => x * 2), @invoke area(odd, (x: int) => x), odd.paint());
})";

TEST(Classes, ShareTheFieldsOfTheirBase) { expectEverywhere(shapes, "100 119 -7 2\n"); }

TEST(Specialize, SplitsAChainWithinOneHierarchy) {
  EXPECT_EQ(Lowered(shapes, "flat,specialize,defunc").count<ir::IsInstance>(), 0);
}

TEST(Classes, BelongToArraysAndTextsToo) {
  expectEverywhere(R"(@format 1;
    @selector size: fn() -> int;
    @class Actions(size = actions_size);
    @text @class String(size = text_size);
    fn actions_size(self: [fn() -> int]) -> int { self[0]() + len(self) }
    fn text_size(self: text) -> int { len(self) }
    @noinline fn same(o: object) -> object { o }
    fn main() {
      let n = arg(0, 4);
      let o = same(@cast<object>(@class(Actions) [() => n, () => 1]));
      @cast<[fn() -> int]>(o)[0] = () => n * 10;
      print(@invoke size(o), @invoke size(same(@cast<object>(u"abc"))), @invoke size(@cast<object>(u"ab")));
    })",
                   "42 3 2\n");
}

TEST(Cache, KeepsNoClosureInARecordThatIsExtended) {
  const char* source = R"(@format 1;
    record Base(a: int);
    record Derived(a: int, b: int): Base;
    fn of_base(@receiver self: Base) -> fn() -> int { () => self.a }
    fn of_derived(@receiver self: Derived) -> fn() -> int { () => self.b }
    fn main() {
      let d = Derived(1, 2);
      print(of_base(@cast<Base>(d))() + of_base(@cast<Base>(d))(), of_derived(d)() + of_derived(d)(), d.b);
    })";
  expectEverywhere(source, "2 4 2\n");
  EXPECT_EQ(Lowered(source, "flat,cache").objects(), 3);
}

TEST(FunctionValues, HaveTheSameTagsAndReceiversUnderEveryConversion) {
  expectEverywhere(R"(@format 1;
    record Account(n: int);  @class Accounts();
    fn balance(@receiver self: Account) -> int { self.n }
    fn zero() -> int { 0 }
    fn of_receiver(@receiver self: Account) -> fn() -> int { @tag(5) @identity(self) () => self.n }
    fn of_local(n: int) -> fn() -> int { let id = @fresh_id(); @tag(6) @identity(id) () => n }
    fn main() {
      let a = @class(Accounts) Account(1);
      let fs = [@tag(1) @method balance a, @tag(2) @method balance a, @tag(3) zero, @tag(4) zero, of_receiver(a), of_local(1)];
      for i in 0..6 { print(@function_tag(fs[i]), @function_receiver(fs[i]) == @cast<object>(a)); }
      print(@same_function(fs[0], fs[1]), @same_function(fs[2], fs[3]), @same_function(fs[0], @tag(1) @method balance a));
    })",
                   "1 true\n2 true\n3 false\n4 false\n5 true\n6 false\nfalse false true\n");
}

TEST(WeakReferences, KeepAFunctionAndAVariantAsObjects) {
  expectEverywhere(R"(@format 1;
    type Option = None | Some(int);
    fn main() {
      let n = arg(0, 4);
      let f = () => n;
      let some = Some(n);
      let g = @read_weak<fn() -> int>(@new_weak(f));
      let other = @read_weak<Option>(@new_weak(some));
      print(@is_null(g), g(), match other { Some(x) => x, None => 0 }, opaque(f)(), match opaque(some) { Some(x) => x, None => 0 });
    })",
                   "false 4 4 4 4\n");
}

} // namespace
} // namespace funarg::test

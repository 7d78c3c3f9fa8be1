// Objects with classes, weak handles, and what a function value can be asked.
#include "ir/editing.h"
#include "ir/identity.h"
#include "ir/verifier.h"
#include "tests/ir/building.h"
#include "tests/ir/lowered.h"

#include <gmock/gmock.h>

namespace funarg::test {
namespace {

using namespace ir;
using testing::HasSubstr;

/// One line, so that a test's own code starts on the first.
const std::string shapes = "record Shape(id: int); record Square(id: int, side: int): Shape; "
                           "@selector area: fn(int) -> int; @selector unused: fn(); "
                           "fn none(s: Shape, scale: int) -> int { -s.id } "
                           "fn square(s: Square, scale: int) -> int { s.side * s.side * scale } "
                           "fn length(t: text, scale: int) -> int { len(t) * scale } "
                           "fn nothing(o: object) {} "
                           "@class Dot(area = none); @class Box(area = square, unused = nothing); @class Bare(); "
                           "@text @class String(area = length); ";

TEST(Classes, InvokeGoesByTheClassAndCountsAsIndirect) {
  const std::string program = shapes + R"(fn main() {
    let box = @class(Box) Square(1, 3);
    print(@invoke area(@cast<Shape>(box), 2), @invoke area(@cast<object>(@class(Dot) Square(4, 3)), 2),
          @invoke area(u"abc", 2), @invoke area(@cast<object>(@new_text(2, u'a')), 2));
  })";
  EXPECT_EQ(runLowered(program), "18 -4 6 4\n");
  EXPECT_EQ(interpret(compileLowered(program)).profile.indirectCallCount(), 4U);
}

TEST(Classes, ACastGivesTheSameObject) {
  EXPECT_EQ(runLowered(shapes + R"(fn main() {
    let box = @class(Box) Square(1, 3);
    let shape = @cast<Shape>(@cast<object>(box));
    shape.id = 9;
    print(box.id, @cast<Square>(shape) == box, @identity_hash(@cast<object>(box)) == @identity_hash(box));
    print(@is(shape, Dot, Box), @is(shape, Dot), @is(@zero(object), Dot), @is(Shape(1), Dot), @is(u"", String));
    print(@is_null(@cast<Square>(@zero(object))), @cast<[int]>(@cast<object>(@class(Bare) [5]))[0]);
  })"),
            "9 true true\ntrue false false false true\ntrue 5\n");
}

TEST(Classes, MisuseFailsWhereItHappens) {
  const auto failureOf = [](const std::string& code) { return runLowered(shapes + "fn main() {\n" + code + "; }"); };
  EXPECT_EQ(failureOf("@cast<Square>(Shape(1))"), "2: an object of type Shape is cast to Square");
  EXPECT_EQ(failureOf("@cast<[bool]>(@cast<object>(@class(Bare) [1]))"),
            "2: an object of type [int] is cast to [bool]");
  EXPECT_THAT(failureOf("@cast<object>(Shape(1))"), HasSubstr("2: an object of type Shape has no class"));
  EXPECT_EQ(failureOf("@invoke area(@class(Box) Shape(1), 1)"), "2: an object of type Shape is cast to Square");
  EXPECT_EQ(failureOf("@invoke area(@class(Bare) Shape(1), 1)"), "2: this object has no method `area`");
  EXPECT_EQ(failureOf("@invoke area(@zero(object), 1)"), "2: null reference");
}

TEST(Classes, AnInvokeInTailPositionTakesNoStack) {
  EXPECT_EQ(runLowered(R"(record R(); @selector spin: fn(int) -> int; @class C(spin = spin);
    fn spin(r: R, n: int) -> int { if n == 0 { 7 } else { @invoke spin(r, n - 1) } }
    fn main() { print(spin(@static @class(C) R(), 10_000)); })",
                       {.maxStackBytes = 1024}),
            "7\n");
}

TEST(Classes, AMethodIsKeptOnlyIfItsClassIsMadeAndItsSelectorInvoked) {
  Module module = compileLowered(shapes + R"(fn main() {
    let box = @class(Box) Square(1, 3);
    print(@invoke area(box, 1), @is(box, Dot));
  })");
  removeUnreachableFunctions(module);
  std::vector<std::string> kept;
  for (const Function& function : module.functions) kept.push_back(function.name);
  EXPECT_THAT(kept, testing::UnorderedElementsAre("main", "square", "length"));
  throwIfFailed(verify(module));
  EXPECT_EQ(interpret(module).output, "9 false\n");
}

TEST(Classes, TheVerifierRefusesWhatNoDumpCanSay) {
  const Module valid =
      compileLowered(shapes + "fn main() { @invoke area(@class(Box) Square(1, 3), 1); @is(u\"\", Dot, Box); }");
  const auto verdictAfter = [&](llvm::function_ref<void(Module&)> damage) {
    Module module = valid;
    damage(module);
    return llvm::toString(verify(module));
  };
  constexpr uint32_t wild = 1 << 30;
  EXPECT_THAT(verdictAfter([](Module& m) { first<New>(m).ofClass = {wild}; }),
              HasSubstr("class is used that does not"));
  EXPECT_THAT(verdictAfter([](Module& m) { m.textClass = {wild}; }), HasSubstr("class is used that does not"));
  EXPECT_THAT(verdictAfter([](Module& m) { first<Invoke>(m).selector = {wild}; }), HasSubstr("selector is used that"));
  EXPECT_THAT(verdictAfter([](Module& m) { first<Invoke>(m).args.clear(); }), HasSubstr("needs an object"));
  EXPECT_THAT(verdictAfter([](Module& m) { std::ranges::reverse(first<IsInstance>(m).classes); }), HasSubstr("sorted"));
  EXPECT_THAT(verdictAfter([](Module& m) { m.selectors[{0}].signature = m.types.function({}, intType); }),
              HasSubstr("do not fit the type fn() -> int"));
  EXPECT_THAT(verdictAfter([](Module& m) { m.types.record(m.typeOf(firstStmt<New>(m).result)).base = {wild}; }),
              HasSubstr("type is used that does not"));
}

TEST(WeakHandles, AreClearedOnceACollectionFindsTheObjectDead) {
  EXPECT_EQ(runLowered(R"(record R(n: int);
    fn dropped() -> int { @new_weak(R(1)) }
    fn main() {
      let kept = R(2);
      let (a, b, c) = (dropped(), @new_weak(kept), @new_weak(u"literal"));
      live_bytes();
      print(@is_null(@read_weak<R>(a)), @read_weak<R>(b) == kept, len(@read_weak<text>(c)));
      @read_weak<text>(b);
    })"),
            "true true 7\n8: a weak handle is read as another type than it was made with");
  EXPECT_EQ(runLowered("fn main() { @read_weak<text>(1); }"), "1: 1 is no weak handle");
}

TEST(FunctionValues, KeepTheirTags) {
  EXPECT_EQ(runLowered(R"(fn f() {}
    fn main() {
      @tag(-3) fn local() {}
      print(@function_tag(local), @function_tag(@tag(4) () => ()), @function_tag(@tag(5) f), @function_tag(f));
      print(@same_function(@tag(5) f, @tag(5) f), @same_function(@tag(5) f, f));
    })"),
            "-3 4 5 0\ntrue false\n");
}

TEST(FunctionValues, GiveTheReceiverThatIsTheirTarget) {
  Module module = compileLowered(R"(record R(n: int); @class C();
    fn R.get(self) -> int { self.n }
    fn R.onlySelf(self) -> fn() -> int { () => self.n }
    fn R.more(self, k: int) -> fn() -> int { () => self.n + k }
    fn twice(n: int) -> int { 2 * n }
    fn main() {
      let r = @class(C) R(1);
      let has = (f: fn() -> int) => @function_receiver(f) == @cast<object>(r);
      print(has(r.get), has(r.onlySelf()), has(r.more(1)), has(() => 0), @is_null(@function_receiver(@method twice 1)));
    })");
  assignIdentities(module);
  EXPECT_EQ(interpret(module).output, "true true false false true\n");
}

} // namespace
} // namespace funarg::test

// `Try`, `Throw` and `Search`.
#include "tests/jit/native.h"

namespace funarg::test {
namespace {

using testing::HasSubstr;

const std::string errors = R"(
  record Box(value: int);
  record Error(code: int);
  @class Fault();
  fn error(code: int) -> object { @cast<object>(@class(Fault) Error(code)) }
  fn code(e: object) -> int { @cast<Error>(e).code }
  fn raise(n: int) -> int { let e = error(n); if !@search(e) { fail("unhandled"); } @throw(e) }
)";

TEST(Exceptions, LeaveDirectIndirectAndVirtualCalls) {
  EXPECT_EQ(expectLoweredAsInterpreted(errors + R"(
    @closure record Loud();
    @closure record Quiet();
    @selector get: fn(int) -> (Box, float);
    @class Thrower(get = throws);
    @class Giver(get = gives);
    fn loud(closure: Loud, n: int) -> int { raise(n) }
    fn quiet(closure: Quiet, n: int) -> int { n }
    fn throws(box: Box, n: int) -> (Box, float) { (Box(raise(n)), 0.0) }
    fn gives(box: Box, n: int) -> (Box, float) { (Box(n), 0.5) }
    fn main() {
      let functions = [@bind loud Loud(), @bind quiet Quiet()];
      let objects = [@class(Thrower) Box(0), @class(Giver) Box(0)];
      print(functions[1](9), gives(Box(0), 9).1);
      for i in 0..2 {
        print(@try { functions[i](1) } @filter(e) { true } @catch(e) { -code(e) });
        print(@try { (@invoke get(objects[i], 2)).0.value } @filter(e) { true } @catch(e) { -code(e) });
      }
    })"),
            "9 0.5\n-1\n-2\n1\n2\n");
}

TEST(Exceptions, RunFiltersBeforeAnyHandler) {
  EXPECT_EQ(expectLoweredAsInterpreted(errors + R"(
    @noinline fn inner() -> int {
      @try { @try { raise(1) } @catch(e) { print("finally"); @throw(e) } }
      @filter(e) { print("inner filter"); false }
      @catch(e) { print("inner handler"); @throw(e) }
    }
    fn main() { print(@try { inner() } @filter(e) { print("outer filter"); true } @catch(e) { code(e) }); })"),
            "inner filter\nouter filter\nfinally\ninner handler\n1\n");
}

TEST(Exceptions, FiltersReadAndAssignWhatIsAroundThemWhileObjectsMove) {
  EXPECT_EQ(expectLoweredAsInterpreted(errors + R"(
    @noinline fn work(total: &Box, scale: float32) {
      for i in 0..20 {
        let fixed = Box(i);
        var seen = Box(0);
        var p = total;
        @try { seen = Box(1); opaque(Box(0)); raise(i); }
        @filter(e) { seen = Box(seen.value + fixed.value + code(e)); *p = Box((*p).value + int(scale)); true }
        @catch(e) { *total = Box((*total).value + seen.value); };
      }
    }
    fn main() { var total = Box(0); work(&total, 2.0f32); print(total.value); })"),
            "440\n");
}

TEST(Exceptions, KeepWhatAFilterNeedsThoughTheBodyNeverEnds) {
  EXPECT_THAT(expectLoweredAsInterpreted(errors + R"(
    fn main() {
      let box = opaque(Box(7));
      @try { for i in 0..50 { opaque(Box(i)); } @search(error(0)); fail("end"); }
      @filter(e) { print(box.value); false }
      @catch(e) {};
    })"),
              testing::StartsWith("7\n"));
}

TEST(Exceptions, UnlinkTheFilterOnEveryWayOut) {
  EXPECT_EQ(expectLoweredAsInterpreted(errors + R"(
    @noinline fn leave(way: int) -> int {
      for i in 0..1 {
        @try { if way == 0 { return 0; } if way == 1 { break; } if way == 2 { continue; } if way == 3 { raise(0); } }
        @filter(e) { true }
        @catch(e) { print(@search(e)); };
      }
      print(@search(error(0)));
      1
    }
    fn main() { for way in 0..5 { @try { leave(way); print(@search(error(0))); } @filter(e) { false } @catch(e) {}; } })"),
            repeat(10, "false\n"));
}

TEST(Exceptions, AFilterSeesOnlyItsOwnTrys) {
  EXPECT_EQ(expectLoweredAsInterpreted(errors + R"(
    fn main() {
      var count = 0;
      print(@try {
        @try { raise(1) }
        @filter(e) {
          print(@search(e));
          @try { raise(2) == 0 } @filter(other) { count += code(other) + code(e); true } @catch(other) { false }
        }
        @catch(e) { @throw(e) }
      } @filter(e) { count += 10; true } @catch(e) { code(e) });
      print(count);
    })"),
            "false\n1\n13\n");
}

TEST(Exceptions, AreALocatedErrorWithNoFilterUnderWay) {
  const std::string thrower = errors + "@noinline fn throws() -> int { @throw(error(1)) }";
  for (const char* body : {"throws();", "@try { throws(); } @catch(e) { print(1); };",
                           "@try { throws(); } @filter(e) { true } @catch(e) { throws(); };",
                           "@try { raise(1); } @filter(e) { throws() == 0 } @catch(e) {};"})
    EXPECT_THAT(expectLoweredAsInterpreted(thrower + "fn main() {" + body + "}"), HasSubstr("nothing can catch"));
}

TEST(Exceptions, MayBeNull) {
  EXPECT_EQ(expectLoweredAsInterpreted(R"(
    @noinline fn throws() -> int { @throw(@zero(object)) }
    fn main() { print(@try { throws() == 0 } @filter(e) { true } @catch(e) { @is_null(e) }); })"),
            "true\n");
}

TEST(Exceptions, LeaveTailCallsTheirBoundedStack) {
  // `quiet` cannot throw, but shares its signature with a function that can.
  const std::string source = lowered + errors + R"(
    @closure record Loud();
    @closure record Quiet();
    @noinline fn loud(closure: Loud, n: int) -> int { if n == 0 { raise(5) } else { opaque(@bind loud closure)(n - 1) } }
    @noinline fn quiet(closure: Quiet, n: int) -> int { if n == 0 { 7 } else { helper(closure, n - 1) } }
    @noinline fn helper(closure: Quiet, n: int) -> int { quiet(closure, n) }
    fn main() {
      let functions = [@bind loud Loud(), @bind quiet Quiet()];
      for i in 0..2 { print(@try { functions[i](1000000) } @filter(e) { true } @catch(e) { code(e) }); }
    })";
  EXPECT_EQ(runAlone(source, {.invocation = {.maxStackBytes = 64 * kilobyte}}, "none").output, "5\n7\n");
}

TEST(Exceptions, CostNothingWhereNoTryReachesOrNothingThrows) {
  const std::string source = errors + R"(
    @noinline fn outside(n: int) -> int { if n < 0 { raise(n) } else { n } }
    @noinline fn safe(n: int) -> int { n + 1 }
    @noinline fn inside(n: int) -> int { if n < 0 { raise(n) } else { n } }
    fn main() { print(outside(1), @try { safe(1) + inside(1) } @filter(e) { true } @catch(e) { 0 }); })";
  EXPECT_THAT(optimizedCodeOf(source, "outside"), HasSubstr("i64 @outside("));
  EXPECT_THAT(optimizedCodeOf(source, "safe"), HasSubstr("i64 @safe("));
  EXPECT_THAT(optimizedCodeOf(source, "inside"), HasSubstr("{ i64, i1 } @inside("));
}

TEST(Exceptions, CrossThePartsOfALongFunction) {
  const std::string steps = repeat(520, "sum += check(n, #);");
  EXPECT_EQ(expectLoweredAsInterpreted(errors + R"(
    @noinline fn check(n: int, step: int) -> int { if n == step { raise(n) } else { 1 } }
    fn long(n: int) -> int { var sum = 0; let box = @stack Box(n);
      @try {)" + steps + "} @filter(e) { sum += box.value; true } @catch(e) { sum += 10000; };" +
                                       steps + steps + R"(
      sum
    }
    fn main() { for i in 0..3 { print(@try { long(i * 400) } @filter(e) { true } @catch(e) { -code(e) }); } })"),
            "0\n-400\n1560\n");
}

} // namespace
} // namespace funarg::test

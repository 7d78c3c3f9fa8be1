// Addresses, under every pass.
#include "strategies/memory/stack.h"
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using testing::HasSubstr;

std::string withAddresses(const std::string& rest) {
  return R"(@format 1;
@value record Pair(a: int, f: fn() -> int);
record Box(n: int, pair: Pair);
@global kept: fn() -> int;
@noinline fn bump(p: &int) { *p += 1; }
@noinline fn set(p: &fn() -> int, f: fn() -> int) { *p = f; }
@noinline fn keep(p: &fn() -> int) { kept = *p; }
@noinline fn call(p: &fn() -> int) -> int { (*p)() }
fn same(p: &int) -> &int { p }
)" + rest;
}

std::string mainWithAddresses(const std::string& body) {
  return withAddresses("fn main() { let n = arg(0, 5); " + body + " }");
}

TEST(Addresses, OfCapturedVariablesAreShared) {
  expectEverywhere(mainWithAddresses(R"(var x = n; let get = opaque(() => x); bump(&x); print(get());
                             var y = n; fn up() { bump(&y); } up(); up(); print(y);
                             var z = n; let p = &z; opaque(() => { z = 0; })(); print(*p);)"),
                   "6\n7\n0\n");
}

TEST(Addresses, CarryFunctions) {
  expectEverywhere(mainWithAddresses(R"(var f = () => 1; set(&f, () => n);
                             var pair = Pair(0, () => 2); set(&pair.f, () => n + 1);
                             let box = Box(0, pair); set(&box.pair.f, () => n + 2);
                             let all = [() => 3]; set(&all[0], () => n + 3);
                             set(&kept, () => n + 4);
                             print(f(), pair.f(), box.pair.f(), all[0](), kept());)"),
                   "5 6 7 8 9\n");
}

TEST(Addresses, MakeAFieldCountAsAssigned) {
  expectEverywhere(mainWithAddresses(R"(let box = Box(n, @zero(Pair)); let p = opaque(box);
                             for i in 0..2 { let seen = box.n; print(opaque(() => seen)()); bump(&p.n); })"),
                   "5\n6\n");
}

TEST(Simplify, TurnsKnownAddressesIntoPlainAccesses) {
  const Lowered lowered(withAddresses(R"(
    fn step(self: &Pair, by: int) { let a = &(*self).a; *a += by; }
    fn main() {
      var pair = Pair(1, () => 0);
      let box = Box(2, pair);
      for i in 0..3 { step(&pair, i); step(&box.pair, 10); *same(&box.n) += 1; }
      print(pair.a, box.pair.a, box.n);
    })"),
                        "best");
  EXPECT_EQ(lowered.run.output, "4 31 5\n");
  EXPECT_EQ(lowered.count<ir::Load>() + lowered.count<ir::Store>() + lowered.count<ir::VariableAddress>(), 0);
  EXPECT_EQ(lowered.allObjects(), 0);
}

TEST(Simplify, MakesNoTailCallWithAnAddressInTheFrame) {
  expectEverywhere(withAddresses(R"(
    @noinline fn read(p: &int) -> int { *p }
    fn pass_on(p: &int) -> int { read(p) }
    @noinline fn run(n: int) -> int { var x = n; pass_on(&x) }
    fn main() { print(run(3)); })"),
                   "3\n");
}

TEST(Uncurry, MovesNoReadPastACallThatHasTheAddress) {
  expectEverywhere(withAddresses(R"(
    fn wrap(p: &int, f: fn(int) -> int, depth: int) -> fn(int) -> int {
      bump(p);
      if depth == 0 { (x: int) => f(x) } else { wrap(p, (x: int) => f(x) + 1, depth - 1) }
    }
    fn main() { var calls = 0; let g = wrap(&calls, (x: int) => x, 2); print(g(calls)); })"),
                   "5\n");
}

uint64_t objectsLeft(const std::string& body) {
  return Lowered(mainWithAddresses(body), "flat,stack-data").allObjects();
}

TEST(Stack, TakesWhatIsOnlyUsedThroughAnAddress) {
  EXPECT_EQ(objectsLeft("let box = Box(0, @zero(Pair)); bump(&box.n); print(box.n);"), 0);
  EXPECT_EQ(objectsLeft("var f = () => n; print(call(&f));"), 0);
}

TEST(Stack, LeavesWhatEscapesThroughAnAddress) {
  EXPECT_EQ(objectsLeft("var f = () => n; keep(&f);"), 1);
  EXPECT_EQ(objectsLeft("var pair = Pair(0, () => n); keep(&pair.f);"), 1);
  EXPECT_EQ(objectsLeft("let box = Box(0, Pair(0, () => n)); keep(&box.pair.f);"), 1);
  EXPECT_EQ(objectsLeft("let all = [() => n]; keep(&all[0]);"), 1);
  EXPECT_EQ(objectsLeft("set(&kept, () => n);"), 1);
}

TEST(Stack, LeavesAnObjectWhoseFieldsAddressIsReturned) {
  const std::string source =
      withAddresses("fn make() -> &int { &Box(7, @zero(Pair)).n } fn main() { print(*make()); }");
  EXPECT_EQ(Lowered(source, "flat,stack-data").allObjects(), 1);
}

std::string faultIn(const std::string& function) {
  return llvm::toString(
      strategies::checkStackPlacements(compile(withAddresses(function + " fn main() { opaque(f); }"))));
}

TEST(StackCheck, RefusesAnAddressThatOutlivesItsVariable) {
  EXPECT_THAT(faultIn("fn f() -> &int { var x = 1; &x }"), HasSubstr("after its variable is gone"));
  EXPECT_THAT(faultIn("fn f() -> &int { var x = 1; same(&x) }"), HasSubstr("after its variable is gone"));
  EXPECT_THAT(faultIn("fn f(q: &int) -> int { var p = q; for i in 0..2 { var x = i; p = &x; } *p }"),
              HasSubstr("outlives its scope"));
  EXPECT_THAT(faultIn("fn f() -> &int { var x = 1; let g = (p: &int) => p; g(&x) }"), HasSubstr("is gone"));
}

TEST(StackCheck, AcceptsAnAddressThatDoesNot) {
  EXPECT_EQ(faultIn("fn f() -> int { var x = 1; let p = if x > 0 { &x } else { same(&x) }; *p }"), "");
  EXPECT_EQ(faultIn("fn f() -> int { var x = 1; let g = (p: &int) => *p; g(&x) }"), "");
  EXPECT_EQ(faultIn("fn inner(p: &Box) -> &int { &(*p).n } fn f(box: Box) -> &int { var x = box; inner(&x) }"), "");
}

} // namespace
} // namespace funarg::test

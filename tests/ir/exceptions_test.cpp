// `Try`, `Search` and `Throw`.
#include "ir/verifier.h"
#include "tests/ir/building.h"
#include "tests/ir/lowered.h"

#include <gmock/gmock.h>

namespace funarg::test {
namespace {

using namespace ir;

const std::string raising =
    R"(fn raise() { let e = @cast<object>(u"e"); if @search(e) { @throw(e); } print("refused"); } )";

TEST(Exceptions, EveryFilterRunsBeforeAnyHandler) {
  EXPECT_EQ(runLowered(raising + R"(fn inner() {
      var seen = 0;
      @try { @try { raise(); print("skipped"); } @catch(e) { print("finally"); @throw(e); } }
      @filter(_) { seen += 1; print("inner filter"); false }
      @catch(e) { print("inner handler", seen); @throw(e); }
    }
    fn main() {
      @try { @try { inner(); } @filter(_) { print("outer filter"); true } @catch(e) { print(len(@cast<text>(e))); } }
      @filter(_) { print("not asked"); true } @catch(_) {}
    })"),
            "inner filter\nouter filter\nfinally\ninner handler 1\n1\n");
}

TEST(Exceptions, AFilterSeesTheFrameAsItIsAtTheSearch) {
  EXPECT_EQ(runLowered(raising + R"(fn main() {
      var n = 1; let p = &n;
      print(@try { n = 2; raise(); n } @filter(_) { *p *= 10; let f = () => n; f() > 99 } @catch(_) { 0 });
    })"),
            "refused\n20\n");
}

TEST(Exceptions, ATryEndsHoweverItsBodyIsLeft) {
  EXPECT_EQ(runLowered(raising + R"(fn returns() { @try { return; } @filter(_) { true } @catch(_) {} }
    fn main() {
      returns();
      for i in 0..2 { raise(); @try { if i == 0 { continue; } break; } @filter(_) { true } @catch(_) {} }
      @try { raise(); } @filter(_) { true } @catch(_) { raise(); }
    })"),
            "refused\nrefused\nrefused\n");
}

TEST(Exceptions, WithinAFilterOnlyItsOwnTrysAreSeen) {
  EXPECT_EQ(runLowered(raising + R"(fn main() {
      @try { raise(); }
      @filter(_) { raise(); @try { raise(); false } @filter(_) { true } @catch(_) { print("own"); true } }
      @catch(_) { print("outer"); }
    })"),
            "refused\nown\nouter\n");
}

TEST(Exceptions, AThrowThatNothingCanCatchFails) {
  const std::string message = "2: an exception is thrown that nothing can catch";
  EXPECT_EQ(runLowered("fn main()\n { @throw(@zero); }"), message);
  EXPECT_EQ(runLowered("fn main() { @try\n { @throw(@zero); } @catch(_) { print(1); } }"), message);
  EXPECT_EQ(runLowered("fn main() { @try { @search(@zero); } @filter(e)\n { @throw(e); } @catch(_) {} }"), message);
}

TEST(Exceptions, AFailureIsNotCaught) {
  EXPECT_EQ(runLowered("fn main() { @try { 1 / arg(0, 0); } @filter(_) { true } @catch(_) {} }"),
            "1: division by zero");
}

TEST(Exceptions, UnwindDeepRecursion) {
  EXPECT_EQ(runLowered(raising + R"(@global count: int;
    fn dive(n: int) { @try { if n == 0 { raise(); } else { dive(n - 1); } } @filter(_) { false } @catch(e) { count += 1; @throw(e); } }
    fn main() { @try { dive(20_000); } @filter(_) { true } @catch(_) { print(count); } })"),
            "20001\n");
}

TEST(Exceptions, UnwindingEndsStackObjects) {
  EXPECT_EQ(runLowered(R"(record R(); @class C();
    fn main() { @try { @throw(@cast<object>(@stack @class(C) R())); } @filter(_) { true } @catch(_) {} })"),
            "2: a stack object is used after its block ended");
}

TEST(Exceptions, OnlyAHandlerOrALambdaHasTailCalls) {
  Module module = compileLowered(R"(fn g(n: int) -> bool { n > 0 }
    fn f() -> bool {
      #out: {
        @try { if g(0) { return g(1); } if g(0) { break #out g(2); } let h = () => g(3); g(4) }
        @filter(_) { g(5) } @catch(_) { g(6) }
      }
    }
    fn main() { f(); })");
  std::vector<int64_t> marked;
  walk(functionNamed(module, "f").body, [&](Stmt& stmt) {
    auto* call = stmt.as<Call>();
    if (!call) return;
    const int64_t number = call->args[0].constant()->bits;
    if (call->isTail) marked.push_back(number);
    call->isTail |= number == 1;
  });
  EXPECT_THAT(marked, testing::ElementsAre(3, 6));
  EXPECT_THAT(llvm::toString(verify(module)), testing::HasSubstr("cannot be a tail call"));
}

} // namespace
} // namespace funarg::test

// The `stack` and `stack-data` passes, and the check of placements that come from a file.
#include "ir/traverse.h"
#include "strategies/memory/stack.h"
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using testing::HasSubstr;

std::string program(const std::string& body) {
  return "record Box(f: fn() -> int); var kept = () => 0; fn call(f) { f() } fn same(f) { f } fn keep(f) { kept = f; "
         "}\n"
         "fn main() { print(run(5), kept()); }\n"
         "fn run(n) { " +
         body + " }";
}

/// The closures and cells on the heap, apart from the first value of `kept`.
uint64_t onHeap(const std::string& body) { return Lowered(program(body), "flat,stack").objects() - 1; }

TEST(Stack, TakesAClosureAndItsCellThatArePassedDown) {
  EXPECT_EQ(onHeap("var sum = n; call(() => { sum += 1; sum })"), 0);
}
TEST(Stack, FollowsAClosureThroughAFunctionThatReturnsIt) { EXPECT_EQ(onHeap("same(() => n)()"), 0); }
TEST(Stack, TakesAClosureThatLeavesItsBranch) { EXPECT_EQ(onHeap("call(if n > 0 { () => n } else { () => -n })"), 0); }
TEST(Stack, TakesAClosureOfOneTurnOfALoop) { EXPECT_EQ(onHeap("for i in 0..n { call(() => i); } 0"), 0); }

TEST(Stack, TakesMutuallyRecursiveClosures) {
  EXPECT_EQ(onHeap("fn a(k) { if k == 0 { n } else { b(k - 1) } } fn b(k) { a(k) } a(3)"), 0);
}

TEST(Stack, LeavesAClosureThatACalleeStores) {
  const Lowered lowered(program("var sum = n; keep(() => { sum += 1; sum }); 0"), "flat,stack");
  EXPECT_EQ(lowered.objects(), 3);
  EXPECT_THAT(lowered, hasRemark("3: closure on the heap: escapes through the store on line 1"));
}

TEST(Stack, LeavesAClosureThatEscapesAfterBeingReturned) { EXPECT_EQ(onHeap("keep(same(() => n)); 0"), 1); }
TEST(Stack, LeavesAClosureInARecord) { EXPECT_EQ(onHeap("let f = Box(() => n).f; f()"), 1); }

TEST(Stack, LeavesACaptureThatItsClosureLetsOut) {
  EXPECT_EQ(onHeap("let inner = () => n; call(() => { keep(inner); 0 })"), 1);
}

TEST(Stack, LeavesClosuresThatOutliveTheirTurnOfALoop) {
  EXPECT_EQ(onHeap("var last = () => 0; for i in 0..n { last = () => i; } last()"), 5);
}

TEST(Stack, LeavesAClosureThatGoesRoundACycleOfTailCalls) {
  const Lowered lowered(program("if n == 0 { 0 } else { call(() => run(n - 1)) }"), "flat,stack");
  EXPECT_EQ(lowered.objects() - 1, 5);
  EXPECT_THAT(lowered, hasRemark("cycle of tail calls"));
}

TEST(StackData, TakesTheProgramsOwnObjectsToo) {
  const Lowered lowered(program("let all = [Box(() => n)]; let f = all[0].f; f()"), "flat,stack-data");
  EXPECT_EQ(lowered.run.profile.allAllocations().objects, 1);
}

std::string checkWithEverythingOnStack(const std::string& body) {
  ir::Module module = lower(compile(program(body)), "flat");
  for (ir::Function& function : module.functions)
    ir::walk(function.body, [&](ir::Stmt& stmt) {
      if (stmt.as<ir::New>() && stmt.where.line == 3) stmt.as<ir::New>()->placement = ir::Placement::Stack;
    });
  return llvm::toString(strategies::checkStackPlacements(module));
}

TEST(StackCheck, AcceptsOnlyWhatIsSafe) {
  EXPECT_EQ(checkWithEverythingOnStack("call(() => n) + 1"), "");
  EXPECT_THAT(checkWithEverythingOnStack("keep(() => n); 0"), HasSubstr("escapes through the store"));
  EXPECT_THAT(checkWithEverythingOnStack("call(() => n)"), HasSubstr("tail call"));
}

} // namespace
} // namespace funarg::test

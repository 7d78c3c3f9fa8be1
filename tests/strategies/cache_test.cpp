// The `cache` pass.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using ir::ObjectKind;

/// How many closures two calls of a method with this body make, each on a receiver of its own.
uint64_t closuresOf(const std::string& body, llvm::StringRef passes = "flat,cache") {
  const std::string source = R"(record Box(size: int);
    fn keep(g) { print(g()); }
    fn Box.get(self) { self.size }
    fn main() { Box(1).f(5, Box(3)); Box(2).f(6, Box(4)); }
    fn Box.f(self, a: int, other: Box) { )";
  return Lowered(source + body + " }", passes).objects(ObjectKind::Closure);
}

TEST(Cache, AClosureWithNoCapturesIsStatic) { EXPECT_EQ(closuresOf("keep(() => 1);"), 0); }

TEST(Cache, AClosureOfTheReceiverIsMadeOncePerReceiver) {
  EXPECT_EQ(closuresOf("fn again() { keep(() => self.size); } again(); again();", "lift,flat,cache"), 2);
  EXPECT_EQ(closuresOf("keep(self.get); keep(self.get); keep(other.get); keep(other.get);"), 4);
}

TEST(Cache, TheReceiversRecordGrows) {
  const Lowered cached("record Box(size: int); fn Box.f(self) { () => self.size } fn main() { print(Box(1).f()()); }",
                       "cache");
  EXPECT_THAT(cached.records(ObjectKind::Data), testing::ElementsAre("(size, cached_closure)"));
}

TEST(Cache, ARecordThatIsNoReceiverGetsNoField) {
  EXPECT_EQ(closuresOf("fn again() { keep(() => other.size); } again(); again();", "lift,flat,cache"), 4);
}

TEST(Cache, AClosureIsMadeOncePerEntryToTheOutermostLoopThatLeavesItAlone) {
  EXPECT_EQ(closuresOf("for i in 0..3 { for j in 0..4 { keep(() => a); } }"), 2);
  EXPECT_EQ(closuresOf("for i in 0..3 { for j in 0..4 { keep(() => i); } }"), 2 * 3);
  EXPECT_EQ(closuresOf("for i in 0..3 { for j in 0..4 { keep(() => j); } }"), 2 * 3 * 4);
}

TEST(Cache, ALoopThatNeverReachesTheLambdaMakesNothing) {
  EXPECT_EQ(closuresOf("for i in 0..3 { if i == 9 { keep(() => a); } }"), 0);
}

TEST(Cache, ACellIsTheSameWhateverItHolds) {
  EXPECT_EQ(closuresOf("var n = 0; while n < 3 { keep(() => n); n += 1; }"), 2);
}

TEST(Cache, AValueReadFromAnAssignedFieldMayChange) {
  EXPECT_EQ(closuresOf("for i in 0..3 { let size = other.size; keep(() => size); other.size += 1; }"), 2 * 3);
}

TEST(Cache, AClosureOfACachedClosureIsCachedToo) {
  EXPECT_EQ(closuresOf("for i in 0..3 { let g = () => a; keep(() => g()); }"), 2 * 2);
}

TEST(Cache, LeavesMutuallyRecursiveClosures) {
  EXPECT_EQ(closuresOf(R"(for i in 0..3 {
    fn ping(n) { if n == 0 { i } else { pong(n - 1) } }
    fn pong(n) { ping(n) }
    print(pong(2));
  })"),
            2 * 3 * 2);
}

TEST(Cache, WorksAfterEveryConversion) {
  const std::string nested = "keep(() => { keep(() => { for i in 0..3 { keep(() => a); } 0 }); 0 });";
  for (const char* passes : {"flat,cache", "linked,cache", "display,cache", "flat,cache,cache"})
    EXPECT_EQ(closuresOf(nested, passes), 2 * 3) << passes;
}

} // namespace
} // namespace funarg::test

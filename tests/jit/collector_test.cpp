// The collector must find every reference, wherever compiled code has put it, and keep nothing else.
#include "tests/jit/native.h"

#include <random>

namespace funarg::test {
namespace {

const std::string box = "record Box(value: int); record Holder(box: Box);";

TEST(Collector, FindsAYoungObjectThroughAnOldOne) {
  EXPECT_EQ(expectAsInterpreted(box + R"(
    fn main() {
      let old = opaque(Holder(Box(0)));
      for i in 0..100 { old.box = Box(old.box.value + i); opaque(Box(0)); }
      print(old.box.value);
    })"),
            "4950\n");
}

TEST(Collector, FindsYoungObjectsThroughALargeArray) {
  const NativeRun run = runAlone(box + R"(
    fn main() {
      let all = array(100000, Box(0));
      for i in 0..300000 { all[i * 7919 % 100000] = Box(i % 100000); }
      var sum = 0;
      for i in 0..100000 { sum += all[i].value; }
      print(sum);
    })",
                                 {.nurseryBytes = 64 * kilobyte});
  EXPECT_EQ(run.output, "4999950000\n");
  EXPECT_GT(run.minorCollections, 10);
}

TEST(Collector, MovesAnArrayThatALoopIsWalking) {
  EXPECT_EQ(expectAsInterpreted(box + R"(
    fn main() {
      let pairs = array(opaque(40), (1, Box(0)));
      for i in 0..len(pairs) { pairs[i] = (i, Box(i)); }
      var sum = 0;
      for i in 0..len(pairs) { let (n, box) = pairs[i]; sum += opaque(Box(n)).value * box.value; }
      print(sum);
    })"),
            "20540\n"); // The squares below 40.
}

TEST(Collector, SeesShortAndLongArraysAlikeAsCleared) {
  EXPECT_EQ(expectAsInterpreted(box + R"(
    fn main() {
      var sum = 0;
      for length in 250..262 {
        let boxes = opaque(array(length, Box(1)));
        let numbers = opaque(array(length, 0));
        let bytes = opaque(array(length - 250, byte(0)));
        for i in 0..length { sum += boxes[i].value + numbers[i]; numbers[i] = -1; }
        for i in 0..len(bytes) { sum += int(bytes[i]); }
      }
      print(sum);
    })"),
            "3066\n");
}

TEST(Collector, UpdatesWhatAClosureOnTheStackHolds) {
  EXPECT_EQ(expectAsInterpreted(box + R"(
    fn twice(f) { opaque(Box(0)); f(); opaque(Box(0)); f() + 0 }
    fn main() {
      var last = Box(1);
      print(twice(() => { last = Box(last.value * 3); last.value }), last.value);
    })",
                                "flat,stack"),
            "9 9\n");
}

TEST(Collector, WalksEveryFrameOfADeepRecursion) {
  const NativeRun run = runAlone(box + R"(
    fn sum(n) { if n == 0 { 0 } else { let mine = opaque(Box(n)); sum(n - 1) + mine.value } }
    fn main() { print(sum(500000)); })");
  EXPECT_EQ(run.output, "125000250000\n");
  EXPECT_LT(run.minorCollections, 12) << "the nursery must grow with the stack, or the walks are quadratic";
}

TEST(Collector, ReclaimsOldAndLargeObjects) {
  const NativeRun run = runAlone(R"(
    type List = Nil | Cons(int, List);
    fn main() {
      for round in 0..40 {
        var list = Nil;
        for i in 0..50000 { list = Cons(i, list); }
        opaque((list, array(100000, round)));
      }
      print(0);
    })",
                                 {.invocation = {.maxHeapBytes = 8 * megabyte}});
  EXPECT_EQ(run.output, "0\n");
  EXPECT_EQ(run.allocatedBytes, 40 * (50'000 * 24 + 16 + 100'000 * 8));
}

TEST(Collector, MarksMoreObjectsThanItsQueueHolds) {
  // The queue of an 8 MB heap holds some 8,000, and both the array and the list would put 40,000 in it.
  const NativeRun run = runAlone(R"(
    type List<T> = Nil | Cons(T, List<T>);
    fn total(list, sum) { match list { Nil => sum, Cons(item, rest) => total(rest, sum + item[0][0]) } }
    fn main() {
      let items = array(40000, [[0]]);
      var list = Nil;
      for i in 0..40000 { items[i] = [[i]]; opaque([i]); list = Cons([[i]], list); }
      let live = live_bytes();
      var sum = 0;
      for i in 0..40000 { sum += items[i][0][0]; }
      print(live, sum, total(list, 0));
    })",
                                 {.invocation = {.maxHeapBytes = 8 * megabyte}});
  EXPECT_EQ(run.output, std::to_string(16 + 40'000 * (8 + 5 * 24)) + " 799980000 799980000\n");
}

TEST(Collector, ClearsALargeArrayWhereOtherObjectsHaveBeen) {
  const NativeRun run = runAlone(R"(
    type List = Nil | Cons(int, List);
    fn main() {
      var sum = 0;
      for round in 0..12 {
        var list = Nil;
        for i in 0..1_000_000 { list = Cons(-1, list); }
        opaque(list);
        let large = array(500_000 + 250_000 * round, 0);
        for i in 0..len(large) { sum += large[i]; large[i] = -1; }
      }
      print(sum);
    })",
                                 {.invocation = {.maxHeapBytes = 32 * megabyte}});
  EXPECT_EQ(run.output, "0\n");
}

TEST(LiveBytes, CountWhatAClosureHoldsThoughItNeverReadsIt) {
  const char* source = R"(
    var kept = () => 0;
    fn remember(big) { let size = () => len(big); let small = size(); kept = () => small; }
    fn main() { remember(array(1000, 0)); print(live_bytes() >= 8000, kept()); })";
  EXPECT_EQ(runAlone(source, {}, "display").output, "true 1000\n");
  EXPECT_EQ(runAlone(source, {}, "flat").output, "false 1000\n");
}

TEST(PeakLiveBytes, AreWithinTheirBoundWheneverThePeakComes) {
  const char* source = R"(
    type List = Nil | Cons(int, List);
    fn build(count) { var list = Nil; for i in 0..count { list = Cons(i, list); } opaque(list); }
    fn churn(count) { for i in 0..count { build(10); } }
    fn main() { build(arg(0, 0)); churn(arg(1, 0)); build(arg(2, 0)); churn(1000); })";
  jit::Program program = compileNative(lower(compile(source), "flat"), 0, /*instrumented=*/true);
  std::mt19937 random(11);
  for (int trial = 0; trial < 40; ++trial) {
    const uint64_t cells = 10 + random() % (uint64_t{1} << (10 + trial % 10));
    const std::vector args{std::to_string(random() % cells), std::to_string(random() % 500'000), std::to_string(cells)};
    const uint64_t found = program.run({.invocation = {.args = args}}).peakLiveBytes;
    EXPECT_LE(found, 24 * cells) << trial;
    EXPECT_GE(found + found / 8 + 64'000, 24 * cells) << trial;
  }
}

TEST(PeakLiveBytes, AreMeasuredAtPointsThatNoSizeOfFrameMoves) {
  const auto withNumbersInFrame = [](int count) {
    const std::string source = "type List = Nil | Cons(int, List); fn main() {" + repeat(count, "let n# = opaque(#);") +
                               "var list = Nil; for i in 0..30 { list = Cons(i, list); } opaque(list);" +
                               repeat(count, "print(n#);") + "}";
    const jit::RunResult run = compileNative(lower(compile(source), "flat"), 0, /*instrumented=*/true).run({});
    return std::pair(run.peakLiveBytes, run.majorCollections);
  };
  EXPECT_EQ(withNumbersInFrame(0), withNumbersInFrame(100));
}

TEST(PeakLiveBytes, AreTheSameOnEveryRun) {
  const char* source = R"(
    type List = Nil | Cons(int, List);
    var list = Nil;
    fn main() { for i in 0..10000 { list = Cons(i, list); } })";
  for (const uint64_t nursery : {4 * kilobyte, 4 * megabyte})
    EXPECT_EQ(runAlone(source, {.nurseryBytes = nursery}, "flat", true).peakLiveBytes, 10'000 * 24);
}

} // namespace
} // namespace funarg::test

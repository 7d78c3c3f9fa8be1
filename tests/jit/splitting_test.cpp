// Functions that are long enough to be compiled in parts.
#include "tests/jit/native.h"

namespace funarg::test {
namespace {

/// Enough statements for several parts, which add 1,600 to `sum`.
std::string filler() { return repeat(1'600, "sum += opaque(1);"); }

void expectOptimizedParts(const std::string& source, llvm::StringRef passes = "flat") {
  const std::string listing = unwrap(jit::list(lower(compile(source), passes), {}, jit::Listing::Llvm));
  EXPECT_TRUE(llvm::StringRef(listing).contains(".part("));
  EXPECT_FALSE(llvm::StringRef(listing).contains("optnone"));
}

std::string outputInParts(const std::string& source, llvm::StringRef passes = "flat") {
  expectOptimizedParts(source, passes);
  return expectAsInterpreted(source, passes);
}

TEST(LongFunctions, ReturnFromManyPlaces) {
  EXPECT_EQ(outputInParts("fn find(n) { var sum = 0; let tag = [n];" +
                          repeat(1'000, "sum += opaque(2); if n == # { return (tag, sum, 0.5); }") +
                          "([0], 0, 1.5) } fn show(n) { let (tag, sum, x) = find(n); print(tag[0], sum, x); }"
                          "fn main() { show(3); show(998); show(1000); }"),
            "3 8 0.5\n998 1998 0.5\n0 0 1.5\n");
}

TEST(LongFunctions, ReturnFromTheOnlyPlaceThatCanRun) {
  EXPECT_EQ(outputInParts("fn long() { var sum = 0; if false { return 7; }" + filler() +
                          "sum } fn main() { print(long()); }"),
            "1600\n");
}

TEST(LongFunctions, LeaveAndRepeatTheirLoops) {
  EXPECT_EQ(outputInParts("fn main() { var sum = 0; var last = [0]; for turn in 0..9 {" + filler() +
                          "if turn == 0 { continue; } last = [turn]; if turn == 2 { break; }" + filler() +
                          "} print(sum, last[0]); }"),
            "6400 2\n");
}

TEST(LongFunctions, FailInOnePlaceFromWithinALoopAndOnTheWayOutOfIt) {
  const std::string source = "@format 1; fn long(n: int) -> int { var sum = 0; #1: { for i in 0..n {" + filler() +
                             "if sum == 5 { break #1; } if sum > 2000 { if sum == 8 { break #1; } return sum; } }"
                             "return 0; } fail(\"never\") } fn main() { print(long(opaque(3))); }";
  EXPECT_EQ(expectAsInterpreted(source, "flat"), "3200\n");
}

TEST(LongFunctions, KeepTheirTailCalls) {
  const std::string source =
      "fn long(n, start) { var sum = start;" + filler() +
      "if n == 0 { sum } else if n % 2 == 0 { long(n - 1, sum) } else { opaque(short)(n, sum) } }"
      "fn short(n, sum) { long(n - 1, sum) } fn main() { print(long(arg(0, 4), 0)); }";
  EXPECT_EQ(outputInParts(source), "8000\n");
  EXPECT_EQ(runAlone(source, {.invocation = {.args = {"50000"}, .maxStackBytes = 64 * kilobyte}}).output, "80001600\n");
}

TEST(LongFunctions, CallAClosureWhoseCodeAnotherPartLoaded) {
  // The optimiser inlines what is left of `long`, and so makes a plain call of its tail call.
  EXPECT_EQ(outputInParts("fn long(f) { var sum = 0;" + filler() +
                          "f(sum) } fn main() { print(long(opaque(n => [n, 1]))[0]); }"),
            "1600\n");
}

TEST(LongFunctions, ShareStackObjectsBetweenParts) {
  EXPECT_EQ(outputInParts("fn main() { var sum = 0; var held = [1]; let grow = n => { held = [held[0] + n]; };" +
                              filler() + "grow(sum); let read = () => held[0];" + filler() +
                              "grow(sum); print(read()); }",
                          "flat,stack"),
            "4801\n");
}

TEST(LongFunctions, KeepAStackObjectThatIsUsedOnTheWayOutOfALoop) {
  // `deep` writes over whatever a part that has returned left on the stack.
  const std::string source = "fn deep(n) -> int { if n == 0 { len(opaque([n])) } else { deep(n - 1) + opaque(0) } }"
                             "fn main() { var sum = 0; while true {" +
                             repeat(2, filler()) + "let total = sum; let read = () => total;" + repeat(2, filler()) +
                             "if sum > 7000 { print(deep(999), read()); break; } } }";
  EXPECT_EQ(expectAsInterpreted(source, "flat,stack"), "1 9600\n");
}

TEST(LongFunctions, ReadAValueFromTheWayOutOfALoopAfterItsStackObjectHasEnded) {
  const std::string source = "fn main() { var sum = 0; var last = 0; while true {" + repeat(2, filler()) +
                             "let total = sum; let read = () => total; if sum > 7000 { last = read(); break; } }"
                             "if opaque(true) { print(last); } print(sum); }";
  EXPECT_EQ(expectAsInterpreted(source, "flat,stack"), "9600\n9600\n");
}

TEST(LongFunctions, HoldAnObjectOnlyWhileItWillBeRead) {
  // In each, only one way out needs the array.
  const std::string start = "fn size(items) { len(items) } fn long(n) { var sum = 0; let items = array(1000, 0);";
  for (const std::string& body :
       {filler() + "if n == 0 { return size(items); }" + filler() + "live_bytes()",
        "for turn in 0..2 {" + filler() + "if turn == n { return live_bytes(); } } len(items)",
        "for turn in 0..2 {" + filler() + "if turn == n { print(live_bytes()); fail(\"stop\"); } } len(items)"})
    EXPECT_EQ(runAlone(start + body + "} fn main() { print(long(opaque(1))); }").output, "0\n");
}

TEST(LongFunctions, HoldNothingForABranchThatCannotRun) {
  for (const std::string& between : {std::string(), repeat(2, filler())})
    EXPECT_EQ(runAlone("fn main() { var sum = 0; let items = array(1000, 0); print(live_bytes());" + between +
                       "if false { print(items[sum]); } }")
                  .output,
              "0\n");
}

TEST(LongFunctions, SplitALoopWithALateBreakWhileMeasuringLiveBytes) {
  // `found` is read only after the `break`, and `carried` only by the next turn.
  const std::string source = "fn main() { var sum = 0; var carried = [0]; var found = [0]; while true {"
                             "sum += carried[0]; carried = array(100, 1); found = array(1000, 2);" +
                             repeat(4, filler()) +
                             "print(live_bytes()); if sum > arg(0, 7000) { print(live_bytes()); break; }"
                             "print(live_bytes()); } print(sum + found[0]); }";
  expectOptimizedParts(source);
  EXPECT_EQ(runAlone(source).output, "8832\n816\n8832\n8016\n12803\n");
}

TEST(LongFunctions, SplitALoopWithOneWayOutWhileMeasuringLiveBytes) {
  // An array takes 16 bytes and 8 for each element. `late` is read after the loop, and `early` only before the end.
  const std::string source = "fn main() { var sum = 0; let late = array(100, 1); for turn in 0..arg(0, 2) {"
                             "let early = array(1000, 2);" +
                             repeat(2, filler()) + "print(live_bytes()); sum += early[turn];" + repeat(2, filler()) +
                             "print(live_bytes()); } print(sum + late[0]); }";
  expectOptimizedParts(source);
  EXPECT_EQ(runAlone(source).output, "8832\n816\n8832\n816\n12805\n");
}

} // namespace
} // namespace funarg::test

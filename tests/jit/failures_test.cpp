// A program that goes wrong stops with a reason, after its output so far, and the next one runs.
#include "tests/jit/native.h"

namespace funarg::test {
namespace {

using Cause = ir::Failure::Cause;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string failureOf(const std::string& expression) {
  return expectAsInterpreted("fn main() { print(1);\nprint(" + expression + "); }");
}

TEST(Failures, AreLocated) {
  EXPECT_THAT(failureOf("[1, 2][opaque(2)]"), AllOf(StartsWith("1\n2:"), HasSubstr("index")));
  EXPECT_THAT(failureOf("[1, 2][opaque(-1)]"), AllOf(StartsWith("1\n2:"), HasSubstr("index")));
  EXPECT_THAT(failureOf("1 / opaque(0)"), AllOf(StartsWith("1\n2:"), HasSubstr("zero")));
  EXPECT_THAT(failureOf("len(array(opaque(-1), 0))"), AllOf(StartsWith("1\n2:"), HasSubstr("length")));
}

TEST(Failures, DoNotIncludeTheDivisionThatOverflows) {
  EXPECT_EQ(failureOf("opaque(1 << 63) / opaque(-1), opaque(1 << 63) % opaque(-1)"), "1\n-9223372036854775808 0\n");
}

void expectToStop(Cause cause, const std::string& items, jit::RunOptions options) {
  const NativeRun run = runAlone(items + " fn main() { print(1); print(go()); }", std::move(options));
  EXPECT_EQ(run.output, "1\n");
  ASSERT_TRUE(run.outcome.failure);
  EXPECT_EQ(run.outcome.failure->cause, cause);
  EXPECT_EQ(runAlone("fn main() { print(opaque([2])[0]); }").output, "2\n");
}

TEST(Limits, StopEndlessRecursion) {
  expectToStop(Cause::StackOverflow, "fn go() { 1 + go() }", {.invocation = {.maxStackBytes = megabyte}});
}

TEST(Limits, StopEndlessAllocation) {
  expectToStop(Cause::OutOfMemory, "fn go() { var f = () => 0; while true { let g = f; f = () => g() + 1; } f() }",
               {.invocation = {.maxHeapBytes = 4 * megabyte}});
}

TEST(Limits, RefuseAnArrayWhoseSizeOverflows) {
  expectToStop(Cause::OutOfMemory, "fn go() { len(array(opaque(1 << 61), 0)) }", {});
}

TEST(Limits, StopALoopThatNeverCallsTheRuntime) {
  expectToStop(Cause::Timeout, "fn go() { while true { } 0 }", {.timeout = std::chrono::milliseconds(500)});
}

} // namespace
} // namespace funarg::test

// Reference counting: where counts are needed, where they are not, and what the interpreter catches.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using ir::ReferenceCounts;
using testing::HasSubstr;

const std::string lists = R"(
  type List = Nil | Cons(int, List);
  fn upto(n, rest) { if n == 0 { rest } else { upto(n - 1, Cons(n, rest)) } }
  fn sum(list, total) { match list { Nil => total, Cons(first, rest) => sum(rest, total + first) } }
)";

/// The counts that the interpreter and native code agree on.
ReferenceCounts countsOf(const std::string& source, const char* spec = "flat+rc") {
  const Lowered lowered(source, spec);
  EXPECT_EQ(runNative(lowered.module).profile, lowered.run.profile);
  return lowered.run.profile.references;
}

TEST(Counting, ABorrowedParameterAndALastUseNeedNoRetain) {
  EXPECT_EQ(countsOf(lists + "fn main() { let list = upto(10, Nil); print(sum(list, 0), sum(list, 1)); }"),
            (ReferenceCounts{0, 10, 10, 0}));
  EXPECT_EQ(
      countsOf(lists + "fn main() { var list = Nil; for i in 0..10 { list = Cons(i, list); } print(sum(list, 0)); }"),
      (ReferenceCounts{0, 10, 10, 0}));
}

TEST(Counting, ASecondHolderNeedsOne) {
  EXPECT_EQ(countsOf(lists + "fn main() { let list = upto(1, Nil); print(sum(Cons(1, list), 0), sum(list, 0)); }"),
            (ReferenceCounts{1, 3, 2, 0}));
}

TEST(Counting, PassesOverStaticAndStackObjects) {
  const std::string source =
      "fn twice(f) { f(f(1)) } fn main() { var n = 2; print(twice(x => x + 1), twice(x => { n += x; n })); }";
  EXPECT_EQ(countsOf(source, "flat,cache,stack+rc"), ReferenceCounts{});
}

TEST(Counting, OnlyACycleLeaks) {
  const std::string nodes = "type Link = None | Some(Node); record Node(next: Link); var kept: Link = None;";
  EXPECT_EQ(countsOf(nodes + "fn main() { let node = Node(None); node.next = Some(node); }").leakedBytes, 32U);
  EXPECT_EQ(
      countsOf(nodes + "fn main() { let node = Node(None); node.next = Some(node); kept = node.next; }").leakedBytes,
      0U);
  EXPECT_EQ(countsOf(nodes + "fn main() { let node = Node(None); node.next = Some(node); node.next = None; }"),
            (ReferenceCounts{1, 3, 2, 0}));
}

TEST(Counting, ALongChainIsFreedAndTailCallsRunInASmallStack) {
  const ir::Module module = lower(compile(R"(
    fn chain(n, k) { if n == 0 { k } else { chain(n - 1, x => k(x + 1)) } }
    fn main() { print(chain(300000, x => x)(0)); opaque(chain(300000, x => x)); print(live_bytes()); })"),
                                  "flat+rc");
  ir::Invocation small;
  small.maxStackBytes = 64 << 10;
  EXPECT_EQ(interpret(module, small).output, "300000\n0\n");
  for (const unsigned level : {0, 2}) {
    jit::Program program = compileNative(module, level);
    EXPECT_EQ(run(program, {small}).output, "300000\n0\n");
  }
}

TEST(Counting, TheHeapLimitIsOnLiveBytesWhateverTheirSizes) {
  jit::Program program = compileNative(lower(compile(lists + R"(
    fn main() { print(sum(upto(arg(0, 40000), Nil), 0)); print(len(array(120000, 0))); })"),
                                             "flat+rc"),
                                       2);
  ir::Invocation limited;
  limited.maxHeapBytes = 1 << 20;
  EXPECT_EQ(run(program, {limited}).output, "800020000\n120000\n");
  limited.args = {"50000"};
  EXPECT_EQ(run(program, {limited}).outcome.failure.value_or(ir::Failure{}).cause, ir::Failure::Cause::OutOfMemory);
}

TEST(Counting, AThrowReleasesWhatEachFrameHolds) {
  const std::string source = R"(@format 1;
    record Box(n: int);
    @class Error();
    fn inner(box: Box) { let own = Box(2); if own.n > box.n { @throw(@cast<object>(@class(Error) Box(3))); } print(own.n); }
    fn outer() { let box = Box(1); inner(box); print(box.n); }
    fn main() { @try { outer(); } @filter(e) { true } @catch(e) { print(0); } })";
  EXPECT_EQ(countsOf(source), (ReferenceCounts{0, 3, 3, 0}));
}

std::string failureOf(const std::string& body) {
  return interpret(
             compile("@format 1; @memory counted; record Box(n: int); fn main() { let box = Box(1); " + body + " }"))
      .failure();
}

TEST(Counting, TheInterpreterCatchesEachKindOfMistake) {
  EXPECT_EQ(failureOf("@retain(box); @release(box); print(box.n); @release(box);"), "");
  EXPECT_THAT(failureOf("@release(box); print(box.n);"), HasSubstr("after it was freed"));
  EXPECT_THAT(failureOf("@release(box); @release(box);"), HasSubstr("after it was freed"));
  EXPECT_THAT(failureOf("let pair = (box, box); @release(pair);"), HasSubstr("after it was freed"));
  EXPECT_THAT(failureOf(""), HasSubstr("the counts add up to 1 and the references to 0"));
}

TEST(Counting, ACountedProgramTakesNoFurtherPass) {
  const ir::Module counted = lower(compile("fn main() {}"), "flat+rc");
  EXPECT_THAT([&] { lower(counted, "best"); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("-s none")));
  EXPECT_THAT([] { compile("@format 1; fn main() { @retain(1); }"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("@memory counted")));
}

} // namespace
} // namespace funarg::test

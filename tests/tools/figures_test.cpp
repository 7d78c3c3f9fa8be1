// Programs on which a figure is easily wrong, under default settings. They are in tests/tools/reports.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

class Figures : public Shell {
protected:
  Figures() { output("cp tests/tools/reports/* ."); }

  llvm::json::Value jsonOf(const std::string& command) const { return parseJson(output("funarg " + command)); }
  llvm::json::Value comparisonOf(const std::string& words) const {
    return at(jsonOf("compare --runs 1 --format json " + words), "programs/0");
  }
};

TEST_F(Figures, RecursionThatRunsIsAlsoCounted) {
  write("deep.lam", "fn down(n: int, f: fn(int) -> int) -> int {\n"
                    "  if n == 0 { 0 } else { f(1) + down(n - 1, x => x + n) + f(2) }\n"
                    "}\n"
                    "fn main() { print(down(100_000, x => x)); }\n");
  // An optimised frame fits in 80 bytes, and an instrumented one does not.
  output("funarg run deep.lam -s flat --max-stack 8M --stats-json stats.json");
  EXPECT_EQ(numberAt(parseJson(read("stats.json")), "programs/0/results/0/allocations/closure/objects"), 100'001);
  EXPECT_THAT(output("funarg explain deep.lam -s flat --max-stack 8M"), testing::HasSubstr("100,000"));
  expectFailure("funarg explain deep.lam -s flat --max-stack 1M", 3, "the limit is 1M");
}

TEST_F(Figures, CSharpIsWhatDotnetAllocatesUnlessAStrategyIsNamed) {
  // 1,000 calls make a delegate and a display class each, and the constructor 3 of each and one more.
  const int bytes = 1000 * (64 + 24) + 3 * (64 + 32) + 24;
  expectFailure("funarg run route_allocates.cs --max-closure-bytes 0", 4, std::to_string(bytes) + " bytes");
  EXPECT_EQ(numberAt(jsonOf("explain route_allocates.cs --format json"), "closures/bytes"), bytes);
  EXPECT_EQ(output("funarg dump - --lang cs --emit ir <route_allocates.cs"),
            output("funarg dump route_allocates.cs -s roslyn --emit ir"));
}

TEST_F(Figures, APeakIsFoundLateInALongRun) {
  output("funarg run late_peak.cs --stats-json stats.json");
  const double peak = 100'000 * (64 + 24) + 131'072 * 8;
  EXPECT_THAT(numberAt(parseJson(read("stats.json")), "programs/0/results/0/peak_live_bytes"),
              AllOf(Ge(peak * 0.95), Le(peak + 1000)));
}

TEST_F(Figures, ALeakIsFoundLateInALongRun) {
  const llvm::json::Value leak = at(jsonOf("explain late_leak.cs --format json"), "hidden_references/0");
  EXPECT_EQ(textAt(leak, "never_used/variable"), "buffer");
  EXPECT_THAT(numberAt(leak, "bytes"), AllOf(Ge(190 * 20'024), Le(200 * 20'024)));
}

TEST_F(Figures, AnIndirectCallIsMadeThroughItsPointer) {
  EXPECT_THAT(output("funarg dump folded_loop.cs -O3 --emit asm"), testing::ContainsRegex("callq\t\\*"));
  // Neither a closure on the stack nor a static one gives its code away.
  write("a.lam", "fn twice(f) { f(f(1)) } fn main() { let n = arg(0, 1); print(twice(x => x + n), twice(x => x)); }");
  EXPECT_EQ(output("funarg dump a.lam -p flat,cache,stack --emit llvm-opt | grep -c 'call tailcc i64 %'"), "4\n");
}

TEST_F(Figures, EveryCallOfANoInliningMethodIsMade) {
  write("a.cs", R"(using System.Runtime.CompilerServices;
    [MethodImpl(MethodImplOptions.NoInlining)] static int Local(int x) => 2;
    Func<int, int> lambda = [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)] (x) => 3;
    P.Method(1); Local(1); lambda(1); _ = P.Property; P.Plain(1);
    static class P {
      [System.Runtime.CompilerServices.MethodImplAttribute(8)] public static int Method(int x) => 1;
      public static int Property { [MethodImpl(MethodImplOptions.NoInlining)] get => 4; }
      [MethodImpl(MethodImplOptions.AggressiveInlining)] public static int Plain(int x) => 5;
    })");
  for (const std::string dump : {"dump a.cs -s best", "dump a.cs -s best --emit ir | funarg dump - -s none"})
    EXPECT_EQ(output("funarg " + dump + " --emit llvm-opt | grep -o -E 'call tailcc i32 @\\w+' | cut -d@ -f2"),
              "Method\nLocal\nlambda\nget_Property\n");
}

TEST_F(Figures, StrategiesShareOneNursery) {
  const llvm::json::Value comparison = comparisonOf("scheduler.lam -s flat,linked,display");
  for (const std::string result : {"results/0/", "results/1/", "results/2/"}) {
    double bytes = 0;
    for (const char* kind : {"closure", "environment", "cell", "data"})
      bytes += numberAt(comparison, result + "allocations/" + kind + "/bytes");
    EXPECT_NEAR(numberAt(comparison, result + "collections/minor"), bytes / numberAt(comparison, "nursery_bytes"), 1);
  }
}

TEST_F(Figures, TheTableShowsAllocationThatIsData) {
  // 31,000 list cells of 24 bytes, and 20 closures of 64 and 980 of 24.
  EXPECT_THAT(output("funarg compare list_of_closures.lam -s flat --runs 1 -- 30"),
              AllOf(HasSubstr("bytes  all bytes"), testing::ContainsRegex("24.8 kB +769 kB")));
}

TEST_F(Figures, AProgramThatSeesTheIdentityOfDelegatesIsMeasured) {
  EXPECT_THAT(output("funarg compare delegate_identity.cs -s flat,roslyn --runs 1"),
              HasSubstr("identity of delegates"));
  EXPECT_EQ(textAt(comparisonOf("delegate_identity.cs -s flat,roslyn"), "outputs"), "unchecked");
  EXPECT_EQ(textAt(comparisonOf("delegate_identity.cs -s cache,roslyn"), "outputs"), "same");
}

TEST_F(Figures, ADumpWithACallThatKeepsItsFrameReadsBack) {
  output("funarg dump stack_dump_refused.lam -p lift,linked,unpack,unbox,guard,guard,stack-data --emit ir -o a.lam");
  EXPECT_THAT(read("a.lam"), HasSubstr("@notail fold("));
  output("funarg run a.lam -s none");
}

} // namespace
} // namespace funarg::lab

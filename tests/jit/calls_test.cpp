// The calling convention: values beyond the registers, and tail calls.
#include "tests/jit/native.h"

namespace funarg::test {
namespace {

TEST(Calls, PassMoreWordsAndFloatsThanThereAreRegisters) {
  const std::string source = "record Box(value: int); fn main() { let f = opaque((" +
                             repeat(14, "b#: Box, x#: float", ", ") + ") => float(Box(0).value + " +
                             repeat(14, "# * b#.value", " + ") + ") + " + repeat(14, "x#", " + ") + "); print(f(" +
                             repeat(14, "Box(#), #.5", ", ") + ")); }";
  EXPECT_EQ(expectAsInterpreted(source), "917.0\n"); // The squares below 14 make 819, and the floats 98.
}

TEST(Calls, GiveMoreResultsThanThereAreRegisters) {
  const std::string source = "record Box(value: int); fn main() { let f = opaque(() => (" + repeat(14, "Box(#)", ", ") +
                             ")); let (" + repeat(14, "b#", ", ") + ") = f(); print(Box(0).value + " +
                             repeat(14, "# * b#.value", " + ") + "); }";
  EXPECT_EQ(expectAsInterpreted(source), "819\n");
}

TEST(Calls, KeepFloatsAcrossACollection) {
  EXPECT_EQ(expectAsInterpreted(R"(
    fn main() {
      var sum = opaque(0.5);
      for i in 0..100 { sum += opaque([float(i)])[0]; }
      print(sum);
    })"),
            "4950.5\n");
}

TEST(TailCalls, TakeNoStackBetweenFunctionsOfDifferentSignatures) {
  const std::string source = "fn few(n) { if n == 0 { 7 } else { opaque(many)(n - 1, " + repeat(20, "#", ", ") +
                             ") } } fn many(n, " + repeat(20, "a#: int", ", ") +
                             ") { few(n + a19 - 19) } fn main() { print(few(1000000)); }";
  const ir::Module module = lower(compile(source), "flat");
  for (const unsigned optLevel : {0, 1, 2, 3}) {
    jit::Program program = compileNative(module, optLevel);
    EXPECT_EQ(run(program, {.invocation = {.maxStackBytes = 64 * kilobyte}}).output, "7\n") << "-O" << optLevel;
  }
}

} // namespace
} // namespace funarg::test

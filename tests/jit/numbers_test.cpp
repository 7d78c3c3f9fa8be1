// Every type of number gives the interpreter's bits, whether LLVM folds an operation or the processor does it.
#include "tests/jit/native.h"

#include <llvm/Support/FormatVariadic.h>

namespace funarg::test {
namespace {

const std::vector<std::string> integerTypes{"byte", "char", "uint32", "uint64", "int8", "int16", "int32", "int"};

/// The last would be rounded twice on its way to a single through a double.
const std::string integers = "[0, 1, -1, 7, 127, 128, -128, 32768, -32768, 2147483648, -2147483648, "
                             "-9223372036854775807 - 1, 9223372036854775807, 9007199791611905]";
const std::string floats =
    "[0.0, -0.0, 0.1, -1.5, 300.7, 70000.5, 3e9, -3e9, 5e9, 1e19, 2e19, 1e300, 1e-42, @inf, @nan]";

TEST(Numbers, IntegersOfEveryWidthWrapAndCompare) {
  std::string source = "fn main() { let all = " + integers +
                       "; for i in 0..len(all) { for j in 0..len(all) { let x = all[i]; let y = all[j];";
  for (const std::string& type : integerTypes)
    source += llvm::formatv("{{ let a = {0}(x); let b = {0}(y); print(a + b, a - b, a * b, -a, a << b, a >> b, a < b, "
                            "a >= b); if b != {0}(0) {{ print(a / b, a % b); } };",
                            type);
  EXPECT_THAT(expectLoweredAsInterpreted(source + "} } }"), testing::HasSubstr("18446744073709551615"));
}

TEST(Numbers, ConvertBetweenAllTypes) {
  std::string source = "fn main() { let all = " + integers + "; for i in 0..len(all) {";
  for (const std::string& type : integerTypes)
    source +=
        llvm::formatv("print(float({0}(all[i])), float32({0}(all[i])), int({0}(all[i])), str({0}(all[i])));", type);
  source += "} let reals = " + floats + "; for i in 0..len(reals) { let x = reals[i]; print(str(float32(x)));";
  for (const std::string& type : integerTypes) source += llvm::formatv("print({0}(x), {0}(float32(x)));", type);
  EXPECT_THAT(expectLoweredAsInterpreted(source + "} }"), testing::HasSubstr("4294967295 4294967295"));
}

TEST(Numbers, SinglesRoundAtEachStep) {
  EXPECT_THAT(expectLoweredAsInterpreted(
                  "fn main() { print(opaque(16777216.0f32) + 1.0f32 + 1.0f32); let all = " + floats + R"(;
      for i in 0..len(all) { for j in 0..len(all) {
        let a = float32(all[i]); let b = float32(all[j]);
        print(a + b, a - b, a * b, a / b, a % b, -a, a < b, a == b, a != b);
      } } })"),
              testing::StartsWith("16777216.0\n"));
}

TEST(Numbers, KeepTheirBitsThroughCallsAndUnboxedVariants) {
  EXPECT_EQ(expectLoweredAsInterpreted(R"(
    @unboxed type Number = Single(float32) | Double(float) | Short(int16);
    @noinline fn wrap(x: float32) -> Number { Single(x) }
    @noinline fn unwrap(n: Number) -> float32 { match n { Single(x) => x, _ => 0.0f32 } }
    fn main() {
      let signalling = 2139095041i32;
      print(@reinterpret<int32>(unwrap(wrap(@reinterpret<float32>(signalling)))), unwrap(Short(-1i16)));
      print(@reinterpret<int>(opaque(1.0)), @reinterpret<float>(opaque(4611686018427387904)));
    })"),
            "2139095041 0.0\n4607182418800017408 2.0\n");
}

TEST(Numbers, MoreSinglesThanThereAreRegisters) {
  EXPECT_EQ(expectLoweredAsInterpreted("@noinline fn sum(" + repeat(12, "x#: float32", ", ") + ") -> float32 {" +
                                       repeat(12, "x#", " + ") + "} fn main() { print(sum(" +
                                       repeat(12, "#.5f32", ", ") + ")); }"),
            "72.0\n");
}

TEST(Numbers, SinglesAreFormattedAndParsedAsSingles) {
  EXPECT_EQ(expectLoweredAsInterpreted(R"(
    fn main() {
      let buffer = @new_text(8, u' ');
      print(@format_float(0.1f32, u'f', -1i32, buffer));
      @write(buffer);
      print(@parse_float32(u"16777217"), @parse_float32(u"1e39"), @parse_float32(u"x"));
    })"),
            "3\n0.1     16777216.0 inf nan\n");
}

} // namespace
} // namespace funarg::test

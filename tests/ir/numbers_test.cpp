// Unsigned and narrow integers, and single precision.
#include "ir/verifier.h"
#include "tests/ir/building.h"
#include "tests/ir/lowered.h"

#include <gmock/gmock.h>

namespace funarg::test {
namespace {

std::string printed(const std::string& values) { return runLowered("fn main() { print(" + values + "); }"); }

TEST(Numbers, UnsignedOperationsSeeNoSign) {
  const std::string most = "18446744073709551615u64";
  EXPECT_EQ(printed(most + " / 2u64, 7u64 % " + most + ", " + most + " >> 63u64, 1u64 < " + most),
            "9223372036854775807 7 1 true\n");
  EXPECT_EQ(printed("0u32 - 1u32, 1u32 << 33u32, -(1u32), float(" + most + ")"),
            "4294967295 2 4294967295 1.8446744073709552e+19\n");
}

TEST(Numbers, NarrowSignedOperationsWrap) {
  EXPECT_EQ(printed("127i8 + 1i8, -128i8 / -1i8, -32768i16 >> 15i16, uint32(-1i8), int16(40000)"),
            "-128 -128 -1 4294967295 -25536\n");
}

TEST(Numbers, FloatsSaturateToWideIntegers) {
  EXPECT_EQ(printed("uint32(-1.0), uint32(5e9), uint64(1e19), uint64(@inf32), uint64(@nan), int8(200.5f32)"),
            "0 4294967295 10000000000000000000 18446744073709551615 0 -56\n");
}

TEST(Numbers, SinglesAreRoundedOnce) {
  EXPECT_EQ(printed("16777216f32 + 1f32, 0.1f32, float(0.1f32), 3e38f32 * 2f32, float32(1e-50)"),
            "16777216.0 0.1 0.10000000149011612 inf 0.0\n");
  // Just over half-way between two singles, and exactly half-way once it is a double.
  EXPECT_EQ(printed("int(float32((1 << 60) + (1 << 36) + 1)) - (1 << 60)"), "137438953472\n");
  EXPECT_EQ(printed(R"(@parse_float32(u"1.00000005960464477539063"), @parse_float32(u"1e39"))"), "1.0000001 inf\n");
  EXPECT_EQ(runLowered("fn main() { let t = @new_text(5, u' '); @format_float(0.1f32, u'e', -1i32, t); @write(t); }"),
            "1e-01");
}

TEST(Numbers, ReinterpretingKeepsEveryBit) {
  EXPECT_EQ(printed("@reinterpret<int32>(-2f32), @reinterpret<float>(1 << 62), "
                    "@reinterpret<int32>(@reinterpret<float32>(0x7F800001i32))"),
            "-1073741824 2.0 2139095041\n");
}

TEST(Numbers, ArraysKeepTheirElementsSign) {
  EXPECT_EQ(printed("[-1i8][0], [-1i16][0], [4294967295u32][0], [0.1f32][0], [255u8][0]"),
            "-1 -1 4294967295 0.1 255\n");
}

TEST(Numbers, AHexadecimalLiteralIsNoSingle) { EXPECT_EQ(printed("0x1f32"), "7986\n"); }

TEST(Numbers, TheVerifierRefusesAConstantOutsideItsType) {
  for (const ir::Constant constant : {ir::Constant{ir::uint32Type, -1}, ir::Constant{ir::int8Type, 128},
                                      ir::Constant{ir::float32Type, std::bit_cast<int64_t>(0.1)}}) {
    const ir::Module module = buildMain([&](ir::Builder& b) { b.emit(constant.type, ir::Copy{constant}); });
    EXPECT_THAT(llvm::toString(ir::verify(module)), testing::HasSubstr("is no constant of type"));
  }
}

} // namespace
} // namespace funarg::test

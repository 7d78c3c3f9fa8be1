// The sizes under `Layout::Clr` are those of 64-bit .NET.
#include "ir/layout.h"

#include <gmock/gmock.h>

namespace funarg::ir {
namespace {

using testing::ElementsAre;

class LayoutTest : public testing::Test {
protected:
  TypeId record(const std::vector<TypeId>& fields, RecordForm form = RecordForm::Object) {
    RecordType made{.form = form};
    for (const TypeId type : fields) made.fields.push_back({"", type});
    return types.add(made);
  }

  TypeId derived(TypeId base, const std::vector<TypeId>& own) {
    std::vector<TypeId> fields = types.components(base);
    fields.insert(fields.end(), own.begin(), own.end());
    const TypeId type = record(fields);
    types.record(type).base = base;
    return type;
  }

  TypeTable types;
  Layouts compact{types, Layout::Compact}, clr{types, Layout::Clr};
};

TEST_F(LayoutTest, PacksFieldsWithPointersFirst) {
  const TypeId type = record({boolType, intType, types.tuple({charType, strType}), int32Type, unitType});
  EXPECT_EQ(compact.object(type).fieldOffsets, (std::vector<std::vector<uint32_t>>{{30}, {16}, {28, 8}, {24}, {}}));
  EXPECT_EQ(compact.object(type).bytes, 32);
  EXPECT_EQ(clr.object(type).bytes, 48); // On .NET the tuple is a struct, and keeps its padding to 16 bytes.
}

TEST_F(LayoutTest, KeepsABasesOffsetsAndAlignsWhatFollows) {
  const TypeId type = derived(record({boolType, int32Type}), {int16Type, objectType});
  EXPECT_EQ(compact.object(type).fieldOffsets, (std::vector<std::vector<uint32_t>>{{12}, {8}, {24}, {16}}));
}

TEST_F(LayoutTest, FillsTheGapAfterABaseAsDotNetDoes) {
  const TypeId filled = derived(record({int32Type}), {intType, int32Type});
  EXPECT_EQ(clr.object(filled).fieldOffsets, (std::vector<std::vector<uint32_t>>{{16}, {24}, {20}}));
  EXPECT_EQ(clr.object(filled).bytes, 32);
  // No byte follows the base's last, so .NET gives up, though the short would fit.
  const TypeId odd = record({boolType, int16Type, int32Type, float32Type, charType});
  EXPECT_EQ(clr.object(derived(odd, {int16Type, objectType, floatType, floatType})).bytes, 64);
}

TEST_F(LayoutTest, KeepsAValuesSlotsTogetherWithinDotNetsSize) {
  const TypeId ints = record({int32Type, int32Type, int32Type}, RecordForm::Value);
  const TypeId type = derived(record({int32Type}), {ints, record({intType}, RecordForm::Value)});
  EXPECT_EQ(clr.object(type).fieldOffsets, (std::vector<std::vector<uint32_t>>{{16}, {20, 24, 28}, {32}}));
  EXPECT_EQ(clr.object(type).bytes, 40);
}

TEST_F(LayoutTest, GivesAnEmptyStructAByte) {
  const TypeId empty = record({}, RecordForm::Value);
  EXPECT_EQ(clr.object(record({intType, empty})).bytes, 32);
  EXPECT_EQ(clr.sequence(types.array(empty)).stride, 1);
  EXPECT_EQ(compact.sequence(types.array(empty)).stride, 0);
}

TEST_F(LayoutTest, GivesAnEmptyObjectTheMinimumSize) {
  EXPECT_EQ(compact.object(record({})).bytes, 8);
  EXPECT_EQ(clr.object(record({})).bytes, 24);
}

TEST_F(LayoutTest, ChargesAClosureForEachWordPastADelegatesTarget) {
  EXPECT_EQ(compact.object(record({intType}, RecordForm::Closure)).bytes, 24);
  EXPECT_EQ(clr.object(record({}, RecordForm::Closure)).bytes, 64);
  EXPECT_EQ(clr.object(record({intType}, RecordForm::Closure)).bytes, 64);
  EXPECT_EQ(clr.object(record({intType, strType, intType}, RecordForm::Closure)).bytes, 80);
  EXPECT_EQ(clr.object(record({intType, strType, intType}, RecordForm::Delegate)).bytes, 64);
}

TEST_F(LayoutTest, OverlaysTheCasesOfAnUnboxedVariant) {
  const TypeId type = types.add(
      VariantType{"V", {{"A", {floatType, strType}}, {"B", {textType, byteType, byteType}}}, VariantForm::Unboxed});
  EXPECT_THAT(compact.value(type).slots, ElementsAre(Slot::Int32, Slot::Int64, Slot::Pointer, Slot::Int8));
  EXPECT_THAT(compact.value(type).caseSlots, ElementsAre(ElementsAre(1, 2), ElementsAre(2, 1, 3)));
}

TEST_F(LayoutTest, GivesASingleCaseNoTag) {
  EXPECT_THAT(compact.value(types.add(VariantType{"V", {{"A", {floatType}}}, VariantForm::Unboxed})).slots,
              ElementsAre(Slot::Float));
}

TEST_F(LayoutTest, SizesSequences) {
  EXPECT_EQ(compact.sequence(strType).bytes(9), 32);
  EXPECT_EQ(compact.sequence(types.array(unitType)).bytes(100), 16);
  EXPECT_EQ(compact.sequence(types.array(types.tuple({boolType, intType}))).stride, 16);
  EXPECT_EQ(clr.sequence(types.array(int32Type)).bytes(3), 40);
  EXPECT_EQ(clr.sequence(textType).bytes(1), 24);
  EXPECT_EQ(clr.sequence(textType).bytes(2), 32);
}

} // namespace
} // namespace funarg::ir

// The `defunc` pass, and `defunc-some` and `guard`, which `best` uses in its place.
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using ir::ObjectKind;
using ir::VariantForm;

Lowered defunc(const std::string& source) { return {source, "flat,defunc"}; }

/// The variant that a function takes as its first parameter.
const ir::VariantType& firstParameter(const Lowered& lowered, llvm::StringRef function) {
  return lowered.module.types.variant(lowered.module.typeOf(lowered.function(function).body.params.front()));
}

TEST(Defunc, ASetBecomesAnUnboxedVariantAndItsCallsDirect) {
  const Lowered lowered =
      defunc("fn call(f) { f(2) }  fn main() { let n = 5; print(call(x => x + n), call(x => -x)); }");
  EXPECT_EQ(firstParameter(lowered, "call").cases.size(), 2);
  EXPECT_EQ(firstParameter(lowered, "call").form, VariantForm::Unboxed);
  EXPECT_EQ(lowered.objects(), 0);
  EXPECT_EQ(lowered.run.profile.indirectCallCount(), 0);
}

TEST(Defunc, FunctionsOfOneTypeThatNeverMeetAreInDifferentSets) {
  const Lowered lowered = defunc("fn a(f) { f(1) }  fn b(f) { f(2) }  fn main() { print(a(x => x), b(x => -x)); }");
  EXPECT_EQ(firstParameter(lowered, "a").cases.size(), 1);
  EXPECT_EQ(firstParameter(lowered, "b").cases.size(), 1);
}

TEST(Defunc, FunctionsMeetThroughOpaque) {
  const Lowered lowered = defunc("fn a(f) { f(1) }  fn main() { print(a(opaque(x => x)), opaque(x => -x)(2)); }");
  EXPECT_EQ(firstParameter(lowered, "a").cases.size(), 2);
}

TEST(Defunc, ASetThatContainsItselfIsAUnionOfObjects) {
  const Lowered lowered = defunc(R"(
    fn wrap(f) { x => f(x) + 1 }
    fn main() { var f = x => x; for _ in 0..3 { f = wrap(f); } print(f(0)); })");
  EXPECT_EQ(firstParameter(lowered, "wrap").form, VariantForm::Union);
  EXPECT_EQ(lowered.objects(), 3) << "the innermost function captures nothing, so it is static";
  EXPECT_THAT(lowered, hasRemark("boxed: this set contains itself"));
}

TEST(Defunc, ASetThatReachesItselfThroughACellIsNotBoxed) {
  const Lowered lowered =
      defunc("fn main() { var f = n => 0; f = n => if n == 0 { 1 } else { f(n - 1) }; print(f(3)); }");
  EXPECT_EQ(lowered.objects(ObjectKind::Closure), 0);
}

TEST(Defunc, EightWordsAreUnboxedAndNineAreNot) {
  const auto objects = [](const std::string& sum) {
    return defunc("fn make(a, b, c, d, e, f, g, h, i) { () => " + sum +
                  " }  fn main() { print(make(1, 2, 3, 4, 5, 6, 7, 8, 9)()); }")
        .objects();
  };
  EXPECT_EQ(objects("a + b + c + d + e + f + g + h"), 0);
  EXPECT_EQ(objects("a + b + c + d + e + f + g + h + i"), 1);
}

TEST(Defunc, ACallThatNoFunctionReachesStillCompiles) {
  EXPECT_EQ(defunc("fn main() { let none: [fn() -> int] = []; for i in 0..len(none) { print(none[i]()); } print(1); }")
                .run.output,
            "1\n");
}

std::string treeOfClosures(int operators) {
  std::string source = "fn main() { var tree = x => x; let n = arg(0, 1); if n < 0 { tree = x => n; }";
  for (int index = 0; index < operators; ++index)
    source += "{ let a = tree; let b = tree; tree = x => a(x) + b(x) + " + std::to_string(index) + "; }";
  return source + "print(tree(1)); }";
}

TEST(DefuncSome, LeavesCodePointersOnlyWhereMembersCallEachOtherFromManyPlaces) {
  EXPECT_EQ(Lowered(treeOfClosures(2), "flat,defunc-some").run.profile.indirectCallCount(), 0);
  EXPECT_EQ(Lowered(treeOfClosures(3), "flat,defunc-some").run.profile.indirectCallCount(), 1 + 2 + 4 + 8);
}

TEST(Guard, CallsTheLeavesOfATreeDirectly) {
  EXPECT_EQ(Lowered(treeOfClosures(3), "flat,guard").run.profile.indirectCallCount(), 1 + 2 + 4);
}

TEST(Guard, LeavesACallWithManyTrivialTargets) {
  const std::string source = "fn main() { let all = [() => 1, () => 2, () => 3, () => 4]; print(all[arg(0, 0)]()); }";
  EXPECT_EQ(Lowered(source, "flat,guard").run.profile.indirectCallCount(), 1);
}

} // namespace
} // namespace funarg::test

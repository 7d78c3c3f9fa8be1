// The registry and the runner.
#include "ir/traverse.h"
#include "strategies/runner.h"
#include "tests/strategies/lowered.h"

namespace funarg::test {
namespace {

using namespace strategies;
using testing::HasSubstr;

constexpr const char* counter = "fn main() {\n  var n = 0;\n  let next = () => { n += 1; n };\n  print(next());\n}";

std::string refusalOf(const std::vector<std::string>& passes) {
  return llvm::toString(registry().pipeline(passes).takeError());
}

std::string errorOf(const Pipeline& pipeline) {
  ir::Module module = compile(counter);
  return llvm::toString(runPipeline(pipeline, module).takeError());
}

TEST(Registry, FindsAStrategyByItsAlias) { EXPECT_EQ(unwrap(registry().strategy("lambda-lifting")).name, "lift"); }

TEST(Registry, ListsTheChoicesAfterAnUnknownName) {
  EXPECT_THAT(llvm::toString(registry().strategy("falt").takeError()), HasSubstr("`falt`; the strategies are flat, "));
  EXPECT_THAT(refusalOf({"flat", "best"}), HasSubstr("unknown pass `best`; the passes are lift, "));
}

TEST(Registry, RefusesImpossibleOrdersByNameAndReason) {
  EXPECT_THAT(refusalOf({"flat", "linked"}), HasSubstr("`flat` and `linked` are both conversions"));
  EXPECT_THAT(refusalOf({"flat", "lift"}), HasSubstr("`lift` cannot follow `flat`: it works on lambdas"));
  EXPECT_THAT(refusalOf({"defunc", "flat"}), HasSubstr("`defunc` cannot come before `flat`"));
  EXPECT_THAT(refusalOf({"flat", "stack", "cache"}), HasSubstr("`stack` must come last"));
  EXPECT_THAT(refusalOf({"cache"}), HasSubstr("`cache` needs a conversion before it"));
  EXPECT_THAT(refusalOf({"lift"}), HasSubstr("`lift` needs a conversion after it"));
  EXPECT_EQ(refusalOf({"lift", "roslyn", "cache", "defunc", "cache", "stack"}), "");
}

TEST(Registry, SetsOptionsAndNamesTheRightOnes) {
  const Pipeline tuned = unwrap(registry().pipeline({"lift:force:max-args=2", "flat"}));
  EXPECT_EQ(spell(tuned.passes[0]), "lift:force=1:max-args=2");
  EXPECT_THAT(refusalOf({"lift:args=2", "flat"}),
              HasSubstr("no option `args`; its options are max-args, max-growth, max-carried, force"));
  EXPECT_THAT(refusalOf({"flat:x=1"}), HasSubstr("`flat` has no options"));
  for (const char* wrong : {"lift:max-args", "lift:max-args=", "lift:max-args=-1", "lift:max-args=two", "lift:force=2"})
    EXPECT_THAT(refusalOf({wrong, "flat"}), HasSubstr("takes a number from 0 to")) << wrong;
  EXPECT_THAT(refusalOf({"lift:force:force=0", "flat"}), HasSubstr("is set twice"));
}

TEST(Options, MoveTheLimitsOfLifting) {
  constexpr const char* source = "fn f(a, b) { fn g(x) { a + b + x } x => g(x) } fn main() { print(f(1, 2)(3)); }";
  EXPECT_THAT(Lowered(source, "lift,flat"), hasRemark("would grow"));
  EXPECT_THAT(Lowered(source, "lift:max-growth=1,flat"), hasRemark("lifted: it is only ever called"));
  EXPECT_THAT(Lowered(source, "lift:max-growth=1:max-args=2,flat"), hasRemark("more than 2 arguments"));
  EXPECT_EQ(Lowered(source, "lift:force:max-args=2,flat").parameters("g"), "(a, b, x)");
}

void doNothing(ir::Module&, Journal&) {}

TEST(Runner, HoldsAPassToItsContract) {
  const Pass flat = pipeline("flat").passes[0];
  const auto errorAfterFlat = [&](Pass pass, Contract contract) {
    pass.contract = std::move(contract);
    ir::Module module = compile("fn call(f) { f() } fn main() { let n = opaque(1); print(call(() => n)); }");
    return llvm::toString(runPipeline({"", {flat, pass}}, module).takeError());
  };
  const Pass idle{"idle", "", Stage::AfterConversion, doNothing};
  EXPECT_EQ(errorAfterFlat(idle, {.adds = Forms{}}), "");
  EXPECT_THAT(errorAfterFlat(idle, {.refuses = {Form::IndirectCall}}),
              HasSubstr("`idle` cannot take this indirect call"));
  EXPECT_THAT(errorAfterFlat(idle, {.removes = {Form::CodePointer}}), HasSubstr("which it promises to remove"));
  EXPECT_THAT(errorAfterFlat(pipeline("stack").passes[1], {.adds = Forms{}}),
              HasSubstr("`stack` made this object on the stack, which its contract does not list"));
}

TEST(Registry, AddsAllOfAPluginOrNothing) {
  Registry extended;
  const Pass idle{"idle", "", Stage::AfterConversion, doNothing};
  const auto add = [&](const Plugin& plugin) { return llvm::toString(extended.add(plugin)); };
  EXPECT_THAT(add({{idle}, {{"idle", "", {"idle", "flat"}}}}),
              HasSubstr("in strategy `idle`, `idle` cannot come before"));
  EXPECT_THAT(add({{idle}, {{"flat", "", {"flat"}}}}), HasSubstr("already a strategy named `flat`"));
  EXPECT_THAT(add({{idle, idle}}), HasSubstr("already a pass named `idle`"));
  EXPECT_THAT(add({{{"a,b", "", Stage::Last, doNothing}}}), HasSubstr("`a,b` cannot be the name of a pass"));
  EXPECT_EQ(add({{idle}, {{"idle", "", {"flat", "idle"}}}}), "");
  EXPECT_EQ(unwrap(extended.strategy("idle")).passes.size(), 2);
}

TEST(Runner, NoneRefusesALambdaAtItsPosition) {
  EXPECT_THAT(errorOf(pipeline("none")), HasSubstr("3:14: this lambda needs a conversion"));
}

TEST(Runner, NamesAConversionThatLeavesALambda) {
  EXPECT_THAT(errorOf({"lazy", {{"lazy", "", Stage::Conversion, doNothing}}}),
              HasSubstr("pass `lazy` left this lambda unconverted"));
}

TEST(Runner, NamesAPassThatLeavesInvalidIr) {
  const auto dropDeclarations = [](ir::Module& module, Journal&) {
    for (ir::Function& function : module.functions)
      std::erase_if(function.body.stmts, [](const ir::Stmt& stmt) { return stmt.as<ir::Copy>() != nullptr; });
  };
  EXPECT_THAT(errorOf({"", {{"careless", "", Stage::BeforeConversion, dropDeclarations}}}),
              HasSubstr("pass `careless` left invalid IR"));
}

TEST(Runner, ASecondConversionChangesNothing) {
  const ir::Module converted = lower(compile(counter), "flat");
  for (const char* again : {"flat", "linked", "display", "roslyn", "lift"})
    EXPECT_EQ(dump(lower(converted, again)), dump(converted)) << again;
}

} // namespace
} // namespace funarg::test

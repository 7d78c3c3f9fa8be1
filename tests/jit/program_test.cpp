// What a measurement relies on: repeatable runs, exact counts, and listings that LLVM reads.
#include "tests/jit/native.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace funarg::test {
namespace {

ir::Module countingProgram() {
  return lower(compile(R"(
    var calls = 0;
    fn adder(amount) { x => { calls += 1; x + amount } }
    fn main() { for i in 0..10 { adder(i); } print(adder(2)(3), calls); })"),
               "flat");
}

TEST(Program, StartsEachRunAfreshAtEveryCopy) {
  jit::Program program = compileNative(countingProgram(), 2);
  for (const unsigned copy : {0, 1, 2, 0}) EXPECT_EQ(run(program, {.copy = copy}).output, "5 1\n");
}

TEST(Program, MakesEvenTheObjectsThatNothingUses) {
  for (const unsigned optLevel : {0, 1, 2, 3}) {
    jit::Program program = compileNative(countingProgram(), optLevel);
    EXPECT_EQ(run(program).allocatedBytes, 11 * 24) << "-O" << optLevel; // A header, the code and `amount`.
  }
}

TEST(Program, CountsWhatTheInterpreterCounts) {
  const ir::Module module = countingProgram();
  EXPECT_EQ(runNative(module).profile, interpret(module).profile);
}

TEST(Program, GrowsInProportionToTheFieldsOfAnEnvironment) {
  const auto codeBytesFor = [](int variables) {
    std::string source = "let kept = array(1, () => 0); fn main() {";
    for (int index = 0; index < variables; ++index) source += "let n = arg(0, 1); kept[0] = () => n; print(kept[0]());";
    return compileNative(lower(compile(source + "}"), "display"), 2).codeBytes();
  };
  EXPECT_LT(codeBytesFor(80), 5 * codeBytesFor(20));
}

TEST(Program, NeedsAConversion) {
  EXPECT_THAT(toString(jit::Program::compile(compile("fn main() { opaque(() => 1); }"), {}).takeError()),
              testing::HasSubstr("closure conversion"));
}

TEST(Listing, IsValidLlvmWithTheSourcesNames) {
  for (const jit::Listing listing : {jit::Listing::Llvm, jit::Listing::OptimizedLlvm}) {
    const std::string text = unwrap(jit::list(countingProgram(), {}, listing));
    llvm::LLVMContext context;
    llvm::SMDiagnostic problem;
    const std::unique_ptr<llvm::Module> parsed = llvm::parseAssemblyString(text, problem, context);
    ASSERT_TRUE(parsed) << problem.getMessage().str();
    EXPECT_FALSE(llvm::verifyModule(*parsed, &llvm::errs()));
    if (listing == jit::Listing::Llvm) {
      EXPECT_THAT(text, testing::HasSubstr("@adder(i64 %amount)"));
    }
  }
}

TEST(Linking, TakesThousandsOfFunctionsThatAllReachEachOther) {
  const std::string source = repeat(3'000, "fn step#(n) { if n == 0 { # } else { step@(n - 1) + step0(0) } }") +
                             "fn step3000(n) { step0(n) } fn main() { print(step0(4500)); }";
  jit::Program program = compileNative(lower(compile(source), "flat"), 0);
  EXPECT_EQ(run(program).output, "1500\n");
}

} // namespace
} // namespace funarg::test

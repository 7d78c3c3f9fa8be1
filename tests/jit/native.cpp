#include "tests/jit/native.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace funarg::test {

namespace {

Observation expectSameRuns(const ir::Module& module, std::initializer_list<unsigned> optLevels) {
  using enum jit::GcStress;
  Observation expected = interpret(module);
  for (const unsigned optLevel : optLevels) {
    jit::Program program = compileNative(module, optLevel);
    for (const jit::GcStress stress : {Off, EveryAllocation, Frequent}) {
      SCOPED_TRACE(testing::Message() << "-O" << optLevel << ", stress " << static_cast<int>(stress));
      const Observation seen = run(program, {.stress = stress});
      EXPECT_EQ(seen.output, expected.output);
      EXPECT_EQ(seen.failure(), expected.failure());
      EXPECT_EQ(seen.allocatedBytes, expected.profile.allAllocations().bytes);
    }
  }
  return expected;
}

} // namespace

std::string expectAsInterpreted(llvm::StringRef source, llvm::StringRef passes) {
  const Observation expected = expectSameRuns(lower(compile(source), passes), {0, 2});
  return expected.output + expected.failure();
}

std::string expectLoweredAsInterpreted(llvm::StringRef source) {
  ir::Module module = compile(lowered + source.str());
  const Observation expected = expectSameRuns(module, {0, 3});
  EXPECT_EQ(runNative(module, 0, {.stress = jit::GcStress::Frequent, .findRetained = true}).profile, expected.profile);
  module.defaultLayout = ir::Layout::Clr;
  expectSameRuns(module, {2});
  return expected.output + expected.failure();
}

std::string optimizedCodeOf(llvm::StringRef source, llvm::StringRef function) {
  const std::string listing = unwrap(jit::list(compile(lowered + source.str()), {}, jit::Listing::OptimizedLlvm));
  for (const llvm::StringRef definition : llvm::split(listing, "\ndefine "))
    if (definition.split('\n').first.contains(("@" + function + "(").str())) return definition.split("\n}").first.str();
  throw std::runtime_error("the listing has no function " + function.str());
}

NativeRun runAlone(llvm::StringRef source, jit::RunOptions options, llvm::StringRef passes, bool instrumented) {
  std::string output;
  llvm::raw_string_ostream stream(output);
  options.invocation.output = &stream;
  return {compileNative(lower(compile(source), passes), 2, instrumented).run(options), output};
}

} // namespace funarg::test

#include "tests/jit/native.h"

#include <llvm/Support/raw_ostream.h>

namespace funarg::test {

std::string expectAsInterpreted(llvm::StringRef source, llvm::StringRef passes) {
  using enum jit::GcStress;
  const ir::Module module = lower(compile(source), passes);
  const Observation expected = interpret(module);
  for (const unsigned optLevel : {0, 2}) {
    jit::Program program = compileNative(module, optLevel);
    for (const jit::GcStress stress : {Off, EveryAllocation, Frequent}) {
      SCOPED_TRACE(testing::Message() << "-O" << optLevel << ", stress " << static_cast<int>(stress));
      const Observation seen = run(program, {.stress = stress});
      EXPECT_EQ(seen.output, expected.output);
      EXPECT_EQ(seen.failure(), expected.failure());
      EXPECT_EQ(seen.allocatedBytes, expected.profile.allAllocations().bytes);
    }
  }
  return expected.output + expected.failure();
}

NativeRun runAlone(llvm::StringRef source, jit::RunOptions options, llvm::StringRef passes, bool instrumented) {
  std::string output;
  llvm::raw_string_ostream stream(output);
  options.invocation.output = &stream;
  return {compileNative(lower(compile(source), passes), 2, instrumented).run(options), output};
}

} // namespace funarg::test

// Runs a module in the interpreter or as native code.
#include "ir/interpreter/interpreter.h"
#include "strategies/dispatch/pruning.h"
#include "tests/support/support.h"

#include <llvm/Support/raw_ostream.h>

#include <sstream>

namespace funarg::test {

std::string Observation::failure() const {
  if (!outcome.failure) return {};
  std::ostringstream text;
  text << outcome.failure->where << ": " << outcome.failure->message;
  return text.str();
}

Observation interpret(const ir::Module& module, ir::Invocation invocation) {
  Observation seen;
  llvm::raw_string_ostream output(seen.output);
  invocation.output = &output;
  onLargeStack([&] {
    ir::Interpretation result = ir::interpret(module, module.defaultLayout, invocation);
    seen.outcome = std::move(result.outcome);
    seen.profile = std::move(result.profile);
  });
  return seen;
}

jit::Program compileNative(const ir::Module& module, unsigned optLevel, bool instrumented) {
  const jit::CompileOptions options{
      .optLevel = optLevel, .layout = module.defaultLayout, .instrumented = instrumented, .verifySafepoints = true};
  std::optional<jit::Program> program;
  onLargeStack([&] {
    ir::Module pruned = module;
    strategies::emptyDeadFunctions(pruned);
    program = unwrap(jit::Program::compile(pruned, options));
  });
  return std::move(*program);
}

Observation run(jit::Program& program, jit::RunOptions options) {
  Observation seen;
  llvm::raw_string_ostream output(seen.output);
  options.invocation.output = &output;
  jit::RunResult result = program.run(options);
  seen.outcome = std::move(result.outcome);
  seen.profile = std::move(result.profile);
  seen.allocatedBytes = result.allocatedBytes;
  return seen;
}

Observation runNative(const ir::Module& module, unsigned optLevel, jit::RunOptions options) {
  jit::Program program = compileNative(module, optLevel, true);
  return run(program, std::move(options));
}

} // namespace funarg::test

namespace funarg::ir {

std::ostream& operator<<(std::ostream& out, SourceLoc where) { return out << where.line << ':' << where.column; }

std::ostream& operator<<(std::ostream& out, AllocationCount count) {
  return out << count.objects << " objects, " << count.bytes << " bytes";
}

std::ostream& operator<<(std::ostream& out, const Profile& profile) {
  for (const auto& [site, count] : profile.sites)
    out << "\n  " << site.where << ' ' << nameOf(site.kind) << ": " << count;
  for (const auto& [where, count] : profile.indirectCalls) out << "\n  " << where << " indirect calls: " << count;
  if (const ReferenceCounts& counts = profile.references; counts != ReferenceCounts{})
    out << "\n  retains " << counts.retains << ", releases " << counts.releases << ", frees " << counts.frees
        << ", leaked " << counts.leakedBytes;
  return out;
}

} // namespace funarg::ir

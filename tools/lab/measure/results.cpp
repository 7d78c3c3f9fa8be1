// Fills in results from programs, pipelines and runs.
#include "tools/lab/measure/results.h"

namespace funarg::lab {

Result::Result(const Program& program, const strategies::Pipeline& pipeline)
    : strategy(pipeline.name), frontendTime(program.frontendTime) {
  for (const auto& pass : pipeline.passes) passes.push_back(spell(pass));
}

void Result::setOutcome(ir::Outcome ending) {
  outcome = std::move(ending);
  if (outcome.failure)
    status = outcome.failure->cause == ir::Failure::Cause::Timeout ? Status::Timeout : Status::Failed;
}

void Result::setTime(std::chrono::nanoseconds nanoseconds) {
  const auto sample = static_cast<double>(nanoseconds.count());
  samples = {sample};
  time = {sample, sample, sample};
}

Comparison::Comparison(const Program& program, const Options& options)
    : source(program.source), args(options.invocation.args), optLevel(options.optLevel),
      layout(compileOptions(options, program).layout) {}

const Result* Comparison::find(llvm::StringRef strategy) const {
  const auto found = llvm::find_if(results, [&](const Result& result) { return result.strategy == strategy; });
  return found == results.end() ? nullptr : &*found;
}

Machine thisMachine() { return {jit::hostCpuName(), jit::llvmVersion(), FUNARG_VERSION}; }

CollectorCost collectorCostOf(const jit::RunResult& run) {
  return {run.minorCollections, run.majorCollections, static_cast<double>(run.gcTime.count()), run.promotedBytes,
          run.pageFaults};
}

const char* nameOf(Status status) {
  constexpr std::array names{"ok", "failed", "timeout"};
  return names[static_cast<size_t>(status)];
}

const char* nameOf(Agreement agreement) {
  constexpr std::array names{"same", "different", "unchecked"};
  return names[static_cast<size_t>(agreement)];
}

const char* nameOf(ir::Layout layout) { return layout == ir::Layout::Clr ? "clr" : "compact"; }

} // namespace funarg::lab

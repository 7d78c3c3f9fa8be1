// Fills in results from programs, pipelines and runs.
#include "tools/lab/measure/results.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

/// What the strategy is, and then what its passes do.
std::string describe(const strategies::Pipeline& pipeline) {
  std::string text = pipeline.description;
  if (pipeline.passes.size() > 1 || text.empty()) {
    const auto steps = llvm::map_range(pipeline.passes, [](const strategies::Pass& pass) { return pass.description; });
    text += (text.empty() ? "its passes " : ". Its passes ") + llvm::join(steps, "; ");
  }
  text.front() = llvm::toUpper(text.front());
  return text + ".";
}

} // namespace

Result::Result(const Program& program, const strategies::Pipeline& pipeline)
    : strategy(pipeline.name), setting(pipeline.setting), frontendTime(program.frontendTime),
      description(describe(pipeline)) {
  for (const auto& pass : pipeline.passes) passes.push_back(spell(pass));
  if (program.module.isCounted) setting.memory = strategies::Memory::Counted;
}

void Result::setOutcome(ir::Outcome ending) {
  outcome = std::move(ending);
  if (outcome.failure) status = statusOf(outcome.failure);
}

void Result::setTime(std::chrono::nanoseconds nanoseconds) {
  const auto sample = static_cast<double>(nanoseconds.count());
  samples = {sample};
  time = {sample, sample, sample};
}

Comparison::Comparison(const Program& program, const Options& options)
    : source(program.source), args(options.invocation.args), optLevel(options.optLevel),
      layout(compileOptions(options, program).layout), language(program.language) {}

const Result* Comparison::find(llvm::StringRef strategy) const {
  const auto found = llvm::find_if(results, [&](const Result& result) { return result.strategy == strategy; });
  return found == results.end() ? nullptr : &*found;
}

Machine thisMachine() { return {jit::hostCpuName(), jit::llvmVersion(), FUNARG_VERSION}; }

CollectorCost collectorCostOf(const jit::RunResult& run) {
  return {run.minorCollections, run.majorCollections, static_cast<double>(run.gcTime.count()), run.promotedBytes,
          run.pageFaults};
}

Status statusOf(const std::optional<ir::Failure>& failure) {
  if (!failure) return Status::Ok;
  return failure->cause == ir::Failure::Cause::Timeout ? Status::Timeout : Status::Failed;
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
const char* nameOf(strategies::Memory memory) { return memory == strategies::Memory::Counted ? "rc" : "gc"; }

const char* nameOf(ir::Unit unit) {
  constexpr std::array names{"program", "file", "function"};
  return names[static_cast<size_t>(unit)];
}

std::string nameOf(strategies::Setting setting) {
  return nameOf(setting.memory) +
         (setting.unit == ir::Unit::Program ? ", whole program" : std::string(", by ") + nameOf(setting.unit));
}

} // namespace funarg::lab

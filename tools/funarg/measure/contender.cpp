// Compiles one strategy, and turns runs of it into samples.
#include "tools/funarg/measure/contender.h"

#include "ir/printer.h"
#include "tools/funarg/measure/counting.h"

#include <llvm/Support/raw_sha1_ostream.h>

namespace funarg::tools {
namespace {

using namespace std::chrono_literals;

/// Runs are batched up to this length, at which the clock's resolution no longer matters.
constexpr std::chrono::nanoseconds batchTime = 2ms;
/// A run shorter than this would notice the caches and branch predictors that another strategy left behind.
constexpr std::chrono::nanoseconds briefTime = 10ms;
/// Instrumented code is slower, and collects more.
constexpr int countingTimeoutFactor = 10;

} // namespace

Contender::Contender(const Program& program, const strategies::Pipeline& pipeline, const Options& options)
    : program_(program), options_(options), compiled_(program, pipeline), runOptions_(runOptions(options)) {
  llvm::handleAllErrors(compile(pipeline), [&](const CommandError& error) {
    compiled_.setOutcome({.failure = ir::Failure{.where = error.where, .message = error.text}});
  });
  result_ = compiled_;
  runOptions_.timeout = std::chrono::ceil<std::chrono::nanoseconds>(options.timeoutSeconds * 1s);
}

llvm::Error Contender::compile(const strategies::Pipeline& pipeline) {
  auto lowered = lower(program_, pipeline);
  if (!lowered) return lowered.takeError();
  lowered_ = std::move(*lowered);
  compiled_.passTime = lowered_->passTime;

  const Stopwatch stopwatch;
  auto native = compileNative(program_, *lowered_, compileOptions(options_, program_));
  if (!native) return native.takeError();
  compiled_.llvmTime = stopwatch.elapsed();
  compiled_.codeBytes = native->codeBytes();
  native_ = std::move(*native);
  return options_.format == Format::Html ? keepListings() : llvm::Error::success();
}

llvm::Error Contender::keepListings() {
  auto listing = jit::list(lowered_->module, compileOptions(options_, program_), jit::Listing::OptimizedLlvm);
  if (!listing) return failIn(program_.source, ExitStatus::BadInput, listing.takeError());
  compiled_.llvmListing = std::move(*listing);
  compiled_.irListing = ir::print(lowered_->module);
  compiled_.remarks = lowered_->journal.remarks;
  return llvm::Error::success();
}

jit::RunResult Contender::runOnce(llvm::raw_ostream* output) {
  runOptions_.invocation.output = output;
  jit::RunResult run = native_->run(runOptions_);
  runOptions_.invocation.output = nullptr;
  result_.setOutcome(run.outcome);
  return run;
}

llvm::Error Contender::start(const std::vector<std::string>& args) {
  result_ = compiled_;
  behaviour_.reset();
  collectorCosts_.clear();
  if (!result_.isOk()) return llvm::Error::success();
  runOptions_.invocation.args = args;
  runOptions_.placement = 0;

  llvm::raw_sha1_ostream output;
  const jit::RunResult first = runOnce(&output);
  const auto& failure = first.outcome.failure;
  if (!failure || failure->cause == ir::Failure::Cause::Program)
    behaviour_ = {output.sha1(), first.outcome.exitStatus, failure.has_value()};
  if (failure) return llvm::Error::success();
  isBrief_ = first.time < briefTime;
  if (isBrief_) chooseBatchSize();

  jit::RunOptions counting = runOptions_;
  *counting.timeout *= countingTimeoutFactor;
  return countAllocations(program_, *lowered_, compileOptions(options_, program_), counting, first.allocatedBytes,
                          result_);
}

void Contender::chooseBatchSize() {
  const Stopwatch stopwatch;
  for (runOnce(); result_.isOk() && stopwatch.elapsed() < batchTime; runOnce()) ++result_.runsPerSample;
}

std::optional<double> Contender::sample(unsigned placement) {
  runOptions_.placement = placement;
  if (isBrief_ && result_.isOk()) runOnce();

  std::chrono::nanoseconds time{}, gcTime{};
  CollectorCost cost;
  for (unsigned count = 0; count < result_.runsPerSample && result_.isOk(); ++count) {
    const jit::RunResult run = runOnce();
    time += run.time;
    gcTime += run.gcTime;
    cost = collectorCostOf(run);
  }
  if (!result_.isOk()) return std::nullopt;
  cost.nanoseconds = static_cast<double>(gcTime.count()) / result_.runsPerSample;
  collectorCosts_.push_back(cost);
  return std::max(1.0, static_cast<double>(time.count()) / result_.runsPerSample); // Ratios divide by it.
}

Result Contender::finish(std::vector<double> samples) {
  if (result_.isOk()) {
    result_.samples = std::move(samples);
    result_.time = estimateTime(result_.samples);
    llvm::sort(collectorCosts_,
               [](const auto& left, const auto& right) { return left.nanoseconds < right.nanoseconds; });
    result_.collector = collectorCosts_[(collectorCosts_.size() - 1) / 2];
  }
  return result_;
}

} // namespace funarg::tools

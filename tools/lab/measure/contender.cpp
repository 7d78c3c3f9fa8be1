// Compiles one strategy, and turns runs of it into samples.
#include "tools/lab/measure/contender.h"

#include "ir/printer.h"
#include "tools/lab/measure/counting.h"
#include "tools/lab/measure/schedule.h"

#include <llvm/Support/MathExtras.h>
#include <llvm/Support/raw_sha1_ostream.h>

namespace funarg::lab {
namespace {

using namespace std::chrono_literals;

/// A run shorter than this would notice the caches and branch predictors that another strategy left behind.
constexpr std::chrono::nanoseconds briefTime = 10ms;
/// Instrumented code is slower, and collects more.
constexpr int countingTimeoutFactor = 10;

} // namespace

Contender::Contender(const Program& program, const strategies::Pipeline& pipeline, const Options& options)
    : program_(program), options_(options), compiled_(program, pipeline) {
  llvm::handleAllErrors(compile(pipeline), [&](const CommandError& error) {
    compiled_.setOutcome({.failure = ir::Failure{.where = error.where, .message = error.text}});
  });
  result_ = compiled_;
}

llvm::Error Contender::compile(const strategies::Pipeline& pipeline) {
  auto lowered = applyPasses(program_, pipeline);
  if (!lowered) return lowered.takeError();
  lowered_ = std::move(*lowered);
  compiled_.passTime = lowered_->passTime;

  const Stopwatch stopwatch;
  auto native = compileNative(program_, *lowered_, compileOptions(options_, program_));
  if (!native) return native.takeError();
  compiled_.llvmTime = stopwatch.elapsed();
  compiled_.codeBytes = native->codeBytes();
  native_ = std::move(*native);
  return options_.keepsListings ? keepListings() : llvm::Error::success();
}

llvm::Error Contender::keepListings() {
  auto listing = listNative(program_, *lowered_, compileOptions(options_, program_), jit::Listing::OptimizedLlvm);
  if (!listing) return listing.takeError();
  compiled_.llvmListing = std::move(*listing);
  compiled_.irListing = ir::print(lowered_->module);
  compiled_.remarks = remarksOf(lowered_->journal, program_.source);
  return llvm::Error::success();
}

jit::RunResult Contender::runOnce(llvm::raw_ostream* output) {
  runOptions_.invocation.output = output;
  jit::RunResult run = native_->run(runOptions_);
  runOptions_.invocation.output = nullptr;
  result_.setOutcome(run.outcome);
  return run;
}

void Contender::start(const std::vector<std::string>& args, std::chrono::nanoseconds patience) {
  result_ = compiled_;
  behaviour_.reset();
  collectorCosts_.clear();
  if (!result_.isOk()) return;

  runOptions_ = runOptions(options_);
  runOptions_.invocation.args = args;
  runOptions_.timeout = patience;
  llvm::raw_sha1_ostream output;
  first_ = runOnce(&output);
  result_.outputDigest = output.sha1();
  const auto& failure = first_.outcome.failure;
  if (!failure || failure->cause == ir::Failure::Cause::Program)
    behaviour_ = {result_.outputDigest, first_.outcome.exitStatus, failure.has_value()};
}

llvm::Error Contender::prepare(uint64_t nurseryBytes) {
  if (!result_.isOk()) return llvm::Error::success();
  runOptions_.timeout = timeoutOf(options_);
  jit::RunOptions counting = runOptions_;
  *counting.timeout *= countingTimeoutFactor;

  runOptions_.nurseryBytes = nurseryBytes;
  runOptions_.nurseryFollowsStack = false;
  isBrief_ = first_.time < briefTime;
  if (isBrief_) chooseBatchSize();
  return countAllocations(program_, *lowered_, compileOptions(options_, program_), counting, first_.allocatedBytes,
                          result_);
}

void Contender::chooseBatchSize() {
  result_.runsPerSample = chooseBatch([&] {
    const Stopwatch stopwatch;
    if (result_.isOk()) runOnce();
    return stopwatch.elapsed();
  });
}

std::optional<double> Contender::sample(unsigned copy) {
  runOptions_.copy = copy;
  // Where in a program's own rhythm the collections fall is luck, so the copies also take 0, 1/2, 1/4, 3/4...
  runOptions_.nurseryHeadStart = runOptions_.nurseryBytes * llvm::reverseBits<uint8_t>(copy) / 256;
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
    // The counts are those of the first round, which every comparison repeats.
    result_.collector = collectorCosts_.front();
    llvm::sort(collectorCosts_,
               [](const auto& left, const auto& right) { return left.nanoseconds < right.nanoseconds; });
    const CollectorCost& median = collectorCosts_[(collectorCosts_.size() - 1) / 2];
    result_.collector.nanoseconds = median.nanoseconds;
    result_.collector.pageFaults = median.pageFaults;
  }
  return result_;
}

} // namespace funarg::lab

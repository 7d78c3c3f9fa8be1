// Each sample is one run of the harness, so samples are interleaved and spread over code copies as `compare`'s are.
#include "frontend/benchmarks.h"

#include "tools/lab/bench/harness.h"
#include "tools/lab/measure/schedule.h"

#include <llvm/Support/GlobPattern.h>

namespace funarg::lab {
namespace {

using namespace std::chrono_literals;

constexpr Batches oneSample{.batchTime = 4ms};
/// .NET optimises a method only after it has been called for a while, and again with a profile.
constexpr Batches dotnetSamples{.batchTime = 20ms, .warmTime = 1s, .count = 15};
constexpr Batches rehearsedCalls{.calls = 1'000'000};
constexpr double secondsPerGroup = 2;

/// Bytes are a mean over a round number of calls, so that they do not vary with the machine's speed.
uint64_t callsToCount(double nanosecondsPerCall) {
  uint64_t calls = 1000;
  while (calls > 1 && static_cast<double>(calls) * nanosecondsPerCall > 1e9) calls /= 10;
  return calls;
}

bool areOfOneGroup(const BenchmarkCase& left, const BenchmarkCase& right) {
  return left.className == right.className && left.parameters == right.parameters;
}

/// That of its category, or else the only one.
const BenchmarkResult* baselineOf(const BenchmarkResult& result, llvm::ArrayRef<BenchmarkResult> results) {
  std::vector<const BenchmarkResult*> baselines;
  for (const BenchmarkResult& other : results) {
    if (!other.benchmark.isBaseline || other.strategy != result.strategy ||
        !areOfOneGroup(other.benchmark, result.benchmark))
      continue;
    if (other.benchmark.category == result.benchmark.category) return &other;
    baselines.push_back(&other);
  }
  return baselines.size() == 1 ? baselines.front() : nullptr;
}

void addRatios(llvm::MutableArrayRef<BenchmarkResult> results, bool sharesRounds) {
  for (BenchmarkResult& result : results) {
    const BenchmarkResult* baseline = baselineOf(result, results);
    if (!baseline || baseline->failure || result.failure) continue;
    result.ratio = baseline == &result ? Estimate{1, 1, 1}
                   : sharesRounds      ? estimateRatio(result.samples, baseline->samples)
                                       : estimateQuotient(result.time, baseline->time);
  }
}

/// A result that is being measured, and the code for it.
struct Entrant {
  BenchmarkResult& result;
  jit::Program& native;

  /// Notes a failure in the result.
  std::optional<Batch> run(Batches batches, jit::RunOptions options, uint64_t* nurseryWanted = nullptr) const {
    if (result.failure) return std::nullopt;
    std::string text;
    llvm::raw_string_ostream output(text);
    options.invocation.output = &output;
    options.invocation.args = argumentsFor(result.benchmark, batches);
    const jit::RunResult run = native.run(options);
    if (nurseryWanted) *nurseryWanted = std::max(*nurseryWanted, run.nurseryBytes);
    result.failure = run.outcome.failure;
    const std::vector<Batch> measured = readBatches(result.benchmark, text);
    if (!result.failure && measured.empty()) result.failure = {.message = "the benchmark has redirected the console"};
    return result.failure ? std::nullopt : std::optional(measured.back());
  }
};

void measureGroup(llvm::ArrayRef<Entrant> group, const Options& options, llvm::function_ref<void(double)> onProgress) {
  jit::RunOptions running = runOptions(options);
  running.timeout = timeoutOf(options);
  uint64_t nurseryBytes = 0;
  for (const Entrant& entrant : group)
    if (const std::optional<Batch> pilot = entrant.run(oneSample, running, &nurseryBytes))
      if (const auto counted = entrant.run({.calls = callsToCount(pilot->wholeNanosecondsPerCall)}, running))
        entrant.result.bytesPerOperation = counted->bytesPerOperation;

  // One size for all, as in `compare`.
  running.nurseryBytes = nurseryBytes;
  running.nurseryFollowsStack = false;
  const auto sample = [&](size_t index, unsigned copy) -> std::optional<double> {
    running.copy = copy;
    const std::optional<Batch> batch = group[index].run(oneSample, running);
    return batch ? std::optional(batch->nanosecondsPerOperation) : std::nullopt;
  };
  auto samples = sampleInRounds(group.size(), {options.runs, options.timeSeconds, secondsPerGroup}, sample, onProgress);
  for (const auto [entrant, times] : llvm::zip_equal(group, samples)) {
    if (!times.empty()) entrant.result.time = estimateTime(times);
    entrant.result.samples = std::move(times);
  }
}

llvm::Expected<std::vector<BenchmarkCase>> listCases(const Program& program, jit::Program& native,
                                                     llvm::ArrayRef<std::string> filters, const Options& options) {
  std::string text;
  llvm::raw_string_ostream output(text);
  jit::RunOptions listing = runOptions(options);
  listing.invocation.output = &output;
  listing.timeout = timeoutOf(options);
  if (llvm::Error error = checkOutcome(program.source, native.run(listing).outcome)) return error;
  std::vector<BenchmarkCase> cases = readCases(text);
  if (cases.empty()) return failAt(program.source.name(), "no benchmark has any values to run with");

  std::vector<llvm::GlobPattern> patterns;
  for (const std::string& filter : filters)
    if (llvm::Error error = llvm::GlobPattern::create(filter).moveInto(patterns.emplace_back()))
      return fail(ExitStatus::Usage, "--filter: " + toString(std::move(error)));
  std::erase_if(cases, [&](const BenchmarkCase& each) {
    return !patterns.empty() && llvm::none_of(patterns, [&](const llvm::GlobPattern& pattern) {
      return pattern.match(each.method) || pattern.match(each.className + "." + each.method);
    });
  });
  if (cases.empty()) return fail(ExitStatus::Usage, "--filter fits no benchmark");
  return cases;
}

using Code = std::shared_ptr<jit::Program>;

llvm::Expected<Code> compileUnder(const Program& program, const strategies::Pipeline& pipeline,
                                  const Options& options) {
  auto lowered = applyPasses(program, pipeline);
  if (!lowered) return lowered.takeError();
  auto native = compileNative(program, *lowered, compileOptions(options, program));
  if (!native) return native.takeError();
  return std::make_shared<jit::Program>(std::move(*native));
}

/// `natives` has the code for each result.
void measureAll(BenchmarkReport& report, const std::vector<Code>& natives, const Options& options) {
  const std::vector<BenchmarkCase>& cases = report.cases;
  for (const auto [position, first] : llvm::enumerate(cases)) {
    const auto isFellow = [&](const BenchmarkCase& other) { return areOfOneGroup(first, other); };
    if (llvm::any_of(llvm::ArrayRef(cases).take_front(position), isFellow)) continue;
    std::vector<Entrant> group;
    for (const auto [index, result] : llvm::enumerate(report.results))
      if (isFellow(result.benchmark)) group.push_back({result, *natives[index]});
    measureGroup(group, options, [&](double fraction) {
      if (options.onProgress) options.onProgress(fraction, "timing " + first.className);
    });
  }
  addRatios(report.results, /*sharesRounds=*/true);
}

} // namespace

llvm::Expected<BenchmarkReport> runBenchmarks(Input input, llvm::ArrayRef<strategies::Pipeline> pipelines,
                                              llvm::ArrayRef<std::string> filters, const Options& options) {
  auto sources = frontend::addBenchmarkHarness(input.sources, input.settings);
  if (!sources) return failIn(input.sources, ExitStatus::BadInput, sources.takeError());
  input.sources = std::move(*sources);
  auto program = compileProgram(std::move(input));
  if (!program) return program.takeError();

  auto first = compileUnder(*program, pipelines.front(), options);
  if (!first) return first.takeError();
  auto cases = listCases(*program, **first, filters, options);
  if (!cases) return cases.takeError();

  const ir::Layout layout = compileOptions(options, *program).layout;
  BenchmarkReport report{thisMachine(), std::move(*program), layout, std::move(*cases)};
  std::vector<Code> natives;
  Code code = *first;
  for (strategies::Pipeline pipeline : pipelines) {
    // A rehearsal sees one benchmark, so its code is for that one alone.
    const bool rehearses = llvm::any_of(pipeline.passes, std::mem_fn(&strategies::Pass::rehearses));
    for (const BenchmarkCase& benchmark : report.cases) {
      pipeline.arguments = argumentsFor(benchmark, rehearsedCalls);
      if (!code || rehearses)
        if (llvm::Error error = compileUnder(report.program, pipeline, options).moveInto(code)) return error;
      natives.push_back(code);
      report.results.push_back({benchmark, pipeline.name});
    }
    code = nullptr;
  }
  measureAll(report, natives, options);
  return report;
}

llvm::Error addDotnetResults(const DotnetSdk& sdk, const Options& options, BenchmarkReport& report) {
  DotnetWorkspace workspace(sdk, options.invocation.stop);
  auto assembly = workspace.build("benchmarks", report.program.source, report.program.settings);
  if (!assembly) return assembly.takeError();
  report.dotnetVersion = sdk.version;
  Batches wanted = dotnetSamples;
  wanted.count = options.runs.value_or(wanted.count);
  for (const auto [position, benchmark] : llvm::enumerate(report.cases)) {
    if (options.onProgress)
      options.onProgress(static_cast<double>(position) / static_cast<double>(report.cases.size()), "timing on .NET");
    BenchmarkResult& result = report.results.emplace_back(BenchmarkResult{benchmark, dotnetRowName});
    auto output = workspace.run(*assembly, argumentsFor(benchmark, wanted),
                                timeoutOf(options) + wanted.warmTime + 2 * wanted.count * wanted.batchTime);
    std::vector<double> bytes;
    for (const Batch& batch : output ? readBatches(benchmark, *output) : std::vector<Batch>{}) {
      result.samples.push_back(batch.nanosecondsPerOperation);
      bytes.push_back(batch.bytesPerOperation);
    }
    llvm::handleAllErrors(output.takeError(),
                          [&](const CommandError& error) { result.failure = {.message = error.text}; });
    if (bytes.empty() && !result.failure) result.failure = {.message = "the benchmark has redirected the console"};
    if (result.failure) continue;
    result.time = estimateMedian(result.samples);
    result.bytesPerOperation = median(bytes);
  }
  addRatios(llvm::MutableArrayRef(report.results).take_back(report.cases.size()), /*sharesRounds=*/false);
  return llvm::Error::success();
}

llvm::Error checkResults(const BenchmarkReport& report) {
  llvm::Error errors = llvm::Error::success();
  for (const BenchmarkResult& result : report.results)
    if (result.failure)
      errors =
          llvm::joinErrors(std::move(errors),
                           llvm::make_error<CommandError>(ExitStatus::ProgramFailed,
                                                          result.failure->message + " (in " + result.benchmark.method +
                                                              ", under " + result.strategy + ")",
                                                          report.program.source, result.failure->where));
  return errors;
}

} // namespace funarg::lab

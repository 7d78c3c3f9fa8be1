#include "jit/runtime/run.h"

#include "jit/runtime/counted_heap.h"
#include "jit/runtime/heap.h"
#include "jit/runtime/traps.h"
#include "jit/target/gate.h"

#include <ctime>
#include <mutex>
#include <sys/resource.h>

namespace funarg::jit::runtime {
namespace {

using Cause = ir::Failure::Cause;

uint64_t pageFaultsSoFar() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

std::chrono::nanoseconds processorTimeSoFar() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// The wall clock is the finer of the two. The processor's is the lesser only if another thread took its turn.
void enterAndTime() {
  Run& run = *Run::current;
  const uint64_t faults = pageFaultsSoFar();
  const auto processorStart = processorTimeSoFar();
  const auto start = std::chrono::steady_clock::now();
  enterProgram(run.image.start);
  const std::chrono::nanoseconds wallTime = std::chrono::steady_clock::now() - start - run.buffer.timeSpent();
  run.result.time = std::min(wallTime, processorTimeSoFar() - processorStart);
  run.result.gcTime = std::min(run.result.gcTime, run.result.time);
  run.result.pageFaults = pageFaultsSoFar() - faults;
}

ir::Failure failureOf(Trap trap, const RunOptions& options) {
  if (trap == Trap::StackOverflow) return ir::stackOverflow(options.invocation.maxStackBytes);
  if (trap == Trap::Timeout) return ir::outOfTime();
  return {Cause::Program, {}, "invalid memory access: the program used a null or dangling reference"};
}

void readCounters(const Metadata& metadata, const uint64_t* counter, RunResult& result) {
  if (!metadata.instrumented) return;
  for (const ir::Origin where : metadata.reportedOrigins) {
    for (const ir::ObjectKind kind : ir::objectKinds) {
      if (counter[0] > 0) result.profile.sites[{where, kind}] = {counter[0], counter[1]};
      counter += 2;
    }
    if (const uint64_t calls = *counter++) result.profile.indirectCalls[where] = calls;
    result.focusEntries += *counter++;
  }
}

} // namespace

Run::Run(Arena& arena, const Metadata& metadata, const Image& image, const RunOptions& options)
    : metadata(metadata), image(image), options(options), arguments(options.invocation.args),
      buffer(options.invocation.output, options.printedBytes) {
  if (metadata.isCounted)
    memory = std::make_unique<CountedHeap>(arena, metadata, image, options, result);
  else
    memory = std::make_unique<Heap>(arena, metadata, image, options, result);
}

RunResult execute(const Metadata& metadata, const Image& image, const RunOptions& options) {
  static std::mutex turn;
  static std::unique_ptr<Arena> arena;
  const std::scoped_lock lock(turn);

  const ir::Invocation& invocation = options.invocation;
  if (!arena || !arena->hasLimits(invocation.maxHeapBytes, invocation.maxStackBytes)) {
    arena.reset();
    if (llvm::Error error = Arena::reserve(invocation.maxHeapBytes, invocation.maxStackBytes).moveInto(arena))
      return {.outcome = {.failure = ir::Failure{Cause::OutOfMemory, {}, toString(std::move(error))}}};
  }

  std::fill_n(image.counters, metadata.counterCount(), 0);
  Run run(*arena, metadata, image, options);
  Run::current = &run;
  const Trap trap = catchTraps(*arena, options.timeout, invocation.stop, enterAndTime);
  Run::current = nullptr;

  std::optional<ir::Failure>& failure = run.result.outcome.failure;
  if (!run.reachedEnd && !failure) failure = failureOf(trap, options);
  run.output.finish();
  run.buffer.flush();
  run.memory->finish(run.reachedEnd);
  readCounters(metadata, image.counters, run.result);
  // A trap can strike in the middle of a write barrier, and a run that reached a limit has touched gigabytes.
  if (trap != Trap::None || (failure && failure->cause == Cause::OutOfMemory)) arena.reset();
  return std::move(run.result);
}

} // namespace funarg::jit::runtime

#include "jit/runtime/heap.h"

#include "jit/runtime/collector.h"
#include "jit/runtime/gate.h"

#include <algorithm>
#include <cstring>
#include <unistd.h>

namespace funarg::jit::runtime {
namespace {

constexpr uint64_t kilobyte = 1 << 10, megabyte = 1 << 20;

constexpr uint64_t largeObjectBytes = 64 * kilobyte;
constexpr uint64_t minMatureGrowth = 8 * megabyte;
/// The nursery doubles, up to this size, while more than one part in `tolerableSurvival` of it survives.
constexpr uint64_t maxAdaptedNursery = 32 * megabyte;
constexpr uint64_t tolerableSurvival = 32;
/// Every collection walks the whole stack, so this many bytes are allocated for each byte of it.
constexpr uint64_t nurseryPerStackByte = 4;

constexpr uint64_t stressMatureGrowth = 2 * kilobyte;
constexpr uint64_t stressShallowStack = 16 * kilobyte;
constexpr uint64_t stressNurseryCycle = 256 * kilobyte;
constexpr int poison = 0x5b; // As a pointer it faults, and as a header it is not forwarded and has no shape.

constexpr unsigned capturesSampledAfterLargeObject = 8;

uint64_t cacheSizedNursery() {
  static const uint64_t bytes = std::clamp<long>(sysconf(_SC_LEVEL2_CACHE_SIZE) / 2, 256 * kilobyte, 2 * megabyte);
  return bytes;
}

} // namespace

Heap::Heap(Arena& arena, const Metadata& metadata, const Image& image, const RunOptions& options, RunResult& result)
    : arena_(arena), metadata_(metadata), image_(image), options_(options), result_(result), large_(arena),
      oldEnd_(arena.old.start), nurseryTop_(arena.nursery.end),
      nurseryBytes_(options.nurseryBytes ? options.nurseryBytes : cacheSizedNursery()),
      nextMajor_(options.stress == GcStress::Off ? minMatureGrowth : stressMatureGrowth) {
  nextMajor_ = std::min(nextMajor_, options.invocation.maxHeapBytes);
  arena.drainCards([](Address) {});
  mutator.heapPointer = nurseryTop_;
  mutator.stackPointer = arena.stack.end;
  setAllocationLimit(0);
}

Roots Heap::roots() const { return {arena_, metadata_, image_, mutator.stackPointer}; }

uint64_t Heap::allocatedBytes() const { return allocatedElsewhere_ + (nurseryTop_ - mutator.heapPointer); }

Address Heap::allocateYoung(uint64_t bytes) {
  if (mutator.heapPointer - bytes < state_.allocationLimit) {
    if (!collect(bytes, false)) return 0;
    setAllocationLimit(bytes);
  }
  return mutator.heapPointer -= bytes;
}

Address Heap::allocateLarge(uint64_t bytes) {
  if (metadata_.instrumented && bytes > matureBytes() / 2) capturesToSample_ = capturesSampledAfterLargeObject;
  const bool isDue = options_.stress != GcStress::Off || sampleIsDue(bytes) || matureBytes() + bytes > nextMajor_;
  if (isDue && !collect(bytes, false)) return 0;
  const Address object = large_.allocate(bytes);
  if (object) allocatedElsewhere_ += bytes;
  setAllocationLimit(0);
  return object;
}

Address Heap::allocateSequence(uint64_t headerWord, uint64_t length) {
  const Shape& shape = metadata_.shapes[header::shape(headerWord)];
  uint64_t elementBytes = 0;
  if (length > shape.lengthMask || __builtin_mul_overflow(length, shape.stride, &elementBytes) ||
      elementBytes > arena_.large.bytes())
    return 0;
  const uint64_t bytes = shape.bytesFor(length);
  const Address object = bytes < largeObjectBytes ? allocateYoung(bytes) : allocateLarge(bytes);
  if (!object) return 0;
  if (bytes < largeObjectBytes) std::memset(&at(object), 0, bytes);
  at(object) = headerWord;
  at(object + shape.lengthOffset) = length;
  return object;
}

bool Heap::collect(uint64_t request, bool full) {
  const auto start = std::chrono::steady_clock::now();
  const bool sampling = sampleIsDue(request) || (full && metadata_.instrumented);
  collectNursery();
  full = full || sampling || matureBytes() + request > nextMajor_;
  if (full) collectMature();
  const bool fits = !full || matureBytes() + request <= options_.invocation.maxHeapBytes;
  if (sampling) sample(fits ? request : 0);
  result_.gcTime += std::chrono::steady_clock::now() - start;
  return fits;
}

void Heap::collectNursery() {
  const uint64_t used = nurseryTop_ - mutator.heapPointer;
  const Address firstCopy = std::exchange(oldEnd_, evacuateNursery(roots(), oldEnd_));
  const uint64_t promoted = oldEnd_ - firstCopy;
  result_.promotedBytes += promoted;
  ++result_.minorCollections;
  allocatedElsewhere_ += used;

  if (!options_.nurseryBytes && promoted * tolerableSurvival > nurseryBytes_)
    nurseryBytes_ = std::min(2 * nurseryBytes_, maxAdaptedNursery);
  // Under stress the nursery moves on, so that a stale pointer finds poison and not a newer object.
  if (options_.stress != GcStress::Off) std::memset(&at(mutator.heapPointer), poison, used);
  if (options_.stress == GcStress::Off || arena_.nursery.end - mutator.heapPointer > stressNurseryCycle)
    mutator.heapPointer = arena_.nursery.end;
  nurseryTop_ = mutator.heapPointer;
}

void Heap::collectMature() {
  const Address formerEnd = std::exchange(oldEnd_, compactOldObjects(roots(), oldEnd_, large_));
  ++result_.majorCollections;
  if (options_.stress != GcStress::Off) std::memset(&at(oldEnd_), poison, formerEnd - oldEnd_);

  // Growth in proportion to the work keeps the total cost linear. That holds next to the heap limit too.
  const uint64_t live = matureBytes(), work = live + roots().stackBytes();
  const uint64_t growth = std::max(work, options_.stress == GcStress::Off ? minMatureGrowth : stressMatureGrowth);
  nextMajor_ = std::max(std::min(live + growth, options_.invocation.maxHeapBytes), live + live / 8);
}

/// Records the live bytes, and chooses the next point so that all samples together cost a multiple of the allocation.
void Heap::sample(uint64_t request) {
  result_.peakLiveBytes = std::max(result_.peakLiveBytes, matureBytes() + request);
  if (options_.findRetained) retention_.survey(roots());

  uint64_t work = oldEnd_ - arena_.old.start + metadata_.roots.size() * wordBytes;
  for (const Range object : large_.objects())
    if (roots().shapeOf(object.start).pointerCount > 0) work += object.bytes();
  roots().forEachFrame([&](Safepoint, Address) { work += 4 * wordBytes; });
  nextSample_ = allocatedBytes() + std::max(work / 8, allocatedBytes() / 64);
}

uint64_t Heap::nurseryBudget() const {
  const uint64_t stackBytes = roots().stackBytes();
  if (options_.stress == GcStress::Off)
    return std::max(std::min(nurseryBytes_, options_.invocation.maxHeapBytes / 4), nurseryPerStackByte * stackBytes);
  if (stackBytes > stressShallowStack) return stackBytes / 16;
  // An uneven rhythm, so that a loop is not always interrupted at the same allocation.
  return options_.stress == GcStress::Frequent ? 80 + result_.minorCollections * 40 % 136 : 0;
}

void Heap::setAllocationLimit(uint64_t request) {
  const uint64_t used = nurseryTop_ - mutator.heapPointer;
  uint64_t budget = std::min({nurseryBudget(), options_.invocation.maxHeapBytes, nurseryTop_ - arena_.nursery.start});
  if (metadata_.instrumented) budget = std::min(budget, used + nextSample_ - std::min(nextSample_, allocatedBytes()));
  state_.allocationLimit = nurseryTop_ - std::max(budget, used + request);
}

uint64_t Heap::measureLiveBytes() {
  collect(0, true);
  setAllocationLimit(0);
  return matureBytes();
}

void Heap::noticeCapture() {
  if (capturesToSample_ == 0) return;
  --capturesToSample_;
  measureLiveBytes();
}

void Heap::finish(bool reachedEnd) {
  if (reachedEnd && metadata_.instrumented) measureLiveBytes();
  result_.allocatedBytes = allocatedBytes();
  result_.retained = retention_.largest();
}

} // namespace funarg::jit::runtime

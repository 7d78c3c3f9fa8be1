#include "jit/runtime/heap.h"

#include "jit/runtime/collector.h"
#include "jit/target/gate.h"

#include <llvm/Support/MathExtras.h>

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

/// Next to its limit the heap still grows by this part between major collections, and has a nursery of this part.
constexpr uint64_t partNearLimit = 32;
/// A heap of less than this is not worth shrinking.
constexpr uint64_t minResidentBytes = 16 * megabyte;

constexpr uint64_t stressMatureGrowth = 2 * kilobyte;
constexpr uint64_t stressShallowStack = 16 * kilobyte;
constexpr uint64_t stressNurseryCycle = 256 * kilobyte;
constexpr int poison = 0x5b; // As a pointer it faults, and as a header it is not forwarded and has no shape.

constexpr uint64_t nominalFrameBytes = 128;
/// So short a stack is quickly read. Leaving it out of what a measurement costs sharpens the peak of a tiny heap.
constexpr uint64_t negligibleStackBytes = 32 * nominalFrameBytes;

constexpr unsigned capturesSampledAfterLargeObject = 8;

/// That of an instrumented run is the same on every machine, and so then are the points at which it measures.
uint64_t initialNursery(const Metadata& metadata, const RunOptions& options) {
  if (options.nurseryBytes) return options.nurseryBytes;
  if (metadata.instrumented) return maxAdaptedNursery;
  static const uint64_t bytes = std::clamp<long>(sysconf(_SC_LEVEL2_CACHE_SIZE) / 2, 256 * kilobyte, 2 * megabyte);
  return bytes;
}

} // namespace

Heap::Heap(Arena& arena, const Metadata& metadata, const Image& image, const RunOptions& options, RunResult& result)
    : arena_(arena), metadata_(metadata), image_(image), options_(options), result_(result), large_(arena),
      oldEnd_(arena.mature.start), nurseryTop_(arena.nursery.end), nurseryBytes_(initialNursery(metadata, options)),
      nextMajor_(std::min(options.stress == GcStress::Off ? minMatureGrowth : stressMatureGrowth, maxBytes())),
      identities_(options.findRetained) {
  result.nurseryBytes = nurseryBytes_;
  arena.residency.forgetGaps();
  arena.drainCards([](Address) {});
  mutator.heapPointer = nurseryTop_;
  mutator.stackPointer = arena.stack.end;
  setAllocationLimit(0);
}

Roots Heap::roots() const { return {arena_, metadata_, image_, mutator.stackPointer}; }

uint64_t Heap::youngBytes() const { return nurseryTop_ - mutator.heapPointer; }

uint64_t Heap::stackBytes() const {
  return metadata_.instrumented ? framesAtCollection_ * nominalFrameBytes : roots().stackBytes();
}

uint64_t Heap::unmeteredBytes() const {
  return metadata_.instrumented ? meter_.room(matureBytes() + youngBytes(), allocatedBytes()) : UINT64_MAX;
}

Address Heap::allocateSlowly(uint64_t bytes) {
  mutator.heapPointer += bytes;
  return allocateYoung(bytes);
}

Address Heap::allocateYoung(uint64_t bytes) {
  if (mutator.heapPointer - bytes < state_.allocationLimit) {
    if (!collect(bytes, false) || bytes > nurseryTop_ - arena_.nursery.start) return 0;
    setAllocationLimit(bytes);
  }
  return mutator.heapPointer -= bytes;
}

Address Heap::allocateLarge(uint64_t bytes) {
  if (metadata_.instrumented && bytes > matureBytes() / 2) capturesToSample_ = capturesSampledAfterLargeObject;
  const bool isDue = options_.stress != GcStress::Off || bytes > unmeteredBytes() || matureBytes() + bytes > nextMajor_;
  if (isDue && !collect(bytes, false)) return 0;
  const auto place = [&] {
    keepResidentWithinLimit(youngBytes(), bytes);
    return large_.allocate(bytes, oldEnd_ + youngBytes() + pageBytes);
  };
  Address object = place();
  if (!object && collect(bytes, true)) object = place();
  if (object) allocatedElsewhere_ += bytes;
  setAllocationLimit(0);
  return object;
}

Address Heap::allocateSequence(uint64_t headerWord, uint64_t length) {
  const Shape& shape = metadata_.shapes[header::shape(headerWord)];
  uint64_t elementBytes = 0;
  if (length > shape.lengthMask || __builtin_mul_overflow(length, shape.stride, &elementBytes) ||
      elementBytes > arena_.mature.bytes())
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
  if (oldEnd_ + youngBytes() + pageBytes > large_.extent().start) return false;
  collectNursery();
  if (metadata_.instrumented) framesAtCollection_ = roots().countFrames();
  meter_.noteStack(stackBytes());
  // The old objects must not come so near the large ones that the next nursery's survivors might not fit between.
  const bool isCrowded = oldEnd_ + arena_.nursery.bytes() + pageBytes > large_.extent().start;
  full = full || isCrowded || matureBytes() + request > nextMajor_ ||
         (metadata_.instrumented && meter_.isDue(matureBytes() + request, allocatedBytes() + request));
  if (full) collectMature();
  const bool fits = !full || matureBytes() + request <= maxBytes();
  if (full && metadata_.instrumented) measure(fits ? request : 0);
  result_.gcTime += std::chrono::steady_clock::now() - start;
  return fits;
}

void Heap::collectNursery() {
  noteNurseryUse();
  const uint64_t used = youngBytes();
  const Address firstCopy = std::exchange(oldEnd_, evacuateNursery(roots(), weakHandles_, oldEnd_));
  arena_.residency.touchOld(oldEnd_);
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
  const Address formerEnd = std::exchange(oldEnd_, compactOldObjects(roots(), weakHandles_, oldEnd_, large_));
  ++result_.majorCollections;
  if (options_.stress != GcStress::Off) std::memset(&at(oldEnd_), poison, formerEnd - oldEnd_);

  // Growth in proportion to the work keeps the total cost linear. That holds next to the heap limit too.
  const uint64_t live = matureBytes(), work = live + stackBytes();
  const uint64_t growth = std::max(work, options_.stress == GcStress::Off ? minMatureGrowth : stressMatureGrowth);
  nextMajor_ = std::max(std::min(live + growth, maxBytes() - maxBytes() / partNearLimit), live + live / partNearLimit);
}

void Heap::measure(uint64_t request) {
  if (options_.findRetained) retention_.survey(roots(), identities_);

  uint64_t scanned = oldEnd_ - arena_.mature.start + metadata_.roots.size() * wordBytes;
  if (stackBytes() > negligibleStackBytes) scanned += stackBytes();
  for (const Range object : large_.objects())
    if (roots().shapeOf(object.start).pointerCount > 0) scanned += object.bytes();
  meter_.record(matureBytes() + request, allocatedBytes(), scanned);
}

uint64_t Heap::nurseryBudget() const {
  const uint64_t headStart = result_.minorCollections == 0 ? std::min(options_.nurseryHeadStart, nurseryBytes_) : 0;
  if (options_.stress == GcStress::Off)
    return std::max(nurseryBytes_ - headStart, options_.nurseryFollowsStack ? nurseryPerStackByte * stackBytes() : 0);
  if (stackBytes() > stressShallowStack) return stackBytes() / 16;
  // An uneven rhythm, so that a loop is not always interrupted at the same allocation.
  return options_.stress == GcStress::Frequent ? 80 + result_.minorCollections * 40 % 136 : 0;
}

void Heap::setAllocationLimit(uint64_t request) {
  const uint64_t free = maxBytes() - std::min(maxBytes(), matureBytes());
  uint64_t budget = std::min({nurseryBudget(), std::max(free / 4, maxBytes() / partNearLimit),
                              nurseryTop_ - arena_.nursery.start, llvm::SaturatingAdd(youngBytes(), unmeteredBytes())});
  budget = std::max(budget, youngBytes() + request);
  keepResidentWithinLimit(budget, 0);
  state_.allocationLimit = nurseryTop_ - budget;
}

void Heap::keepResidentWithinLimit(uint64_t youngBudget, uint64_t largeBytes) {
  const Address nurseryFrom = nurseryTop_ - youngBudget;
  if (arena_.residency.bytesWith(oldEnd_ + youngBudget, nurseryFrom) + largeBytes >
      std::max(maxBytes() - maxBytes() / partNearLimit, minResidentBytes))
    arena_.residency.release({oldEnd_, large_.extent().start}, large_.gaps(), nurseryFrom);
}

void Heap::noteNurseryUse() {
  arena_.residency.touchNursery(mutator.heapPointer);
  if (youngBytes() > result_.nurseryBytes) result_.nurseryBytes = llvm::alignTo(youngBytes(), largeObjectBytes);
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
  noteNurseryUse();
  result_.allocatedBytes = allocatedBytes();
  result_.peakLiveBytes = meter_.peakBytes();
  result_.retained = retention_.largest();
}

} // namespace funarg::jit::runtime

#include "jit/runtime/counted_heap.h"

#include "ir/builtins.h"
#include "jit/runtime/host.h"
#include "jit/target/gate.h"

#include <llvm/Support/MathExtras.h>

namespace funarg::jit::runtime {
namespace {

uint32_t& countOf(Address object) { return at<uint32_t>(object + counted::offset); }
bool hasCount(Address object) { return object && countOf(object) >= counted::one; }

} // namespace

// The limit is on the program's own bytes, so for instrumented code the ledger keeps it.
CountedHeap::CountedHeap(const Arena& arena, const Metadata& metadata, const Image& image, const RunOptions& options,
                         RunResult& result)
    : metadata_(metadata), image_(image), options_(options), result_(result),
      allocator_(metadata.instrumented
                     ? std::max(options.invocation.maxHeapBytes, Host::current().affordableHeapBytes())
                     : options.invocation.maxHeapBytes),
      ledger_(metadata) {
  mutator.heapPointer = 0;
  mutator.stackPointer = arena.stack.end;
}

uint64_t CountedHeap::allocatedBytes() const { return -mutator.heapPointer; }

Address CountedHeap::allocateObject(uint64_t headerWord, uint64_t bytes) {
  if (bytes > options_.invocation.maxHeapBytes - ledger_.liveBytes()) return 0;
  const Address block = allocator_.allocate(prefixBytes() + bytes, /*isZeroed=*/true);
  if (!block) return 0;
  const Address object = block + prefixBytes();
  at<uint32_t>(object) = header::shape(headerWord);
  countOf(object) = counted::one;
  mutator.heapPointer -= bytes;
  if (metadata_.instrumented) ledger_.add(object, header::label(headerWord), bytes);
  return object;
}

Address CountedHeap::allocateSequence(uint64_t headerWord, uint64_t length) {
  const Shape& shape = metadata_.shapes[header::shape(headerWord)];
  if (length > shape.lengthMask ||
      llvm::SaturatingMultiply<uint64_t>(length, shape.stride) > options_.invocation.maxHeapBytes)
    return 0;
  const Address object = allocateObject(headerWord, shape.bytesFor(length));
  if (object) at(object + shape.lengthOffset) = length;
  return object;
}

void CountedHeap::retain(Address object) {
  if (!hasCount(object)) return;
  countOf(object) += counted::one;
  ++counts_.retains;
}

bool CountedHeap::drop(Address object) {
  if (!hasCount(object)) return false;
  ++counts_.releases;
  return (countOf(object) -= counted::one) < counted::one;
}

void CountedHeap::release(Address object) {
  if (drop(object)) free(object);
}

void CountedHeap::free(Address object) {
  for (dead_.push_back(object); !dead_.empty(); ++counts_.frees) {
    const Address next = dead_.back();
    dead_.pop_back();
    const Shape& shape = metadata_.shapes[at<uint32_t>(next)];
    shape.forEachPointer(next, [&](Address held) {
      if (drop(held)) dead_.push_back(held);
    });
    if (countOf(next) & counted::hashed) hashes_.erase(next);
    const uint64_t bytes = shape.bytesOf(next);
    if (metadata_.instrumented) ledger_.remove(next, bytes);
    allocator_.free(next - prefixBytes(), prefixBytes() + bytes);
  }
}

int32_t CountedHeap::identityHash(Address object) {
  if (object < lowMemoryEnd) return 0;
  if (!(countOf(object) & counted::hashed)) hashes_[object] = ir::identityHash(hashedObjects_++ % ir::identityCount);
  countOf(object) |= counted::hashed;
  return hashes_[object];
}

uint64_t CountedHeap::newWeak(Address object) {
  watched_.push_back(object);
  return watched_.size();
}

uint64_t CountedHeap::measureLiveBytes() {
  for (uint64_t freesBefore = UINT64_MAX; std::exchange(freesBefore, counts_.frees) != counts_.frees;) {
    llvm::DenseMap<Address, uint32_t> handles;
    for (const Address target : watched_) ++handles[target];
    for (Address& target : watched_) {
      if (!target || countOf(target) / counted::one != handles[target]) continue;
      --handles[target];
      release(std::exchange(target, 0));
    }
  }
  return metadata_.instrumented ? ledger_.liveBytes() : allocator_.trim();
}

void CountedHeap::finish(bool reachedEnd) {
  result_.allocatedBytes = allocatedBytes();
  result_.peakLiveBytes = ledger_.peakBytes();
  if (!metadata_.instrumented) counts_ = {}; // Timed code has done most of the counting itself.
  if (!metadata_.instrumented || !reachedEnd) return;
  std::vector<Address> roots = watched_;
  for (size_t index = 0; index < metadata_.roots.size(); ++index) roots.push_back(*image_.roots[index]);
  counts_.leakedBytes = ledger_.forgetReachable(std::move(roots));
  if (options_.findRetained) result_.cycles = ledger_.findCycles();
}

} // namespace funarg::jit::runtime

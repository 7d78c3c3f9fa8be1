#include "jit/runtime/arena.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MathExtras.h>

#include <sys/mman.h>

namespace funarg::jit::runtime {
namespace {

constexpr uint64_t hugePageBytes = 2 << 20;
constexpr uint64_t maxNurseryBytes = 1 << 30;
constexpr uint64_t maxLimitBytes = uint64_t{1} << 42; // Beyond any machine, and within the address space.

} // namespace

InlineState& inlineState() {
  static const Mapping page(pageBytes, Mapping::Where::Low);
  if (!page) llvm::report_bad_alloc_error("no low memory for the runtime");
  return at<InlineState>(page.start());
}

std::unique_ptr<Arena> Arena::reserve(uint64_t maxHeapBytes, uint64_t maxStackBytes) {
  const auto rounded = [](uint64_t bytes) { return llvm::alignTo(std::min(bytes, maxLimitBytes), hugePageBytes); };
  // Both spaces hold garbage beside the live data that the limit is on, and large objects leave gaps.
  const uint64_t largeBytes = 3 * rounded(maxHeapBytes) + hugePageBytes;
  const uint64_t oldBytes = 2 * rounded(maxHeapBytes) + maxNurseryBytes + hugePageBytes;
  const uint64_t cardBytes = rounded(((largeBytes + oldBytes) >> cardShift) * wordBytes);
  const uint64_t stackBytes = rounded(maxStackBytes);

  Mapping mapping(2 * cardBytes + largeBytes + oldBytes + maxNurseryBytes + stackBytes + 3 * hugePageBytes);
  if (!mapping) return nullptr;
  Address next = llvm::alignTo(mapping.start(), hugePageBytes);
  const auto take = [&](uint64_t bytes) { return Range{std::exchange(next, next + bytes), next}; };

  std::unique_ptr<Arena> arena(new Arena(std::move(mapping)));
  arena->maxHeapBytes_ = maxHeapBytes;
  arena->maxStackBytes_ = maxStackBytes;
  const Range cardMasks = take(cardBytes);
  arena->dirtyCards_ = take(cardBytes).start;
  arena->large = take(largeBytes);
  arena->old = take(oldBytes);
  arena->nursery = take(maxNurseryBytes);
  arena->nursery.end -= pageBytes; // The collector copies small objects in blocks that may reach past them.
  const Range rest = take(hugePageBytes + stackBytes);
  arena->stack = {rest.end - llvm::alignTo(std::min(maxStackBytes, stackBytes), pageBytes), rest.end};
  arena->guard = {rest.start, arena->stack.start};
  arena->untouchedLarge = arena->large.start;

  if (mprotect(&at(arena->guard.start), arena->guard.bytes(), PROT_NONE) != 0) return nullptr;
  madvise(&at(arena->large.start), arena->stack.end - arena->large.start, MADV_HUGEPAGE);
  inlineState() = {.youngStart = arena->nursery.start,
                   .cardMasks = cardMasks.start - (arena->large.start >> cardShift) * wordBytes,
                   .dirtyCardsEnd = arena->dirtyCards_};
  return arena;
}

} // namespace funarg::jit::runtime

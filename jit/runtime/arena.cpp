#include "jit/runtime/arena.h"

#include "ir/builtins.h"
#include "jit/runtime/host.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MathExtras.h>

#include <sys/mman.h>

namespace funarg::jit::runtime {
namespace {

constexpr uint64_t hugePageBytes = 2 << 20;
constexpr uint64_t minNurseryBytes = 16 << 20, maxNurseryBytes = 1 << 30;
constexpr uint64_t maxLimitBytes = uint64_t{1} << 42; // Beyond any machine, and within the address space.

} // namespace

InlineState& inlineState() {
  static const Mapping page = [] {
    llvm::Expected<Mapping> mapping = Mapping::reserve(pageBytes, Mapping::Where::Low);
    if (!mapping) llvm::report_fatal_error(mapping.takeError(), /*gen_crash_diag=*/false);
    return std::move(*mapping);
  }();
  return at<InlineState>(page.start());
}

llvm::Expected<std::unique_ptr<Arena>> Arena::reserve(uint64_t maxHeapBytes, uint64_t maxStackBytes) {
  const auto rounded = [](uint64_t bytes) { return llvm::alignTo(std::min(bytes, maxLimitBytes), hugePageBytes); };
  const uint64_t heapBytes = rounded(maxHeapBytes), stackBytes = rounded(maxStackBytes);
  const uint64_t nurseryBytes = std::clamp(rounded(heapBytes / 4), minNurseryBytes, maxNurseryBytes);
  // Mature memory holds garbage beside the live data that the limit is on, and large objects leave gaps.
  const uint64_t budget = Host::current().arenaBytes(), spare = budget - std::min(budget, nurseryBytes + stackBytes);
  const uint64_t matureBytes = rounded(std::clamp(spare, heapBytes + heapBytes / 4, 4 * heapBytes)) + minNurseryBytes;
  const uint64_t cardBytes = rounded((matureBytes >> cardShift) * wordBytes);

  auto mapping = Mapping::reserve(2 * cardBytes + matureBytes + nurseryBytes + stackBytes + 3 * hugePageBytes,
                                  Mapping::Where::High);
  if (!mapping)
    return llvm::createStringError("no room for a heap of " + ir::spellSize(maxHeapBytes) + " and a stack of " +
                                   ir::spellSize(maxStackBytes) +
                                   " (--max-heap and --max-stack lower them): " + toString(mapping.takeError()));
  Address next = llvm::alignTo(mapping->start(), hugePageBytes);
  const auto take = [&](uint64_t bytes) { return Range{std::exchange(next, next + bytes), next}; };

  std::unique_ptr<Arena> arena(new Arena(std::move(*mapping)));
  arena->maxHeapBytes_ = maxHeapBytes;
  arena->maxStackBytes_ = maxStackBytes;
  const Range cardMasks = take(cardBytes);
  arena->dirtyCards_ = take(cardBytes).start;
  arena->mature = take(matureBytes);
  arena->nursery = take(nurseryBytes);
  arena->nursery.end -= pageBytes; // The collector copies small objects in blocks that may reach past them.
  const Range rest = take(hugePageBytes + stackBytes);
  arena->stack = {rest.end - llvm::alignTo(std::min(maxStackBytes, stackBytes), pageBytes), rest.end};
  arena->guard = {rest.start, arena->stack.start};
  arena->residency = {arena->mature, arena->nursery};

  if (mprotect(&at(arena->guard.start), arena->guard.bytes(), PROT_NONE) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  madvise(&at(arena->mature.start), arena->stack.end - arena->mature.start, MADV_HUGEPAGE);
  inlineState() = {.youngStart = arena->nursery.start,
                   .cardMasks = cardMasks.start - (arena->mature.start >> cardShift) * wordBytes,
                   .dirtyCardsEnd = arena->dirtyCards_,
                   .oldStart = arena->mature.start};
  return arena;
}

} // namespace funarg::jit::runtime

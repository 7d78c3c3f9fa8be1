#include "jit/runtime/residency.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace funarg::jit::runtime {
namespace {

/// Frees the whole pages in `range`, which then read as zero, and says which they were.
Range giveBack(Range range) {
  const Address start = llvm::alignTo(range.start, pageBytes);
  const Range pages{start, std::max(start, llvm::alignDown(range.end, pageBytes))};
  return madvise(&at(start), pages.bytes(), MADV_DONTNEED) == 0 ? pages : Range{start, start};
}

} // namespace

// The collector copies in blocks that may reach past the last object, so the rest of its page counts too.
void Residency::touchOld(Address end) {
  untouched_.start = std::clamp(llvm::alignTo(end, pageBytes) + pageBytes, untouched_.start, untouched_.end);
}

void Residency::touchNursery(Address from) { nurseryTouchedFrom_ = std::min(nurseryTouchedFrom_, from); }

void Residency::clearLarge(Range object) {
  const Range zero{std::clamp(untouched_.start, object.start, object.end),
                   std::clamp(untouched_.end, object.start, object.end)};
  std::memset(&at(object.start), 0, zero.start - object.start);
  std::memset(&at(zero.end), 0, object.end - zero.end);
  untouched_.end = std::clamp(object.start, untouched_.start, untouched_.end);
  releasedGapBytes_ -= std::min(releasedGapBytes_, object.bytes());
}

uint64_t Residency::bytesWith(Address oldEnd, Address nurseryFrom) const {
  const uint64_t spared = untouched_.end - std::clamp(oldEnd, untouched_.start, untouched_.end);
  return mature_.bytes() - spared - releasedGapBytes_ + (nursery_.end - std::min(nurseryTouchedFrom_, nurseryFrom));
}

void Residency::release(Range between, std::span<const Range> gaps, Address nurseryFrom) {
  untouched_ = giveBack(between);
  forgetGaps();
  for (const Range gap : gaps) releasedGapBytes_ += giveBack(gap).bytes();
  giveBack({nursery_.start, nurseryFrom});
  nurseryTouchedFrom_ = nurseryFrom;
}

} // namespace funarg::jit::runtime

// Which of the heap's pages have been touched, and so are resident. Pages stay warm from run to run, until the heap
// comes near its limit and gives back those that hold nothing.
#pragma once

#include "jit/runtime/mapping.h"

#include <span>

namespace funarg::jit::runtime {

class Residency {
public:
  Residency() = default;
  Residency(Range mature, Range nursery)
      : mature_(mature), nursery_(nursery), untouched_(mature), nurseryTouchedFrom_(nursery.end) {}

  void touchOld(Address end);
  void touchNursery(Address from);
  /// Zeroes a new large object, without touching the pages that are zero already.
  void clearLarge(Range object);
  /// A new run will fill the gaps between the last one's large objects.
  void forgetGaps() { releasedGapBytes_ = 0; }

  /// At most this much is resident once the old objects reach `oldEnd` and the nursery `nurseryFrom`.
  uint64_t bytesWith(Address oldEnd, Address nurseryFrom) const;

  /// Gives back `between` the old and the large objects, the `gaps` among the latter, and all below `nurseryFrom`.
  void release(Range between, std::span<const Range> gaps, Address nurseryFrom);

private:
  Range mature_, nursery_;
  Range untouched_; ///< The part of `mature_` that is still zero.
  Address nurseryTouchedFrom_ = 0;
  uint64_t releasedGapBytes_ = 0; ///< At least this much of the gaps is not resident.
};

} // namespace funarg::jit::runtime

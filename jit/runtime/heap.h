// One run's heap: decides when to collect and how large the nursery is, and keeps the run's memory statistics.
// Every decision depends on sizes alone, never on time, so a run can be repeated.
#pragma once

#include "jit/jit.h"
#include "jit/runtime/large_objects.h"
#include "jit/runtime/peak_meter.h"
#include "jit/runtime/retention.h"
#include "jit/runtime/weak_handles.h"

namespace funarg::jit::runtime {

class Heap {
public:
  /// Sets the program's heap pointer. Statistics go to `result`.
  Heap(Arena& arena, const Metadata& metadata, const Image& image, const RunOptions& options, RunResult& result);

  // Each allocation may collect, and gives 0 when the heap is full.
  /// Uninitialised memory in the nursery.
  Address allocateYoung(uint64_t bytes);
  /// A sequence of zeroes.
  Address allocateSequence(uint64_t headerWord, uint64_t length);

  uint64_t allocatedBytes() const { return allocatedElsewhere_ + youngBytes(); }
  /// 0 for null and for a static object.
  int32_t identityHash(Address object) { return object < arena_.mature.start ? 0 : identities_.hashOf(object); }
  WeakHandles& weakHandles() { return weakHandles_; }
  /// Collects everything, and gives the bytes that are left.
  uint64_t measureLiveBytes();
  /// Instrumented code has made a closure, an environment or a cell.
  void noticeCapture();
  /// Completes the statistics. `reachedEnd` says that the program is suspended at its exit, and can be measured.
  void finish(bool reachedEnd);

private:
  Roots roots() const;
  uint64_t maxBytes() const { return options_.invocation.maxHeapBytes; }
  uint64_t matureBytes() const { return oldEnd_ - arena_.mature.start + large_.bytes(); }
  uint64_t youngBytes() const;
  /// How much may be allocated before the meter must look again.
  uint64_t unmeteredBytes() const;

  Address allocateLarge(uint64_t bytes);
  /// Empties the nursery, and collects the rest if `full` or if that is due. Says whether `request` more bytes fit.
  bool collect(uint64_t request, bool full);
  void collectNursery();
  void collectMature();
  void measure(uint64_t request);
  /// Sets the limit at which the next collection begins, leaving room for `request`.
  void setAllocationLimit(uint64_t request);
  uint64_t nurseryBudget() const;
  /// Gives idle pages back to the system, if `youngBudget` and its survivors and `largeBytes` would pass the limit.
  void keepResidentWithinLimit(uint64_t youngBudget, uint64_t largeBytes);
  void noteNurseryUse();

  Arena& arena_;
  const Metadata& metadata_;
  const Image& image_;
  const RunOptions& options_;
  RunResult& result_;
  InlineState& state_ = inlineState();

  LargeObjects large_;
  Address oldEnd_;
  Address nurseryTop_; ///< Where allocation began after the last collection.
  uint64_t nurseryBytes_;
  uint64_t nextMajor_;              ///< In mature bytes.
  uint64_t allocatedElsewhere_ = 0; ///< All but what the nursery now holds.

  PeakMeter meter_;
  unsigned capturesToSample_ = 0;
  Retention retention_;
  Identities identities_;
  WeakHandles weakHandles_;
};

} // namespace funarg::jit::runtime

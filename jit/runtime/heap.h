// One run's collected heap: decides when to collect and how large the nursery is, and keeps the run's memory
// statistics. Every decision depends on sizes alone, never on time, so a run can be repeated.
#pragma once

#include "jit/jit.h"
#include "jit/runtime/large_objects.h"
#include "jit/runtime/memory.h"
#include "jit/runtime/peak_meter.h"
#include "jit/runtime/retention.h"
#include "jit/runtime/weak_handles.h"

namespace funarg::jit::runtime {

class Heap final : public Memory {
public:
  /// Sets the program's heap pointer. Statistics go to `result`.
  Heap(Arena& arena, const Metadata& metadata, const Image& image, const RunOptions& options, RunResult& result);

  // Each allocation may collect.
  Address allocateSlowly(uint64_t bytes) override;
  Address allocateSequence(uint64_t headerWord, uint64_t length) override;

  uint64_t allocatedBytes() const override { return allocatedElsewhere_ + youngBytes(); }
  uint64_t measureLiveBytes() override;
  int32_t identityHash(Address object) override {
    return object < arena_.mature.start ? 0 : identities_.hashOf(object);
  }
  uint64_t newWeak(Address object) override { return weakHandles_.add(object); }
  Address readWeak(uint64_t handle) const override { return weakHandles_.target(handle); }
  void noticeCapture() override;
  void finish(bool reachedEnd) override;

private:
  Roots roots() const;
  uint64_t maxBytes() const { return options_.invocation.maxHeapBytes; }
  uint64_t matureBytes() const { return oldEnd_ - arena_.mature.start + large_.bytes(); }
  uint64_t youngBytes() const;
  /// An instrumented run goes by the number of frames. Their sizes differ by processor, and its figures must not.
  uint64_t stackBytes() const;
  /// How much may be allocated before the meter must look again.
  uint64_t unmeteredBytes() const;

  Address allocateYoung(uint64_t bytes);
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
  uint64_t framesAtCollection_ = 0;
  unsigned capturesToSample_ = 0;
  Retention retention_;
  Identities identities_;
  WeakHandles weakHandles_;
};

} // namespace funarg::jit::runtime

// Chooses when an instrumented run measures its live bytes, so that no peak is missed by much.
//
// Live bytes never exceed the bytes in use, which are the mature objects and the nursery's. The meter keeps those under
// a ceiling: the last measurement, an eighth of it, and 64 kB. So at every moment of the run
//
//     live bytes <= 9/8 * the greatest measurement + 64 kB
//
// At the ceiling the heap empties its nursery, and measures only if what survives has used half of the headroom. So
// garbage is cheap, and each measurement is paid for by growth of a sixteenth.
//
// While each measurement is a new record the ceiling is lower still, 1/32 above it for a heap of up to 10 MB. Records
// grow geometrically, so that costs a bounded time, and it sharpens the usual peak: the end of building something.
//
// Every collection walks the stack. To keep deep recursion linear, 1/32 of the stack stands in for the 64 kB where that
// is more, which is from 16,000 frames on.
#pragma once

#include <algorithm>
#include <cstdint>

namespace funarg::jit::runtime {

class PeakMeter {
public:
  /// How much more may be allocated before the next collection.
  uint64_t room(uint64_t bytesInUse, uint64_t allocatedBytes) const {
    return std::min(distance(bytesInUse, liveBytes_ + headroom()), distance(allocatedBytes, nextRoutine_));
  }

  /// Asked once the nursery is empty. Both counts include the object that is about to be made.
  bool isDue(uint64_t bytesInUse, uint64_t allocatedBytes) const {
    return bytesInUse > liveBytes_ + headroom() / 2 || allocatedBytes > nextRoutine_;
  }

  void noteStack(uint64_t stackBytes) { stackBytes_ = stackBytes; }

  /// `scannedBytes` is what the measurement had to read. Routine measurements, which sharpen peaks of less than 64 kB,
  /// are spaced to cost a multiple of the allocation.
  void record(uint64_t liveBytes, uint64_t allocatedBytes, uint64_t scannedBytes) {
    isRecord_ = liveBytes > peakBytes_;
    liveBytes_ = liveBytes;
    peakBytes_ = std::max(peakBytes_, liveBytes);
    nextRoutine_ = allocatedBytes + std::max(scannedBytes / 8, allocatedBytes / 64);
  }

  uint64_t peakBytes() const { return peakBytes_; }

private:
  static constexpr uint64_t leastHeadroom = 64'000, smallHeap = 8'000'000;

  static uint64_t distance(uint64_t from, uint64_t to) { return to - std::min(from, to); }

  uint64_t headroom() const {
    const uint64_t atRecord = std::max(liveBytes_ / 32, distance(smallHeap, liveBytes_) / 8);
    return (isRecord_ ? atRecord : liveBytes_ / 8) + std::max(leastHeadroom, stackBytes_ / 32);
  }

  uint64_t liveBytes_ = 0;
  uint64_t peakBytes_ = 0;
  bool isRecord_ = false;
  uint64_t stackBytes_ = 0;
  uint64_t nextRoutine_ = 0; ///< In allocated bytes.
};

} // namespace funarg::jit::runtime

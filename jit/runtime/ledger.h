// Lists the live objects of an instrumented, counted run, so that what is left at its end can be traced to cycles.
#pragma once

#include "jit/runtime/image.h"

#include <llvm/ADT/simple_ilist.h>

namespace funarg::jit::runtime {

class Ledger {
  /// Lies just before its object.
  struct Entry : llvm::ilist_node<Entry> {
    enum class State : uint8_t { Unseen, OnPath, Done };
    uint32_t site = 0;
    State state = State::Unseen;
  };

public:
  static constexpr uint64_t entryBytes = sizeof(Entry);

  explicit Ledger(const Metadata& metadata) : metadata_(metadata) {}

  void add(Address object, uint32_t site, uint64_t bytes);
  void remove(Address object, uint64_t bytes);
  uint64_t liveBytes() const { return liveBytes_; }
  uint64_t peakBytes() const { return peakBytes_; }

  /// Takes off the list all that `roots` lead to, and gives the bytes of the rest.
  uint64_t forgetReachable(std::vector<Address> roots);
  /// Among the objects that are still listed. Largest first.
  std::vector<LeakedCycle> findCycles();

private:
  class CycleSearch;

  static Entry& entryOf(Address object) { return at<Entry>(object - entryBytes); }
  const Shape& shapeOf(Address object) const { return metadata_.shapes[at<uint32_t>(object)]; }
  static bool isOnHeap(Address object) { return object && at<uint32_t>(object + counted::offset) >= counted::one; }

  const Metadata& metadata_;
  llvm::simple_ilist<Entry> entries_; ///< Oldest first.
  uint64_t liveBytes_ = 0, peakBytes_ = 0;
};

} // namespace funarg::jit::runtime

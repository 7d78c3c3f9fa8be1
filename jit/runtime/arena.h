// The memory that programs run in. One arena serves run after run, so that all of them meet the same, warm pages.
//
//   low addresses  | old objects ->   <- large objects | nursery | guard | stack |  high addresses
//                  |              mature               |
//
// The order lets one comparison tell the write barrier whether an object is young or on the stack.
#pragma once

#include "jit/runtime/residency.h"

#include <memory>
#include <vector>

namespace funarg::jit::runtime {

/// The one `InlineState`, in low memory.
InlineState& inlineState();

class Arena {
public:
  static llvm::Expected<std::unique_ptr<Arena>> reserve(uint64_t maxHeapBytes, uint64_t maxStackBytes);

  bool hasLimits(uint64_t maxHeapBytes, uint64_t maxStackBytes) const {
    return maxHeapBytes == maxHeapBytes_ && maxStackBytes == maxStackBytes_;
  }

  /// Calls `visit` with each pointer that the write barrier has remembered, and forgets them all.
  template <class Visit> void drainCards(Visit visit) {
    InlineState& state = *state_;
    for (Address entry = dirtyCards_; entry != state.dirtyCardsEnd; entry += wordBytes) {
      const uint64_t card = at(entry);
      for (uint64_t mask = std::exchange(at(state.cardMasks + card * wordBytes), 0); mask; mask &= mask - 1)
        visit(at((card << cardShift) + __builtin_ctzll(mask) * wordBytes));
    }
    state.dirtyCardsEnd = dirtyCards_;
  }

  /// The most objects that marking may queue, which keeps the queue a small part of the heap.
  uint64_t markStackLimit() const { return maxHeapBytes_ / 128 / wordBytes + 64; }

  Range mature, nursery, guard, stack;
  Residency residency;

  // The collector's working storage, kept here so that it stays warm too.
  std::vector<Address> stackObjects, markStack;
  std::vector<uint64_t> liveWords, liveBefore;

private:
  explicit Arena(Mapping mapping) : mapping_(std::move(mapping)) {}

  Mapping mapping_;
  InlineState* state_ = &inlineState();
  Address dirtyCards_ = 0;
  uint64_t maxHeapBytes_ = 0, maxStackBytes_ = 0;
};

} // namespace funarg::jit::runtime

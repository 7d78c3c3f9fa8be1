// References that keep nothing alive through a major collection. A handle is a position in a table, counted from 1.
#pragma once

#include "jit/runtime/abi.h"

#include <vector>

namespace funarg::jit::runtime {

class WeakHandles {
public:
  /// `object` is null, static or on the heap.
  uint64_t add(Address object) {
    young_.push_back(targets_.size());
    targets_.push_back(object);
    return targets_.size();
  }

  /// Null for a number that is no handle.
  Address target(uint64_t handle) const { return handle - 1 < targets_.size() ? targets_[handle - 1] : 0; }

  /// Calls `evacuate` with a reference to each target that may be in the nursery, and from then on counts it as old.
  template <class Evacuate> void promote(Evacuate evacuate) {
    for (const uint64_t index : young_) evacuate(targets_[index]);
    old_.insert(old_.end(), young_.begin(), young_.end());
    young_.clear();
  }

  /// Calls `update` with a reference to each old target, which it may move or set to null.
  template <class Update> void updateOld(Update update) {
    for (const uint64_t index : old_) update(targets_[index]);
    std::erase_if(old_, [&](uint64_t index) { return targets_[index] == 0; });
  }

private:
  std::vector<Address> targets_;
  std::vector<uint64_t> young_, old_; ///< Indices, so that a collection spends no time on handles that are cleared.
};

} // namespace funarg::jit::runtime

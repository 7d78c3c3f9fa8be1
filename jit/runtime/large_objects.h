// The space for objects that are too large to be worth copying. They never move, and are old from the start.
#pragma once

#include "jit/runtime/arena.h"

#include <map>

namespace funarg::jit::runtime {

class LargeObjects {
public:
  explicit LargeObjects(Arena& arena) : arena_(arena), end_(arena.large.start) {}

  /// Zeroed memory, or 0 if there is no room.
  Address allocate(uint64_t bytes);
  /// Frees the objects whose headers are not marked, and clears the marks of the rest.
  void sweep();

  const std::vector<Range>& objects() const { return objects_; }
  uint64_t bytes() const { return bytes_; }

private:
  Arena& arena_;
  std::vector<Range> objects_;
  std::multimap<uint64_t, Address> gapsBySize_;
  Address end_;
  uint64_t bytes_ = 0;
};

} // namespace funarg::jit::runtime

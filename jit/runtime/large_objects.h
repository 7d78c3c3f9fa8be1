// The space for objects that are too large to be worth copying. They never move, and are old from the start.
// It grows down from the end of the mature range, towards the old objects.
#pragma once

#include "jit/runtime/arena.h"

#include <map>

namespace funarg::jit::runtime {

class LargeObjects {
public:
  explicit LargeObjects(Arena& arena) : arena_(arena), start_(arena.mature.end) {}

  /// Zeroed memory above `floor`, or 0 if there is no room.
  Address allocate(uint64_t bytes, Address floor);

  /// Frees the objects whose headers are not marked, and clears the marks of the rest.
  void sweep();

  Range extent() const { return {start_, arena_.mature.end}; }
  const std::vector<Range>& objects() const { return objects_; }
  std::vector<Range> gaps() const;
  uint64_t bytes() const { return bytes_; }

private:
  Arena& arena_;
  std::vector<Range> objects_;
  std::multimap<uint64_t, Address> gapsBySize_;
  Address start_;
  uint64_t bytes_ = 0;
};

} // namespace funarg::jit::runtime

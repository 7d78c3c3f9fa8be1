#include "jit/runtime/large_objects.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <cstring>

namespace funarg::jit::runtime {
namespace {

constexpr uint64_t cacheLineBytes = 64;

uint64_t footprint(uint64_t bytes) { return llvm::alignTo(bytes, cacheLineBytes); }

} // namespace

Address LargeObjects::allocate(uint64_t bytes) {
  const uint64_t needed = footprint(bytes);
  Address object = end_;
  if (const auto gap = gapsBySize_.lower_bound(needed); gap != gapsBySize_.end()) {
    object = gap->second;
    if (gap->first > needed) gapsBySize_.emplace(gap->first - needed, object + needed);
    gapsBySize_.erase(gap);
  } else if (needed <= arena_.large.end - end_) {
    end_ += needed;
  } else {
    return 0;
  }
  std::memset(&at(object), 0, std::min(bytes, arena_.untouchedLarge - object));
  arena_.untouchedLarge = std::max(arena_.untouchedLarge, end_);
  objects_.push_back({object, object + bytes});
  bytes_ += bytes;
  return object;
}

void LargeObjects::sweep() {
  std::erase_if(objects_, [](Range object) { return !(at(object.start) & header::mark); });
  std::ranges::sort(objects_, {}, &Range::start);
  gapsBySize_.clear();
  end_ = arena_.large.start;
  bytes_ = 0;
  for (const Range object : objects_) {
    at(object.start) &= ~header::mark;
    if (object.start > end_) gapsBySize_.emplace(object.start - end_, end_);
    end_ = object.start + footprint(object.bytes());
    bytes_ += object.bytes();
  }
}

} // namespace funarg::jit::runtime

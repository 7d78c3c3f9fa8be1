#include "jit/runtime/large_objects.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace funarg::jit::runtime {
namespace {

constexpr uint64_t cacheLineBytes = 64;

uint64_t footprint(uint64_t bytes) { return llvm::alignTo(bytes, cacheLineBytes); }

} // namespace

Address LargeObjects::allocate(uint64_t bytes, Address floor) {
  const uint64_t needed = footprint(bytes);
  Address object = 0;
  if (const auto gap = gapsBySize_.lower_bound(needed); gap != gapsBySize_.end()) {
    object = gap->second + gap->first - needed;
    if (gap->first > needed) gapsBySize_.emplace(gap->first - needed, gap->second);
    gapsBySize_.erase(gap);
  } else if (floor + needed <= start_) {
    object = start_ -= needed;
  } else {
    return 0;
  }
  arena_.residency.clearLarge({object, object + bytes});
  objects_.push_back({object, object + bytes});
  bytes_ += bytes;
  return object;
}

void LargeObjects::sweep() {
  std::erase_if(objects_, [](Range object) { return !(at(object.start) & header::mark); });
  std::ranges::sort(objects_, std::greater(), &Range::start);
  gapsBySize_.clear();
  start_ = arena_.mature.end;
  bytes_ = 0;
  for (const Range object : objects_) {
    at(object.start) &= ~header::mark;
    const Address end = object.start + footprint(object.bytes());
    if (end < start_) gapsBySize_.emplace(start_ - end, end);
    start_ = object.start;
    bytes_ += object.bytes();
  }
}

std::vector<Range> LargeObjects::gaps() const {
  std::vector<Range> gaps;
  gaps.reserve(gapsBySize_.size());
  for (const auto& [bytes, start] : gapsBySize_) gaps.push_back({start, start + bytes});
  return gaps;
}

} // namespace funarg::jit::runtime

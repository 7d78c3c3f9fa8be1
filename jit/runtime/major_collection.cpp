// Marks, then slides. A bitmap has a bit for each live word, so an object's new address follows from counting the bits
// before it. Unlike copying, this needs no second space: the heap limit is close to the memory that a program takes.
#include "jit/runtime/collector.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace funarg::jit::runtime {
namespace {

constexpr uint64_t groupWords = 64;

class Compactor {
public:
  Compactor(const Roots& roots, Address oldEnd, Range large)
      : roots_(roots), old_{roots.arena.mature.start, oldEnd}, large_(large), live_(roots.arena.liveWords),
        before_(roots.arena.liveBefore), pending_(roots.arena.markStack), maxPending_(roots.arena.markStackLimit()) {
    live_.assign(wordOf(oldEnd) / groupWords + 1, 0);
  }

  void markAll() {
    roots_.forEach([&](Address& pointer) { mark(pointer); });
    markPending();
    while (deferredCount_ > 0) markDeferred();
  }

  void clearDeadTargets(WeakHandles& weak) const {
    weak.updateOld([&](Address& object) {
      if (old_.contains(object) ? !isLive(wordOf(object)) : large_.contains(object) && !(at(object) & header::mark))
        object = 0;
    });
  }

  /// Gives the new end of the old objects.
  Address slide(const LargeObjects& large, WeakHandles& weak) {
    const Address newEnd = plan();
    if (moving_.bytes() == 0 || moving_.start == newEnd) return newEnd;
    const auto update = [&](Address& pointer) {
      if (moving_.contains(pointer)) pointer = destination(pointer);
    };
    roots_.forEach(update);
    weak.updateOld(update);
    for (const Range object : large.objects()) roots_.shapeOf(object.start).forEachPointer(object.start, update);
    for (Address from = old_.start, to = from; to != newEnd;) {
      from = nextLive(from);
      const Shape& shape = roots_.shapeOf(from);
      const uint64_t bytes = shape.bytesOf(from);
      shape.forEachPointer(from, update);
      if (to != from) std::memmove(&at(to), &at(from), bytes);
      from += bytes;
      to += bytes;
    }
    return newEnd;
  }

private:
  uint64_t wordOf(Address address) const { return (address - old_.start) / wordBytes; }
  bool isLive(uint64_t word) const { return live_[word / groupWords] >> (word % groupWords) & 1; }

  void mark(Address object) {
    if (old_.contains(object)) {
      const uint64_t word = wordOf(object);
      if (isLive(word)) return;
      const Shape& shape = roots_.shapeOf(object);
      setLive(word, shape.bytesOf(object) / wordBytes);
      if (shape.pointerCount > 0) pending_.size() < maxPending_ ? pending_.push_back(object) : defer(object);
    } else if (large_.contains(object) && !(at(object) & header::mark)) {
      at(object) |= header::mark;
      pending_.push_back(object);
    }
  }

  void markPending() {
    while (!pending_.empty()) {
      const Address object = pending_.back();
      pending_.pop_back();
      roots_.shapeOf(object).forEachPointer(object, [&](Address& pointer) { mark(pointer); });
    }
  }

  /// With the queue full, an object that is still to be looked into is flagged instead, and a walk finds it again.
  void defer(Address object) {
    at(object) |= header::mark;
    deferred_ = deferredCount_++ == 0 ? Range{object, object}
                                      : Range{std::min(deferred_.start, object), std::max(deferred_.end, object)};
  }

  void markDeferred() {
    const Range walked = deferred_;
    deferredCount_ = 0;
    for (Address object = walked.start; object <= walked.end; object += roots_.shapeOf(object).bytesOf(object)) {
      object = nextLive(object);
      if (!(at(object) & header::mark)) continue;
      at(object) &= ~header::mark;
      pending_.push_back(object);
      markPending();
    }
  }

  void setLive(uint64_t word, uint64_t count) {
    while (count > 0) {
      const uint64_t here = std::min(count, groupWords - word % groupWords);
      live_[word / groupWords] |= ~uint64_t{0} >> (groupWords - here) << (word % groupWords);
      word += here;
      count -= here;
    }
  }

  Address plan() {
    before_.resize(live_.size());
    uint64_t words = 0;
    for (size_t group = 0; group < live_.size(); ++group) {
      before_[group] = words;
      words += std::popcount(live_[group]);
    }
    // Objects before the first gap stay where they are. The last group always has a clear bit.
    const auto gap = std::ranges::find_if(live_, [](uint64_t bits) { return ~bits != 0; });
    moving_ = {old_.start + ((gap - live_.begin()) * groupWords + std::countr_one(*gap)) * wordBytes, old_.end};
    return old_.start + words * wordBytes;
  }

  Address destination(Address object) const {
    const uint64_t word = wordOf(object), group = word / groupWords;
    const uint64_t earlier = live_[group] & ((uint64_t{1} << (word % groupWords)) - 1);
    return old_.start + (before_[group] + std::popcount(earlier)) * wordBytes;
  }

  /// The first live object at or after `address`. There must be one.
  Address nextLive(Address address) const {
    uint64_t word = wordOf(address);
    while (live_[word / groupWords] >> (word % groupWords) == 0) word = (word / groupWords + 1) * groupWords;
    return old_.start + (word + std::countr_zero(live_[word / groupWords] >> (word % groupWords))) * wordBytes;
  }

  const Roots& roots_;
  Range old_, large_, moving_;
  std::vector<uint64_t>& live_;
  std::vector<uint64_t>& before_; ///< For each group of 64 words, the live words in earlier groups.
  std::vector<Address>& pending_;
  uint64_t maxPending_;
  uint64_t deferredCount_ = 0; ///< Since the last walk began.
  Range deferred_;             ///< From the first of those objects to the start of the last.
};

} // namespace

[[gnu::flatten]] Address compactOldObjects(const Roots& roots, WeakHandles& weak, Address oldEnd, LargeObjects& large) {
  Compactor compactor(roots, oldEnd, large.extent());
  compactor.markAll();
  compactor.clearDeadTargets(weak);
  large.sweep();
  return compactor.slide(large, weak);
}

} // namespace funarg::jit::runtime

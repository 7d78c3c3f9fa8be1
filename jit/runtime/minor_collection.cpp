// Cheney's breadth-first copy. Every survivor is promoted at once, so afterwards no old object points to a young one.
#include "jit/runtime/collector.h"

#include <cstring>

namespace funarg::jit::runtime {
namespace {

/// Most objects fit in one block, so copying whole blocks saves a loop whose length is hard to predict.
constexpr uint64_t blockBytes = 32;

struct Evacuator {
  const Shape* shapes;
  Address youngStart;
  Address end;

  /// `pointer` is no stack object's address, so all that lies above `youngStart` is in the nursery.
  [[gnu::always_inline]] void operator()(Address& pointer) {
    const Address object = pointer;
    if (object < youngStart) return;
    const uint64_t word = at(object);
    if (word & header::forwarded) {
      pointer = word & ~header::forwarded;
      return;
    }
    const Address copy = end;
    const uint64_t bytes = shapes[header::shape(word)].bytesOf(object);
    uint64_t copied = 0;
    do {
      std::memcpy(&at(copy + copied), &at(object + copied), blockBytes);
      copied += blockBytes;
    } while (copied < bytes);
    at(object) = copy | header::forwarded;
    pointer = copy;
    end = copy + bytes;
  }
};

/// Takes the evacuator by value, so that its fields stay in registers across the stores to objects.
Address scanCopies(Evacuator evacuate, Address scan) {
  while (scan != evacuate.end) {
    const Address object = scan;
    const Shape& shape = evacuate.shapes[header::shape(at(object))];
    scan += shape.bytesOf(object);
    shape.forEachPointer(object, [&](Address& pointer) { evacuate(pointer); });
  }
  return scan;
}

} // namespace

[[gnu::flatten]] Address evacuateNursery(const Roots& roots, WeakHandles& weak, Address oldEnd) {
  Evacuator evacuate{roots.metadata.shapes.data(), roots.arena.nursery.start, oldEnd};
  roots.forEach([&](Address& pointer) { evacuate(pointer); });
  roots.arena.drainCards([&](Address& pointer) { evacuate(pointer); });
  weak.promote([&](Address& pointer) { evacuate(pointer); });
  return scanCopies(evacuate, oldEnd);
}

} // namespace funarg::jit::runtime

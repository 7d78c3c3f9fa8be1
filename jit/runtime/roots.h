// Finds the pointers that a suspended program holds: in its globals, its frames, and the stack objects that they reach.
#pragma once

#include "jit/runtime/arena.h"
#include "jit/runtime/image.h"

namespace funarg::jit::runtime {

struct Roots {
  Arena& arena;
  const Metadata& metadata;
  const Image& image;
  Address stackPointer; ///< As the gate saved it.

  const Shape& shapeOf(Address object) const { return metadata.shapes[header::shape(at(object))]; }
  uint64_t stackBytes() const { return arena.stack.end - stackPointer; }

  /// Calls `visit` with each frame's safepoint and stack pointer, innermost first.
  template <class Visit> void forEachFrame(Visit visit) const {
    for (target::Frame frame(stackPointer); frame.stackPointer() < arena.stack.end;) {
      const Safepoint safepoint = image.stackMap.find(frame.resumesAt());
      visit(safepoint, frame.stackPointer());
      frame.moveToCaller(safepoint.frameBytes());
    }
  }

  uint64_t countFrames() const {
    uint64_t count = 0;
    forEachFrame([&](Safepoint, Address) { ++count; });
    return count;
  }

  /// Calls `visit` once with a reference to each root, which it may change. A root may be null or a static object.
  /// A stack object that nothing reaches any more is passed over, stale pointers and all.
  template <class Visit> void forEach(Visit visit) const {
    std::vector<Address>& reached = arena.stackObjects;
    const Address stackStart = arena.stack.start;
    const auto follow = [&](Address& pointer) {
      if (pointer < stackStart) return visit(pointer);
      if (at(pointer) & header::mark) return;
      at(pointer) |= header::mark;
      reached.push_back(pointer);
    };
    for (size_t index = 0; index < metadata.roots.size(); ++index) follow(*image.roots[index]);
    forEachFrame([&](Safepoint safepoint, Address frame) {
      const std::span<const uint32_t> pairs = safepoint.interiors();
      for (size_t index = 0; index < pairs.size(); index += 2) at(frame + pairs[index]) -= at(frame + pairs[index + 1]);
      for (const uint32_t offset : safepoint.pointers()) follow(at(frame + offset));
      for (size_t index = 0; index < pairs.size(); index += 2) at(frame + pairs[index]) += at(frame + pairs[index + 1]);
      for (const uint32_t offset : safepoint.objects()) {
        Address object = frame + offset;
        follow(object);
      }
    });
    for (size_t next = 0; next < reached.size();) {
      const Address object = reached[next++];
      shapeOf(object).forEachPointer(object, follow);
    }
    for (const Address object : reached) at(object) &= ~header::mark;
    reached.clear();
  }
};

} // namespace funarg::jit::runtime

// What compiled code and the runtime agree on: object headers, shapes, and the state that inline code reads.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace funarg::jit::runtime {

using Address = uint64_t;

inline constexpr uint64_t wordBytes = 8;

template <class T = uint64_t> T& at(Address address) { return *reinterpret_cast<T*>(address); }

/// The first word of every object, on the heap, on the stack or static.
///
///     63          62         61 .. 34   33 32   31 .. 0
///     forwarded   numbered   label      marks   shape
///
/// The label is the object's serial number once its identity has been hashed. Until then instrumented code keeps the
/// object's site there. Marks are clear except during a collection. A forwarded header holds the object's new address
/// in its other bits.
namespace header {
inline constexpr uint64_t mark = uint64_t{1} << 32;
inline constexpr uint64_t secondMark = uint64_t{1} << 33;
inline constexpr unsigned labelShift = 34;
inline constexpr uint64_t numbered = uint64_t{1} << 62;
inline constexpr uint64_t forwarded = uint64_t{1} << 63;

constexpr uint32_t shape(uint64_t word) { return static_cast<uint32_t>(word); }
constexpr uint32_t label(uint64_t word) { return (word & ~numbered) >> labelShift; }
} // namespace header

/// In a counted module the header's upper half is a count instead. It is 0 in a static object and on the stack.
///
///     63 .. 33     32       31 .. 0
///     references   hashed   shape
namespace counted {
inline constexpr uint32_t offset = 4;
inline constexpr uint32_t hashed = 1; ///< The runtime has an identity hash to forget when the object is freed.
inline constexpr uint32_t one = 2;
/// Freed objects up to this size wait in a list for each size, linked through their first words.
inline constexpr uint64_t maxListedBytes = 256;
/// A dead object whose fields are still to be released keeps its shape in this many bits, below a link to the next.
inline constexpr unsigned shapeBits = 19;
} // namespace counted

/// The size of one type's objects and where their pointers are. Pointers lie together, at the start of the fields or of
/// each element, except in a record that extends another.
struct alignas(64) Shape {
  uint32_t fixedBytes = 0; ///< All of an object but its elements.
  uint32_t contentOffset = 0;
  uint32_t pointerCount = 0;
  uint32_t stride = 0;
  uint32_t lengthOffset = 0; ///< 0 for an object that is no sequence.
  bool isPlain = true;       ///< It is no sequence, and its pointers lie together.
  uint64_t lengthMask = 0;
  std::vector<uint32_t> scatteredOffsets; ///< Of all the pointers, if they do not lie together.

  /// Of an object that is no sequence, with pointers at these offsets.
  static Shape ofObject(uint32_t bytes, std::vector<uint32_t> pointers) {
    Shape shape{.fixedBytes = bytes, .pointerCount = static_cast<uint32_t>(pointers.size())};
    if (pointers.empty()) return shape;
    shape.contentOffset = pointers.front();
    for (uint32_t index = 0; index < shape.pointerCount; ++index)
      shape.isPlain &= pointers[index] == shape.pointerOffset(index);
    if (!shape.isPlain) shape.scatteredOffsets = std::move(pointers);
    return shape;
  }

  bool isSequence() const { return lengthOffset != 0; }
  uint64_t length(Address sequence) const { return at(sequence + lengthOffset) & lengthMask; }
  uint64_t bytesFor(uint64_t length) const { return (fixedBytes + length * stride + wordBytes - 1) & -wordBytes; }
  uint64_t bytesOf(Address object) const { return isSequence() ? bytesFor(length(object)) : fixedBytes; }

  /// In a sequence, that of the first element's pointer.
  uint64_t pointerOffset(uint64_t index) const {
    return scatteredOffsets.empty() ? contentOffset + index * wordBytes : scatteredOffsets[index];
  }

  /// Calls `visit` with the offset of each pointer of an object that has `length` elements, or is no sequence.
  template <class Visit> void forEachPointerOffset(uint64_t length, Visit visit) const {
    if (!scatteredOffsets.empty()) {
      for (const uint32_t offset : scatteredOffsets) visit(offset);
      return;
    }
    const uint64_t groups = !isSequence() ? 1 : pointerCount == 0 ? 0 : length;
    for (uint64_t group = 0; group < groups; ++group)
      for (uint64_t index = 0; index < pointerCount; ++index) visit(contentOffset + group * stride + index * wordBytes);
  }

  /// Calls `visit` with a reference to each pointer in `object`.
  template <class Visit> [[gnu::always_inline]] void forEachPointer(Address object, Visit visit) const {
    if (!isPlain) [[unlikely]]
      return forEachPointerOffset(isSequence() ? length(object) : 0,
                                  [&](uint64_t offset) { visit(at(object + offset)); });
    Address* pointer = &at(object + contentOffset);
    for (Address* end = pointer + pointerCount; pointer != end; ++pointer) visit(*pointer);
  }
};

/// A card is 64 words of old memory, and its mask has a bit for each one that may point into the nursery.
inline constexpr unsigned cardShift = 9;

/// What inline allocation and the write barrier use. The heap pointer itself lives in a register.
struct InlineState {
  Address allocationLimit; ///< Allocation moves down, and calls the collector on passing this.
  Address youngStart;      ///< The nursery and the stack are above; old and static objects, and null, are below.
  Address cardMasks;       ///< Where the mask of the card at address 0 would be.
  Address dirtyCardsEnd;   ///< The end of the list of cards whose masks are not zero.
  Address oldStart;        ///< Static objects and globals are below.
  std::array<Address, counted::maxListedBytes / wordBytes + 1> freeLists; ///< By the number of words.
};

// The symbols that a compiled module defines...
inline constexpr const char* startSymbol = "funarg.start";
inline constexpr const char* rootsSymbol = "funarg.roots";
inline constexpr const char* countersSymbol = "funarg.counters";
// ...and those that it uses, beside the entries of builtins.h.
inline constexpr const char* stateSymbol = "funarg.state";
inline constexpr const char* gateSymbol = "funarg.gate";

} // namespace funarg::jit::runtime

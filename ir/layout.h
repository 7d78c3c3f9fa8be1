// How values and objects are laid out in memory. The code generator builds objects from this, and the interpreter
// counts their bytes from it.
#pragma once

#include "ir/module.h"

#include <unordered_map>

namespace funarg::ir {

/// One machine value. The collector follows exactly the `Pointer`s.
enum class Slot : uint8_t { Pointer, Float, Int64, Float32, Int32, Int16, Int8 };

uint32_t bytesOf(Slot slot);

/// A value as a flat list of slots. A tuple or a value record is its fields' slots, one after another.
///
/// An unboxed variant is an `Int32` tag, unless it has one case, and then slots that its cases share. A case uses each
/// slot as the kind that it is, except that any scalar may be held, zero-extended or bit for bit, in an `Int64`.
/// Pointer slots that a case does not use are null.
///
/// A fat function is a `Pointer` to its closure, and its code in an `Int64`.
///
/// An address is never stored. It counts as a `Pointer` and an offset, whatever registers the code generator gives it.
struct ValueLayout {
  std::vector<Slot> slots;
  /// For each case of an unboxed variant, the index in `slots` of each slot of its payload.
  std::vector<std::vector<uint32_t>> caseSlots;
};

/// Offsets count from the start of the object. Slots are sorted to leave no gaps, with pointers first, and so a field's
/// slots of one kind are adjacent and in order. A record's own fields follow those of its base, and under `Layout::Clr`
/// each of them lies where .NET would put it.
struct ObjectLayout {
  uint32_t bytes = 0;
  uint32_t fieldsEnd = 0;                          ///< Where the fields of a record that extends this one may start.
  std::vector<std::vector<uint32_t>> fieldOffsets; ///< For each field, the offset of each of its slots.
};

struct SequenceLayout {
  uint32_t lengthOffset = 0;
  uint32_t lengthBytes = 8; ///< 4 for a text under `Layout::Clr`, whose characters start straight after.
  uint32_t elementsOffset = 0;
  uint32_t trailerBytes = 0;         ///< A .NET string ends in a zero character.
  uint32_t stride = 0;               ///< 0 for an array of unit.
  std::vector<uint32_t> slotOffsets; ///< Within one element.

  uint64_t bytes(uint64_t length) const { return (elementsOffset + length * stride + trailerBytes + 7) & ~uint64_t{7}; }
};

/// Computes layouts on demand and remembers them. References to them stay valid.
class Layouts {
public:
  Layouts(const TypeTable& types, Layout layout) : types_(types), layout_(layout) {}

  /// The header's size, which is also the offset of a closure's code pointer.
  uint32_t headerBytes() const { return layout_ == Layout::Clr ? 16 : 8; }
  /// Whether the objects of this type have a code pointer there.
  bool hasCodeWord(TypeId type) const;
  const ValueLayout& value(TypeId type);

  /// The object behind a record, or behind one case of a boxed variant.
  const ObjectLayout& object(TypeId type, uint32_t caseIndex = 0);
  /// The object behind an array, a str or a text.
  const SequenceLayout& sequence(TypeId type);

private:
  std::vector<Slot> flatten(const std::vector<TypeId>& types);
  ValueLayout overlay(const VariantType& variant);
  /// These add `fields` to `layout` from its `fieldsEnd` on.
  void packTogether(const std::vector<TypeId>& fields, ObjectLayout& layout);
  void placeAsClrDoes(const std::vector<TypeId>& fields, ObjectLayout& layout);

  const TypeTable& types_;
  Layout layout_;
  std::unordered_map<TypeId, ValueLayout> values_;
  std::map<std::pair<TypeId, uint32_t>, ObjectLayout> objects_;
  std::unordered_map<TypeId, SequenceLayout> sequences_;
};

/// The kind of object that a `New`, `Construct` or `ArrayOf` makes, or none if it makes a plain value.
std::optional<ObjectKind> allocatedKind(const Module& module, const Stmt& stmt);

} // namespace funarg::ir

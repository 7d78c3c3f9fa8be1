// Tells LLVM which loads and stores cannot touch the same memory.
//
//   root -+- header, code, length, and each slot whose address is never taken
//         +- addressed i64 -+- a field's slot
//         |                 +- an element's slot, variables, globals
//         +- addressed double ...
//
// An access overlaps those with its own tag and with the tags above and below it.
#pragma once

#include <cstdint>
#include <map>

namespace llvm {
class MDNode;
class Type;
} // namespace llvm

namespace funarg::jit::codegen {

/// A class of memory that no other class overlaps, except that `AnyAddress` overlaps all that is addressed.
struct Region {
  enum Kind : uint8_t { Header, Code, Length, Global, Variable, Filters, Count, AnyAddress, Contents };
  Kind kind;
  bool isAddressed = false;
  uint32_t shape = 0; ///< For `Contents`, with the offset in the object or the element.
  uint32_t offset = 0;

  Region at(uint32_t slotOffset) const { return {kind, isAddressed, shape, kind == Contents ? slotOffset : 0}; }
  friend auto operator<=>(Region, Region) = default;
};

class AliasTags {
public:
  /// The tag for an access to a slot of that type.
  llvm::MDNode* of(Region region, llvm::Type* slot);

private:
  std::map<std::pair<Region, llvm::Type*>, llvm::MDNode*> tags_;
};

} // namespace funarg::jit::codegen

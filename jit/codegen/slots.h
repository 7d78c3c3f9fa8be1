// The slots of addresses, and of the memory that only the code generator lays out.
#pragma once

#include "ir/layout.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

namespace funarg::jit::codegen {

using SlotKinds = llvm::SmallVector<ir::Slot, 8>;

/// Each kind that is among `slots`, once, in the order of `ir::Slot`.
SlotKinds distinctKinds(llvm::ArrayRef<ir::Slot> slots);

/// Slots that lie as those of an object do: sorted stably by kind, and so with the pointers first.
struct PackedSlots {
  PackedSlots(llvm::ArrayRef<ir::Slot> slots, uint32_t start);

  uint32_t start;
  uint32_t end; ///< At a whole word.
  uint32_t pointerCount;
  llvm::SmallVector<uint32_t, 8> offsets;
};

} // namespace funarg::jit::codegen

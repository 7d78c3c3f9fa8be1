#include "jit/codegen/slots.h"

#include "jit/runtime/abi.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace funarg::jit::codegen {

SlotKinds distinctKinds(llvm::ArrayRef<ir::Slot> slots) {
  SlotKinds kinds(slots);
  llvm::sort(kinds);
  kinds.erase(llvm::unique(kinds), kinds.end());
  return kinds;
}

PackedSlots::PackedSlots(llvm::ArrayRef<ir::Slot> slots, uint32_t start)
    : start(start), end(start), pointerCount(llvm::count(slots, ir::Slot::Pointer)), offsets(slots.size()) {
  for (const ir::Slot kind : distinctKinds(slots))
    for (const auto [slot, offset] : llvm::zip(slots, offsets))
      if (slot == kind) offset = std::exchange(end, end + ir::bytesOf(kind));
  end = llvm::alignTo(end, runtime::wordBytes);
}

} // namespace funarg::jit::codegen

#include "ir/clr_footprint.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace funarg::ir {
namespace {

/// A longer tuple keeps its remaining elements in one more field, which is a tuple too.
constexpr size_t flatTupleElements = 7;

struct Footprint {
  uint32_t bytes = 0;
  uint32_t alignment = 1;
  bool isStruct = false;
  bool holdsReferences = false;
};

using Footprints = std::vector<Footprint>;

/// Lays `fields` end to end, each at its alignment. Reordering moves the structs behind the rest, which leave no gaps.
/// It is done in a class, in a tuple, and wherever there are references.
Footprint gather(Footprints fields, bool isReordered) {
  Footprint whole{.isStruct = true, .holdsReferences = llvm::any_of(fields, std::mem_fn(&Footprint::holdsReferences))};
  if (isReordered || whole.holdsReferences)
    std::ranges::stable_sort(fields, std::greater{}, [](Footprint field) { return field.isStruct ? 0 : field.bytes; });
  for (const Footprint& field : fields) {
    whole.bytes = llvm::alignTo(whole.bytes, field.alignment) + field.bytes;
    whole.alignment = std::max(whole.alignment, field.alignment);
  }
  return whole;
}

Footprint structOf(Footprints fields, bool isTuple) {
  if (isTuple && fields.size() > flatTupleElements) {
    const Footprint rest = structOf({fields.begin() + flatTupleElements, fields.end()}, true);
    fields.resize(flatTupleElements);
    fields.push_back(rest);
  }
  Footprint whole = gather(fields, isTuple);
  // A tuple that fits in a word grows to a power of two. A larger one fills whole words, unless it is all structs.
  const uint32_t word = bytesOf(Slot::Pointer);
  if (isTuple && (whole.bytes <= word || !llvm::all_of(fields, std::mem_fn(&Footprint::isStruct))))
    whole.alignment = std::min<uint32_t>(word, llvm::PowerOf2Ceil(whole.bytes));
  whole.bytes = llvm::alignTo(whole.bytes, whole.alignment);
  return whole;
}

Footprint packed(const std::vector<Slot>& slots) {
  Footprint whole{0, bytesOf(std::ranges::min(slots)), slots.size() > 1, llvm::is_contained(slots, Slot::Pointer)};
  for (const Slot slot : slots) whole.bytes += bytesOf(slot);
  return whole;
}

Footprints footprintsOf(Layouts& layouts, const TypeTable& types, const std::vector<TypeId>& fields) {
  Footprints footprints;
  for (const TypeId type : fields) {
    const std::vector<Slot>& slots = layouts.value(type).slots;
    const bool isTuple = types.as<TupleType>(type) != nullptr;
    if (slots.empty()) continue;
    if (isTuple || (types.as<RecordType>(type) && !types.isReference(type)))
      footprints.push_back(structOf(footprintsOf(layouts, types, types.components(type)), isTuple));
    else
      footprints.push_back(packed(slots));
  }
  return footprints;
}

} // namespace

uint32_t clrFieldBytes(Layouts& layouts, const TypeTable& types, const std::vector<TypeId>& fields) {
  return gather(footprintsOf(layouts, types, fields), true).bytes;
}

} // namespace funarg::ir

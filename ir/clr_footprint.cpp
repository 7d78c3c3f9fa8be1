#include "ir/clr_footprint.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <numeric>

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

/// Gives fields their offsets, one after another and each at its alignment.
class FieldPlacer {
public:
  FieldPlacer(const Footprints& fields, uint32_t start)
      : fields_(fields), waiting_(fields.size()), placed_{std::vector<uint32_t>(fields.size()), start} {
    std::iota(waiting_.begin(), waiting_.end(), 0);
  }

  ClrFields inOrder() {
    for (const size_t index : waiting_) place(index);
    return std::move(placed_);
  }

  /// The widest come first and the structs last, as in a class, in a tuple, and wherever there are references.
  ClrFields reordered() {
    std::ranges::stable_sort(waiting_, std::greater{}, [&](size_t index) { return scalarBytes(index); });
    fillGap();
    return inOrder();
  }

private:
  uint32_t scalarBytes(size_t index) const { return fields_[index].isStruct ? 0 : fields_[index].bytes; }

  void place(size_t index) {
    placed_.offsets[index] = llvm::alignTo(placed_.end, fields_[index].alignment);
    placed_.end = placed_.offsets[index] + fields_[index].bytes;
  }

  /// Narrow scalars go into the padding that a wider one would leave after the base's last field, until a part of it
  /// has none to fill it.
  void fillGap() {
    for (uint32_t width = 1; !waiting_.empty() && width < scalarBytes(waiting_.front()); width *= 2) {
      if (placed_.end % (2 * width) == 0) continue;
      const auto filler = llvm::find_if(waiting_, [&](size_t index) { return scalarBytes(index) <= width; });
      if (filler == waiting_.end() || scalarBytes(*filler) == 0) return;
      width = scalarBytes(*filler);
      place(*filler);
      waiting_.erase(filler);
    }
  }

  const Footprints& fields_;
  std::vector<size_t> waiting_;
  ClrFields placed_;
};

Footprint gather(const Footprints& fields, bool isTuple) {
  Footprint whole{.isStruct = true, .holdsReferences = llvm::any_of(fields, std::mem_fn(&Footprint::holdsReferences))};
  FieldPlacer placer(fields, 0);
  whole.bytes = (isTuple || whole.holdsReferences ? placer.reordered() : placer.inOrder()).end;
  for (const Footprint& field : fields) whole.alignment = std::max(whole.alignment, field.alignment);
  return whole;
}

Footprint structOf(Footprints fields, bool isTuple) {
  std::erase_if(fields, [](Footprint field) { return field.bytes == 0; });
  // Even a struct with no fields takes a byte. Unit is no type of .NET's, and takes none.
  if (fields.empty()) return {.bytes = isTuple ? 0U : 1U, .isStruct = true};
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
  if (slots.empty()) return {};
  Footprint whole{0, bytesOf(std::ranges::min(slots)), slots.size() > 1, llvm::is_contained(slots, Slot::Pointer)};
  for (const Slot slot : slots) whole.bytes += bytesOf(slot);
  return whole;
}

Footprints footprintsOf(Layouts& layouts, const TypeTable& types, const std::vector<TypeId>& fields) {
  Footprints footprints;
  for (const TypeId type : fields) {
    const bool isTuple = types.as<TupleType>(type) != nullptr;
    if (isTuple || (types.as<RecordType>(type) && !types.isReference(type)))
      footprints.push_back(structOf(footprintsOf(layouts, types, types.components(type)), isTuple));
    else
      footprints.push_back(packed(layouts.value(type).slots));
  }
  return footprints;
}

} // namespace

ClrFields placeClrFields(Layouts& layouts, const TypeTable& types, const std::vector<TypeId>& fields, uint32_t start) {
  const Footprints footprints = footprintsOf(layouts, types, fields);
  return FieldPlacer(footprints, start).reordered();
}

} // namespace funarg::ir

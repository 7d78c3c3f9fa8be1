#include "jit/codegen/shapes.h"

#include <algorithm>

namespace funarg::jit::codegen {

Shapes::Shapes(const ir::TypeTable& types, ir::Layouts& layouts, runtime::Metadata& metadata)
    : types_(types), layouts_(layouts), metadata_(metadata) {
  std::vector<const ir::VariantType*> unions;
  for (const ir::TypeId type : types.ids())
    if (const auto* variant = types.as<ir::VariantType>(type); variant && variant->form == ir::VariantForm::Union)
      unions.push_back(variant);
  std::ranges::stable_sort(unions, std::greater(), [](const ir::VariantType* each) { return each->cases.size(); });
  for (const ir::VariantType* each : unions)
    for (const ir::Case& member : each->cases)
      if (!member.payload.empty()) of(member.payload.front());
}

uint32_t Shapes::of(ir::TypeId type, uint32_t caseIndex) {
  const auto [entry, isNew] = firstShapes_.try_emplace(type, metadata_.shapes.size());
  if (isNew) {
    if (const auto* variant = types_.as<ir::VariantType>(type))
      for (uint32_t index = 0; index < variant->cases.size(); ++index)
        addObject(type, index, variant->cases[index].payload);
    else if (types_.elementType(type))
      addSequence(type);
    else
      addObject(type, 0, types_.components(type));
  }
  return entry->second + caseIndex;
}

void Shapes::addObject(ir::TypeId type, uint32_t caseIndex, const std::vector<ir::TypeId>& fields) {
  const ir::ObjectLayout& layout = layouts_.object(type, caseIndex);
  runtime::Shape shape{.fixedBytes = layout.bytes};
  runtime::ShapeOrigin origin{type};
  for (uint32_t field = 0; field < fields.size(); ++field) {
    const std::vector<ir::Slot>& slots = layouts_.value(fields[field]).slots;
    for (size_t slot = 0; slot < slots.size(); ++slot) {
      if (slots[slot] != ir::Slot::Pointer) continue;
      if (shape.pointerCount++ == 0) shape.contentOffset = layout.fieldOffsets[field][slot];
      origin.pointerFields.push_back(field);
    }
  }
  metadata_.shapes.push_back(shape);
  metadata_.origins.push_back(std::move(origin));
}

void Shapes::addSequence(ir::TypeId type) {
  const ir::SequenceLayout& layout = layouts_.sequence(type);
  const auto pointers = std::ranges::count(layouts_.value(types_.elementType(type)).slots, ir::Slot::Pointer);
  metadata_.shapes.push_back({.fixedBytes = layout.elementsOffset + layout.trailerBytes,
                              .contentOffset = layout.elementsOffset,
                              .pointerCount = static_cast<uint32_t>(pointers),
                              .stride = layout.stride,
                              .lengthOffset = layout.lengthOffset,
                              .lengthMask = ~uint64_t{0} >> (64 - 8 * layout.lengthBytes)});
  metadata_.origins.push_back({type});
}

} // namespace funarg::jit::codegen

#include "jit/codegen/shapes.h"

#include <llvm/ADT/STLExtras.h>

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
    appendCaptures(fields[field], origin.captures);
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
  appendCaptures(types_.elementType(type), metadata_.origins.back().captures);
}

void Shapes::appendCaptures(ir::TypeId type, runtime::PointerCaptures& captures) {
  if (!metadata_.instrumented) return;
  for (const auto [slot, contents] : llvm::zip_equal(layouts_.value(type).slots, contentsOf(type)))
    if (slot == ir::Slot::Pointer)
      llvm::copy_if(contents, std::back_inserter(captures.emplace_back()),
                    [](const UnboxedCapture& capture) { return static_cast<bool>(capture.closure); });
}

const std::vector<Shapes::Contents>& Shapes::contentsOf(ir::TypeId type) {
  if (const auto known = contents_.find(type); known != contents_.end()) return known->second;
  const ir::ValueLayout& layout = layouts_.value(type);
  std::vector<Contents> slots(layout.slots.size());
  if (types_.isReference(type)) {
    slots.front() = {{.reference = type}};
  } else if (const auto* variant = types_.as<ir::VariantType>(type)) {
    for (const auto [each, places] : llvm::zip_equal(variant->cases, layout.caseSlots))
      for (const auto [place, contents] : llvm::zip_equal(places, contentsOfFields(each.payload, {})))
        slots[place].merge(contents);
  } else if (!types_.as<ir::Primitive>(type)) {
    const auto* record = types_.as<ir::RecordType>(type);
    const bool isClosure = record && record->kind == ir::ObjectKind::Closure;
    slots = contentsOfFields(types_.components(type), isClosure ? type : ir::TypeId{});
  }
  return contents_[type] = std::move(slots);
}

/// Of closures that lie within each other, the innermost is named.
std::vector<Shapes::Contents> Shapes::contentsOfFields(const std::vector<ir::TypeId>& fields, ir::TypeId closure) {
  std::vector<Contents> slots;
  for (uint32_t field = 0; field < fields.size(); ++field) {
    for (const Contents& contents : contentsOf(fields[field])) {
      Contents& slot = slots.emplace_back();
      for (const UnboxedCapture& held : contents)
        slot.insert(held.closure || !closure ? held : UnboxedCapture{closure, field, held.reference});
    }
  }
  return slots;
}

} // namespace funarg::jit::codegen

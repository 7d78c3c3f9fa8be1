#include "jit/codegen/shapes.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace funarg::jit::codegen {

Shapes::Shapes(const ir::TypeTable& types, const Survey& survey, ir::Layouts& layouts, runtime::Metadata& metadata)
    : types_(types), layouts_(layouts), metadata_(metadata) {
  addClassedTypes(survey);
  std::vector<const ir::VariantType*> unions;
  for (const ir::TypeId type : types.ids())
    if (const auto* variant = types.as<ir::VariantType>(type); variant && variant->form == ir::VariantForm::Union)
      unions.push_back(variant);
  std::ranges::stable_sort(unions, std::greater(), [](const ir::VariantType* each) { return each->cases.size(); });
  for (const ir::VariantType* each : unions)
    for (const ir::Case& member : each->cases)
      if (!member.payload.empty()) of(member.payload.front());
}

/// A record is followed by all that extend it, so a test for a class and its subclasses is mostly one for a range.
void Shapes::addClassedTypes(const Survey& survey) {
  std::vector<std::pair<std::vector<ir::TypeId>, ir::ClassId>> lineages;
  for (const auto& [type, ofClass] : survey.classedTypes) {
    std::vector<ir::TypeId> lineage{type};
    while (const auto* record = types_.as<ir::RecordType>(lineage.back())) {
      if (!record->base) break;
      lineage.push_back(record->base);
    }
    lineages.emplace_back(std::vector(lineage.rbegin(), lineage.rend()), ofClass);
  }
  llvm::sort(lineages);
  for (const auto& [lineage, ofClass] : lineages) {
    const uint32_t shape = of(lineage.back(), 0, ofClass);
    classes_.push_back(ofClass);
    if (lineage.back() == ir::textType) firstShapes_[{ir::textType, {}}] = shape; // Texts need not name their class.
  }
}

uint32_t Shapes::of(ir::TypeId type, uint32_t caseIndex, ir::ClassId ofClass) {
  const auto [entry, isNew] = firstShapes_.try_emplace({type, ofClass}, metadata_.shapes.size());
  if (isNew) addType(type);
  return entry->second + caseIndex;
}

std::vector<uint32_t> Shapes::ofClasses(const std::vector<ir::ClassId>& classes) const {
  std::vector<uint32_t> shapes;
  for (const auto [shape, ofClass] : llvm::enumerate(classes_))
    if (std::ranges::binary_search(classes, ofClass)) shapes.push_back(shape);
  return shapes;
}

uint32_t Shapes::addFrameObject(const PackedSlots& layout, ir::FuncId owner) {
  metadata_.shapes.push_back(
      {.fixedBytes = layout.end, .contentOffset = layout.start, .pointerCount = layout.pointerCount});
  metadata_.origins.push_back({.frame = owner});
  return metadata_.shapes.size() - 1;
}

void Shapes::addType(ir::TypeId type) {
  if (const auto* variant = types_.as<ir::VariantType>(type))
    for (uint32_t index = 0; index < variant->cases.size(); ++index)
      addObject(type, index, variant->cases[index].payload);
  else if (types_.elementType(type))
    addSequence(type);
  else
    addObject(type, 0, types_.components(type));
}

void Shapes::addObject(ir::TypeId type, uint32_t caseIndex, const std::vector<ir::TypeId>& fields) {
  const ir::ObjectLayout& layout = layouts_.object(type, caseIndex);
  const auto* record = types_.as<ir::RecordType>(type);
  runtime::ShapeOrigin origin{type};
  std::vector<uint32_t> pointers;
  for (uint32_t field = 0; field < fields.size(); ++field) {
    appendCaptures(fields[field], origin.captures);
    for (const auto [slot, offset] : llvm::zip(layouts_.value(fields[field]).slots, layout.fieldOffsets[field])) {
      if (slot != ir::Slot::Pointer) continue;
      pointers.push_back(offset);
      origin.pointerFields.push_back(field);
      origin.savedPointers.push_back(record && record->fields[field].role == ir::FieldRole::Saved);
    }
  }
  metadata_.shapes.push_back(runtime::Shape::ofObject(layout.bytes, std::move(pointers)));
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
                              .isPlain = false,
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

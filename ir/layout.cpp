#include "ir/layout.h"

#include "ir/clr_footprint.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace funarg::ir {
namespace {

constexpr uint32_t wordBytes = 8;
constexpr uint32_t clrMinimumObjectBytes = 24;
constexpr uint32_t clrDelegateBytes = 64;

/// Packs `slots` from `end` on, widest first so that there are no gaps, and advances `end` past them.
std::vector<uint32_t> pack(const std::vector<Slot>& slots, uint32_t& end) {
  std::vector<uint32_t> order(slots.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t index) { return slots[index]; });
  std::vector<uint32_t> offsets(slots.size());
  for (const uint32_t index : order) {
    offsets[index] = llvm::alignTo(end, bytesOf(slots[index]));
    end = offsets[index] + bytesOf(slots[index]);
  }
  return offsets;
}

Slot slotOf(Primitive primitive) {
  // clang-format off
  switch (primitive) {
  case Primitive::Bool: case Primitive::Byte: case Primitive::Int8: return Slot::Int8;
  case Primitive::Char: case Primitive::Int16: return Slot::Int16;
  case Primitive::UInt32: case Primitive::Int32: return Slot::Int32;
  case Primitive::UInt64: case Primitive::Int: return Slot::Int64;
  case Primitive::Float32: return Slot::Float32;
  case Primitive::Float: return Slot::Float;
  case Primitive::Str: case Primitive::Text: case Primitive::Object: break;
  }
  // clang-format on
  return Slot::Pointer;
}

} // namespace

uint32_t bytesOf(Slot slot) {
  constexpr std::array<uint32_t, 7> bytes{8, 8, 8, 4, 4, 2, 1};
  return bytes[static_cast<size_t>(slot)];
}

std::vector<Slot> Layouts::flatten(const std::vector<TypeId>& types) {
  std::vector<Slot> slots;
  for (const TypeId type : types) std::ranges::copy(value(type).slots, std::back_inserter(slots));
  return slots;
}

ValueLayout Layouts::overlay(const VariantType& variant) {
  ValueLayout layout;
  if (variant.cases.size() > 1) layout.slots.push_back(Slot::Int32);
  std::vector<uint32_t> pointers, scalars;
  for (const Case& each : variant.cases) {
    std::vector<uint32_t>& used = layout.caseSlots.emplace_back();
    size_t pointerCount = 0, scalarCount = 0;
    for (const Slot slot : flatten(each.payload)) {
      std::vector<uint32_t>& shared = slot == Slot::Pointer ? pointers : scalars;
      size_t& count = slot == Slot::Pointer ? pointerCount : scalarCount;
      if (count == shared.size()) {
        shared.push_back(layout.slots.size());
        layout.slots.push_back(slot);
      }
      used.push_back(shared[count++]);
      if (layout.slots[used.back()] != slot) layout.slots[used.back()] = Slot::Int64;
    }
  }
  return layout;
}

const ValueLayout& Layouts::value(TypeId type) {
  if (const auto known = values_.find(type); known != values_.end()) return known->second;
  ValueLayout layout;
  if (types_.functionsAreFat && types_.as<FunctionType>(type))
    layout.slots = {Slot::Pointer, Slot::Int64};
  else if (types_.isReference(type))
    layout.slots.push_back(Slot::Pointer);
  else if (const auto* primitive = types_.as<Primitive>(type))
    layout.slots.push_back(slotOf(*primitive));
  else if (const auto* variant = types_.as<VariantType>(type))
    layout = overlay(*variant);
  else if (types_.as<AddressType>(type))
    layout.slots = {Slot::Pointer, Slot::Int64};
  else
    layout.slots = flatten(types_.components(type));
  return values_[type] = std::move(layout);
}

void Layouts::packTogether(const std::vector<TypeId>& fields, ObjectLayout& layout) {
  const uint32_t start = layout.fieldsEnd;
  const std::vector<uint32_t> offsets = pack(flatten(fields), layout.fieldsEnd);
  auto next = offsets.begin();
  for (const TypeId field : fields) {
    const auto count = std::ssize(value(field).slots);
    layout.fieldOffsets.emplace_back(next, next + count);
    next += count;
  }
  if (layout_ == Layout::Clr) layout.fieldsEnd = placeClrFields(*this, types_, fields, start).end;
}

// After a base that ends within a word, slots that were sorted together might not fit in .NET's size.
void Layouts::placeAsClrDoes(const std::vector<TypeId>& fields, ObjectLayout& layout) {
  ClrFields placed = placeClrFields(*this, types_, fields, layout.fieldsEnd);
  for (size_t index = 0; index < fields.size(); ++index)
    layout.fieldOffsets.push_back(pack(value(fields[index]).slots, placed.offsets[index]));
  layout.fieldsEnd = placed.end;
}

bool Layouts::hasCodeWord(TypeId type) const {
  const auto* record = types_.as<RecordType>(type);
  return record && record->holdsCode() && !types_.functionsAreFat;
}

const ObjectLayout& Layouts::object(TypeId type, uint32_t caseIndex) {
  const auto [entry, isNew] = objects_.try_emplace({type, caseIndex});
  ObjectLayout& layout = entry->second;
  if (!isNew) return layout;

  const auto* record = types_.as<RecordType>(type);
  std::vector<TypeId> fields = record ? types_.components(type) : types_.variant(type).cases[caseIndex].payload;
  const bool holdsCode = hasCodeWord(type);
  const uint32_t start = headerBytes() + (holdsCode ? wordBytes : 0);
  const TypeId base = record ? record->base : TypeId{};
  layout = base ? object(base) : ObjectLayout{.fieldsEnd = start};
  if (record && record->startsOnWord) layout.fieldsEnd = llvm::alignTo(layout.fieldsEnd, wordBytes);
  fields.erase(fields.begin(), fields.begin() + std::ssize(layout.fieldOffsets));
  if (base && layout_ == Layout::Clr)
    placeAsClrDoes(fields, layout);
  else
    packTogether(fields, layout);

  layout.bytes = llvm::alignTo(layout.fieldsEnd, wordBytes);
  if (layout_ == Layout::Clr) {
    // A delegate has room for one word, its target; a flat closure pays for each word after that.
    if (holdsCode && record->form == RecordForm::Closure) layout.bytes += clrDelegateBytes - wordBytes - start;
    layout.bytes = std::max(layout.bytes, holdsCode ? clrDelegateBytes : clrMinimumObjectBytes);
  }
  return layout;
}

const SequenceLayout& Layouts::sequence(TypeId type) {
  const auto [entry, isNew] = sequences_.try_emplace(type);
  SequenceLayout& layout = entry->second;
  if (!isNew) return layout;

  if (layout_ == Layout::Clr && type == textType) {
    layout.lengthBytes = 4;
    layout.trailerBytes = 2;
  }
  layout.lengthOffset = headerBytes();
  layout.elementsOffset = layout.lengthOffset + layout.lengthBytes;
  const std::vector<Slot>& slots = value(types_.elementType(type)).slots;
  layout.slotOffsets = pack(slots, layout.stride);
  if (layout_ == Layout::Clr) layout.stride = placeClrFields(*this, types_, {types_.elementType(type)}, 0).end;
  if (!slots.empty()) layout.stride = llvm::alignTo(layout.stride, bytesOf(std::ranges::min(slots)));
  return layout;
}

std::optional<ObjectKind> allocatedKind(const Module& module, const Stmt& stmt) {
  const TypeId type = module.typeOf(stmt.result);
  if (stmt.as<New>() && module.types.isReference(type)) return module.types.record(type).kind;
  const auto* construct = stmt.as<Construct>();
  const bool boxes = construct && !construct->payload.empty() && module.types.variant(type).form == VariantForm::Boxed;
  if (boxes || stmt.as<ArrayOf>()) return ObjectKind::Data;
  return std::nullopt;
}

} // namespace funarg::ir

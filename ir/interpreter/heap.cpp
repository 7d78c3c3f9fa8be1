#include "ir/interpreter/heap.h"

#include "ir/builtins.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace funarg::ir::interpreter {
namespace {

constexpr uint64_t mallocOverheadBytes = 16;
constexpr uint64_t minimumGrowthBytes = uint64_t{1} << 20;

uint64_t footprintOf(int64_t length, uint8_t elementBytes) {
  return llvm::SaturatingMultiplyAdd<uint64_t>(length, elementBytes, sizeof(Object) + mallocOverheadBytes);
}

} // namespace

Value Object::get(int64_t index) {
  switch (elementBytes) {
  case 0: return {};
  case 1: return isSigned ? Value{elements<int8_t>()[index]} : Value{elements<uint8_t>()[index]};
  case 2:
    return isSigned ? Value{static_cast<int16_t>(elements<char16_t>()[index])} : Value{elements<char16_t>()[index]};
  case 4: return isSigned ? Value{elements<int32_t>()[index]} : Value{elements<uint32_t>()[index]};
  case 8: return {elements<int64_t>()[index]};
  default: return elements()[index];
  }
}

void Object::set(int64_t index, Value value) {
  switch (elementBytes) {
  case 0: break;
  case 1: elements<uint8_t>()[index] = static_cast<uint8_t>(value.bits); break;
  case 2: elements<char16_t>()[index] = static_cast<char16_t>(value.bits); break;
  case 4: elements<int32_t>()[index] = static_cast<int32_t>(value.bits); break;
  case 8: elements<int64_t>()[index] = value.bits; break;
  default: elements()[index] = value;
  }
}

Heap::Heap(uint64_t maxBytes, std::vector<const std::vector<Value>*> roots)
    : maxBytes_(maxBytes), roots_(std::move(roots)) {}

Heap::~Heap() {
  for (Object* object : {collected_, permanent_})
    while (object) std::free(std::exchange(object, object->next));
}

Object* Heap::allocate(int64_t length, uint8_t elementBytes, Lifetime lifetime) {
  const uint64_t bytes = footprintOf(length, elementBytes);
  const bool isPermanent = lifetime == Lifetime::Permanent;
  if (!isPermanent) makeRoom(bytes);
  void* const memory = std::calloc(1, bytes - mallocOverheadBytes);
  if (!memory) throw heapLimitReached(maxBytes_);
  Object*& list = isPermanent ? permanent_ : collected_;
  // A permanent object stays marked, so marking never enters it.
  return list = new (memory) Object{list, length, 0, elementBytes, lifetime, isPermanent};
}

void Heap::makeRoom(uint64_t bytes) {
  if (llvm::SaturatingAdd(footprint_, bytes) > collectAt_) {
    collect();
    const uint64_t needed = llvm::SaturatingAdd(footprint_, bytes);
    if (needed > maxBytes_) throw heapLimitReached(maxBytes_);
    // Growing by as much as a collection visits keeps collection linear. Near the limit, an eighth has to do.
    uint64_t growth = needed + minimumGrowthBytes;
    for (const auto* root : roots_) growth += root->size() * sizeof(Value);
    collectAt_ = needed + std::min(growth, std::max(maxBytes_ - needed, maxBytes_ / 8));
  }
  footprint_ += bytes;
}

void Heap::mark() {
  std::vector<Object*> pending;
  const auto reach = [&](std::span<const Value> values) {
    for (const Value& value : values)
      if (value.object && !std::exchange(value.object->isMarked, true) && value.object->elementBytes == sizeof(Value))
        pending.push_back(value.object);
  };
  for (const auto* root : roots_) reach(*root);
  while (!pending.empty()) {
    Object* const object = pending.back();
    pending.pop_back();
    reach(object->elements());
  }
}

uint64_t Heap::collect() {
  mark();
  for (WeakReference& weak : weakReferences)
    if (weak.value.object && !weak.value.object->isMarked) weak.value = {};
  uint64_t chargedBytes = 0;
  for (Object** link = &collected_; *link;) {
    Object* const object = *link;
    if (std::exchange(object->isMarked, false)) {
      chargedBytes += object->chargedBytes;
      link = &object->next;
    } else {
      footprint_ -= footprintOf(object->length, object->elementBytes);
      *link = object->next;
      std::free(object);
    }
  }
  return chargedBytes;
}

} // namespace funarg::ir::interpreter

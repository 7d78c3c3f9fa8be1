#include "ir/interpreter/counter.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace funarg::ir::interpreter {
namespace {

std::span<Value> valuesIn(Object& object) {
  return object.elementBytes == sizeof(Value) ? object.elements() : std::span<Value>();
}

/// Looks through tuples and the like to the objects that have counts.
void forEachCounted(Value value, Origin where, llvm::function_ref<void(Object&)> visit) {
  if (!value.object) return;
  Object& object = *value.object;
  if (object.lifetime == Lifetime::Freed)
    throw Failure{Failure::Cause::Program, where, "an object is counted after it was freed"};
  if (object.count > 0) return visit(object);
  if (object.type) return;
  for (const Value part : valuesIn(object)) forEachCounted(part, where, visit);
}

} // namespace

void Counter::adopt(Object& object) {
  if (adopted.size() > 2 * liveObjects_) std::erase_if(adopted, [](Value each) { return each.object->count == 0; });
  adopted.push_back({0, &object});
  ++liveObjects_;
  object.count = 1;
  liveBytes_ += object.chargedBytes;
}

void Counter::retain(Value value, Origin where) {
  forEachCounted(value, where, [&](Object& object) {
    ++object.count;
    ++counts.retains;
  });
}

void Counter::release(Value value, Origin where) {
  std::vector<Object*> dead;
  const auto drop = [&](Object& object) {
    ++counts.releases;
    if (--object.count > 0) return;
    object.lifetime = Lifetime::Freed;
    dead.push_back(&object);
  };
  forEachCounted(value, where, drop);
  while (!dead.empty()) {
    Object& object = *dead.back();
    dead.pop_back();
    ++counts.frees;
    --liveObjects_;
    liveBytes_ -= object.chargedBytes;
    for (Value& held : valuesIn(object)) forEachCounted(std::exchange(held, {}), where, drop);
  }
}

uint64_t Counter::collect(std::vector<Heap::WeakReference>& weakReferences, Origin where) {
  for (uint64_t freesBefore = UINT64_MAX; std::exchange(freesBefore, counts.frees) != counts.frees;) {
    llvm::DenseMap<Object*, uint64_t> watchers;
    for (const Value target : watched) ++watchers[target.object];
    for (const auto [target, weak] : llvm::zip_equal(watched, weakReferences)) {
      if (!target.object || target.object->count != watchers[target.object]) continue;
      --watchers[target.object];
      weak.value = {};
      release(std::exchange(target, {}), where);
    }
  }
  return liveBytes_;
}

void Counter::finish(std::span<const Value> globals) {
  std::vector<Value> pending(globals.begin(), globals.end());
  llvm::append_range(pending, watched);
  uint64_t held = 0, counted = 0;
  const auto hold = [&](Value value) { forEachCounted(value, {}, [&](Object&) { ++held; }); };
  llvm::for_each(pending, hold);
  for (const Value each : adopted) {
    counted += each.object->count;
    llvm::for_each(valuesIn(*each.object), hold);
  }
  if (held != counted)
    throw Failure{Failure::Cause::Program,
                  {},
                  "at the end, the counts add up to " + std::to_string(counted) + " and the references to " +
                      std::to_string(held)};

  counts.leakedBytes = liveBytes_;
  llvm::DenseSet<Object*> reached;
  while (!pending.empty()) {
    Object* const object = pending.back().object;
    pending.pop_back();
    if (!object || !reached.insert(object).second) continue;
    if (object->count > 0) counts.leakedBytes -= object->chargedBytes;
    llvm::append_range(pending, valuesIn(*object));
  }
}

} // namespace funarg::ir::interpreter

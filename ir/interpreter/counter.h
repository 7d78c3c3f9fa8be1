// Keeps the counts of a counted module's objects. A freed object is only marked, so that a later use can be caught.
#pragma once

#include "ir/execution.h"
#include "ir/interpreter/heap.h"

namespace funarg::ir::interpreter {

class Counter {
public:
  /// Gives a new heap object its first count.
  void adopt(Object& object);
  // These throw a `Failure` at `where` for an object that is freed already.
  void retain(Value value, Origin where);
  void release(Value value, Origin where);

  /// Frees what only weak references hold, and clears those. Gives the bytes that are left.
  uint64_t collect(std::vector<Heap::WeakReference>& weakReferences, Origin where);
  /// Finds the leaked bytes, once the program has ended. Throws a `Failure` if some count has no holder left, so that
  /// nothing but a cycle can leak.
  void finish(std::span<const Value> globals);

  ReferenceCounts counts;
  /// The target of each weak reference, which holds a count of it.
  std::vector<Value> watched;
  /// Every object that is not freed, and some that are. The interpreter's own collector must keep them.
  std::vector<Value> adopted;

private:
  uint64_t liveBytes_ = 0;
  uint64_t liveObjects_ = 0;
};

} // namespace funarg::ir::interpreter

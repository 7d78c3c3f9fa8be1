// The interpreter's values, and a mark-and-sweep heap for their objects.
//
// This representation is the interpreter's own. What a program is charged comes from ir/layout.h.
#pragma once

#include "ir/ids.h"

#include <cstdint>
#include <span>
#include <vector>

namespace funarg::ir::interpreter {

struct Object;

/// A value of any type. The default is every type's zero value.
///
///   type                     bits                          object
///   number, bool             as in a `Constant`
///   record, array, string                                  itself
///   tuple, value record                                    the fields, or null if all are zero
///   unboxed variant          the case                      the payload, or null if all is zero
///   boxed variant            one more than the case        the payload, if there is one
///   union                    the case                      what the case holds
///   function                 a `Callee`                    the closure record, the captures or the receiver
///   address                  see addresses.cpp
struct Value {
  int64_t bits = 0;
  Object* object = nullptr;

  friend bool operator==(Value, Value) = default;
};

enum class Lifetime : uint8_t {
  Collected,
  Expired,   ///< Was on the stack or held a variable, and its block has ended.
  Freed,     ///< Has lost its last count.
  Permanent, ///< A literal or a static object. It is never written, and refers only to its like.
};

/// A header, followed by `length` elements: `Value`s, or bare scalars so that large arrays stay affordable.
struct Object {
  Object* next;
  int64_t length;
  uint64_t chargedBytes; ///< What the program took from its heap for this object.
  uint8_t elementBytes;
  Lifetime lifetime;
  bool isMarked;
  bool isSigned = false;    ///< Whether bare scalars are read with their sign.
  int32_t identityHash = 0; ///< 0 until it is asked for.
  TypeId type;              ///< What it was made as. None for the parts of a value, and for a variable.
  ClassId ofClass;
  uint32_t count = 0; ///< 0 unless it is on the heap of a counted module.
  uint32_t mark = 0;  ///< From the audience of a rehearsal.

  template <class Element = Value> std::span<Element> elements() {
    return {reinterpret_cast<Element*>(this + 1), static_cast<size_t>(length)};
  }
  Value get(int64_t index);
  void set(int64_t index, Value value);
};

class Heap {
public:
  /// `maxBytes` limits the memory that live objects really take. The vectors in `roots` must outlive the heap.
  Heap(uint64_t maxBytes, std::vector<const std::vector<Value>*> roots);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  /// A zeroed object. May collect first, unless the object is permanent. Throws a `Failure` at the limit.
  Object* allocate(int64_t length, uint8_t elementBytes = sizeof(Value), Lifetime lifetime = Lifetime::Collected);
  /// Frees what the roots do not reach, and returns the bytes that the program was charged for the rest.
  uint64_t collect();

  /// A reference that does not keep its object alive. It becomes null in the collection that frees the object.
  struct WeakReference {
    Value value;
    TypeId type;
  };
  std::vector<WeakReference> weakReferences;

private:
  void makeRoom(uint64_t bytes);
  void mark();

  uint64_t maxBytes_;
  std::vector<const std::vector<Value>*> roots_;
  Object* collected_ = nullptr;
  Object* permanent_ = nullptr;
  uint64_t footprint_ = 0; ///< Of `collected_`.
  uint64_t collectAt_ = 0;
};

} // namespace funarg::ir::interpreter

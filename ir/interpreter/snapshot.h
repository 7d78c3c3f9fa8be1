// The objects that a program holds at one moment, for drawing.
#pragma once

#include "ir/execution.h"

namespace funarg::ir {

struct Snapshot {
  /// A variable or a field. A value that is no object, such as an unboxed closure, has one for each of its parts.
  struct Slot {
    std::string name;
    std::string text;
    std::optional<size_t> target; ///< In `objects`.
  };
  struct Object {
    std::string name;
    ObjectKind kind;
    Placement placement;
    uint64_t bytes;  ///< On the heap.
    size_t distance; ///< From a root, in references.
    std::vector<Slot> slots = {};
  };

  std::vector<Slot> roots;
  std::vector<Object> objects; ///< Only those nearest to the roots. A reference to another has the text "...".
};

/// Interprets a converted module until it first comes to `line`. Gives the outcome if it ends sooner.
std::variant<Snapshot, Outcome> takeSnapshot(const Module& module, Layout layout, const Invocation& invocation,
                                             uint32_t line);

} // namespace funarg::ir

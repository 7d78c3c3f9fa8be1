// A compiled program as the runtime sees it.
#pragma once

#include "jit/jit.h"
#include "jit/runtime/abi.h"
#include "jit/runtime/stack_map.h"

namespace funarg::jit::runtime {

/// For each pointer of a value or an object, the captures that it may be. Recorded only for instrumented code.
using PointerCaptures = std::vector<std::vector<UnboxedCapture>>;

/// What a shape stands for in the IR.
struct ShapeOrigin {
  ir::TypeId type;
  std::vector<uint32_t> pointerFields; ///< The field that each pointer belongs to. Empty for a sequence.
  std::vector<bool> savedPointers;     ///< Whether each is a state machine's variable. Empty for a sequence.
  PointerCaptures captures;            ///< For a sequence, of one element.
  ir::FuncId frame; ///< Only for a variable or a filter's link, which has no type: the function that it belongs to.
};

/// What the code generator records about a module.
struct Metadata {
  std::vector<Shape> shapes;
  std::vector<ShapeOrigin> origins; ///< One for each shape.
  /// The owner of each pointer that `rootsSymbol` lists. The head of the filter chain comes last, and has none.
  std::vector<ir::GlobalId> roots;
  PointerCaptures rootCaptures;
  bool instrumented = false;
  bool isCounted = false;
  bool isDivided = false;         ///< Into units that are compiled apart.
  bool hasAddressedRoots = false; ///< Whether a pointer may be stored in a global through its address.

  /// What allocations, indirect calls and failures are reported at. Code names one by its index. The first is nowhere.
  std::vector<ir::Origin> reportedOrigins{{}};

  /// `countersSymbol` holds, for each of those origins, the objects and bytes of each kind, the indirect calls, and
  /// the entries to a `Focus`.
  static constexpr uint64_t indirectCallCounter = 2 * ir::objectKinds.size(), focusCounter = indirectCallCounter + 1,
                            countersPerOrigin = focusCounter + 1;
  uint64_t counterCount() const { return instrumented ? countersPerOrigin * reportedOrigins.size() : 0; }

  /// A site's number is its origin's index times the number of kinds, plus its kind.
  ir::Site site(uint32_t number) const {
    return {reportedOrigins[number / ir::objectKinds.size()], ir::objectKinds[number % ir::objectKinds.size()]};
  }
};

/// One linked copy of a module's code.
struct Image {
  Address start = 0;
  Address* const* roots = nullptr;
  uint64_t* counters = nullptr;
  StackMap stackMap;
};

} // namespace funarg::jit::runtime

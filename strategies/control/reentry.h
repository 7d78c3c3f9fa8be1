// Makes a function's body enterable at each of its `Suspend`s. reentry.cpp shows how.
#pragma once

#include "ir/builder.h"

#include <unordered_set>

namespace funarg::strategies {

struct Reentry {
  /// Gives a value to a variable, or to each field of an object on the stack from a value record.
  using Setter = llvm::function_ref<void(ir::VarId, ir::Atom)>;

  ir::VarId point;  ///< Where to enter.
  ir::VarId signal; ///< What that `Suspend` gives.
  /// Emits what runs on entering at a point.
  llvm::function_ref<void(int32_t, ir::Builder&, Setter)> restore;
  std::unordered_set<ir::VarId> restored; ///< All that it may set.
};

/// Afterwards `body` starts nowhere but at a point, and a `Suspend` that it runs into is just its `leave`. Its
/// parameters become variables, and any variable that is not restored starts as zero.
void makeReentrant(ir::Module& module, ir::Block& body, const Reentry& reentry);

} // namespace funarg::strategies

// Where each variable lives while the interpreter runs.
//
// A frame is exactly the variables in scope, in the order in which they were bound. So a statement pushes its result,
// a block pops what it pushed, and a variable's slot is known before the run.
//
// Captures are found here and not by ir/scopes.h, so that the conversions are checked against a second opinion.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/DenseMap.h>

namespace funarg::ir::interpreter {

/// A top-level function or a lambda. A lambda's frame starts with its closure: its identity, then its captures.
struct Procedure {
  const Block* body;
  std::vector<VarId> captures;
  llvm::DenseMap<uint32_t, uint32_t> closureFields{}; ///< By the index of a captured variable.
};

struct Home {
  TypeId type;
  uint32_t procedure = 0;
  uint32_t slot = 0;
  uint32_t lambda = 0; ///< The procedure of the `Lambda` that binds this variable, if one does.
  bool inCell = false; ///< Whether it is both mutable and captured.
};

struct FramePlan {
  std::vector<Procedure> procedures; ///< The top-level functions come first, under their own indices.
  std::vector<Home> homes;           ///< By variable.
};

FramePlan planFrames(const Module& module);

} // namespace funarg::ir::interpreter

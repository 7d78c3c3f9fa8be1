// Where each variable lives while the interpreter runs.
//
// A frame is exactly the variables in scope, in the order in which they were bound. So a statement pushes its result,
// a block pops what it pushed, and a variable's slot is known before the run.
//
// Captures are found here and not by ir/scopes.h, so that the conversions are checked against a second opinion.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace funarg::ir::interpreter {

/// A top-level function, a lambda or a filter. A lambda's frame starts with its closure: its identity, then its
/// captures. A filter runs above the frames that threw, so it is a closure too, kept in the first slot of its `Try`'s
/// body.
struct Procedure {
  const Block* body;
  const Lambda* lambda = nullptr;
  std::vector<VarId> captures;
  llvm::DenseMap<uint32_t, uint32_t> closureFields{}; ///< By the index of a captured variable.
};

struct Home {
  TypeId type;
  uint32_t procedure = 0;
  uint32_t slot = 0;
  uint32_t code = 0;   ///< The procedure of the `Lambda`, or of the filter of the `Try`, that binds this variable.
  bool inCell = false; ///< Whether it is mutable, and either captured or has its address taken.
  bool isHeldByLambda = false; ///< Whether a lambda captures it, so that its cell may outlive its block.
};

struct FramePlan {
  std::vector<Procedure> procedures;    ///< The top-level functions come first, under their own indices.
  std::vector<Home> homes;              ///< By variable.
  llvm::DenseSet<uint32_t> holderTypes; ///< Those that some function suspends in, by index.
};

FramePlan planFrames(const Module& module);

} // namespace funarg::ir::interpreter

// How long each object must live, and so which can be on the stack. escape.cpp works through an example.
#pragma once

#include "strategies/decisions.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <unordered_map>
#include <unordered_set>

namespace funarg::strategies {

struct EscapeQuery {
  /// The allocations that would like to be on the stack. All others are on the heap, and so is what they hold.
  llvm::function_ref<bool(const ir::Stmt&)> isCandidate;
  /// Whether a record may be made in an enclosing block of the same loop turn, and filled in where it was.
  bool mayHoist = false;
  /// Whether a tail call on a cycle of tail calls has to stay one.
  bool keepsTailCycles = true;
  /// Tail calls that must stay so although they lie on no cycle.
  std::unordered_set<ir::VarId> keptTailCalls;
};

struct StackPlan {
  /// The candidates that can be on the stack, and by how many blocks each has to move outwards.
  std::unordered_map<ir::VarId, uint32_t> onStack;
  /// The other candidates, and why.
  std::unordered_map<ir::VarId, Escape> onHeap;
  /// The `VariableAddress` statements whose value may outlive the variable's block, and how.
  std::unordered_map<ir::VarId, Escape> danglingAddresses;
  /// The tail calls that may be passed something in their caller's frame, and so must become plain calls.
  std::unordered_set<ir::VarId> callsThatKeepFrame;
};

/// Statements are named by their result variables.
StackPlan planStack(const ir::Module& module, const EscapeQuery& query);

} // namespace funarg::strategies

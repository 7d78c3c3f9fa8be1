// How long each object must live.
//
// Each variable has a level: the depth of the outermost block that its value can reach, or one of three levels beyond
// the function's body. Levels flow backwards along assignments, from containers to their contents, and from parameters
// to the arguments of every call. What is read out of an object is summarised per type and field: if any such read
// outlives its container, then whatever is stored in that field is on the heap. Closures and environments each have a
// type of their own, so for them this is as sharp as following single objects.
#pragma once

#include "ir/module.h"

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
  /// The other candidates, and why: "escapes through the store on line 12".
  std::unordered_map<ir::VarId, std::string> onHeap;
  /// The tail calls that may be passed something in their caller's frame, and so must become plain calls.
  std::unordered_set<ir::VarId> callsThatKeepFrame;
};

/// Statements are named by their result variables.
StackPlan planStack(const ir::Module& module, const EscapeQuery& query);

} // namespace funarg::strategies

// Puts objects on the stack when they cannot outlive their frame, or their turn of a loop.
//   before: each(0, n, @bind add Env(sum))
//   after:  each(0, n, @bind add @stack Env(sum))
// A tail call that is passed such an object becomes a plain call, unless it lies on a cycle of tail calls: then the
// chain could be endless, and the object stays on the heap.
// Needs: a converted program. Leaves: placements that later changes to the program could make wrong.
#include "strategies/stack.h"

#include "ir/builder.h"
#include "ir/execution.h"
#include "ir/layout.h"
#include "ir/source.h"
#include "ir/traverse.h"
#include "strategies/analysis/escape.h"

#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Longer array literals would make frames, and so deep recursion, expensive.
constexpr size_t maxStackElements = 16;

bool isOnStack(const Stmt& stmt) {
  const Placement* placement = placementOf(stmt.op);
  return placement && *placement == Placement::Stack;
}

bool hasStackObjects(const Module& module) {
  bool found = false;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) { found |= isOnStack(stmt); });
  return found;
}

class Placer {
public:
  Placer(Module& module, Journal& journal, StackPlan plan)
      : module_(module), journal_(journal), plan_(std::move(plan)) {}

  void run() {
    for (Function& function : module_.functions) place(function.body);
  }

private:
  void place(Block& block) {
    enclosing_.push_back(&block);
    for (Stmt& stmt : std::exchange(block.stmts, {})) {
      forEachBlock(stmt.op, [&](Block& inner) { place(inner); });
      if (plan_.callsThatKeepFrame.contains(stmt.result)) *tailFlagOf(stmt.op) = false;
      if (const auto refusal = plan_.onHeap.find(stmt.result); refusal != plan_.onHeap.end()) {
        *placementOf(stmt.op) = Placement::Heap;
        remark(stmt, "on the heap: " + refusal->second);
      } else if (const auto grant = plan_.onStack.find(stmt.result); grant != plan_.onStack.end()) {
        if (!isOnStack(stmt)) remark(stmt, "on the stack: it cannot outlive its frame");
        *placementOf(stmt.op) = Placement::Stack;
        if (grant->second > 0) {
          hoist(std::move(stmt), grant->second);
          continue;
        }
      }
      block.stmts.push_back(std::move(stmt));
    }
    enclosing_.pop_back();
  }

  /// Makes a record that leaves its branch in the block that it reaches, and fills it in where it was.
  void hoist(Stmt stmt, uint32_t blocks) {
    Builder here(module_, *enclosing_.back(), stmt.where);
    std::vector<Atom>& fields = stmt.as<New>()->fields;
    for (uint32_t index = 0; index < fields.size(); ++index)
      here.perform(
          SetField{stmt.result, index, std::exchange(fields[index], Atom::zero(module_.typeOf(fields[index])))});
    enclosing_[enclosing_.size() - 1 - blocks]->stmts.push_back(std::move(stmt));
  }

  void remark(const Stmt& stmt, const std::string& text) {
    const ObjectKind kind = *allocatedKind(module_, stmt);
    if (kind != ObjectKind::Data) journal_.remark(stmt.where, nameOf(kind) + (" " + text));
  }

  Module& module_;
  Journal& journal_;
  StackPlan plan_;
  std::vector<Block*> enclosing_;
};

void placeOnStack(Module& module, Journal& journal, bool includesData) {
  const auto isCandidate = [&](const Stmt& stmt) {
    if (*placementOf(stmt.op) != Placement::Heap) return isOnStack(stmt);
    if (const auto* array = stmt.as<ArrayOf>(); array && array->elements.size() > maxStackElements) return false;
    return includesData || allocatedKind(module, stmt) != ObjectKind::Data;
  };
  Placer(module, journal, planStack(module, {isCandidate, /*mayHoist=*/true})).run();
}

} // namespace

void placeClosuresOnStack(Module& module, Journal& journal) { placeOnStack(module, journal, /*includesData=*/false); }

void placeObjectsOnStack(Module& module, Journal& journal) { placeOnStack(module, journal, /*includesData=*/true); }

void settleStackPlacements(Module& module, Journal& journal) {
  if (!hasStackObjects(module)) return;
  Placer(module, journal, planStack(module, {isOnStack, /*mayHoist=*/false, module.promisesTailCalls})).run();
}

llvm::Error checkStackPlacements(const Module& module) {
  if (!hasStackObjects(module)) return llvm::Error::success();
  const StackPlan plan = planStack(module, {isOnStack});
  // For a call on no cycle the test is a rough one, and a dump may have lost a cycle with the functions that it drops.
  if (plan.onHeap.empty() && !plan.callsThatKeepFrame.empty() &&
      planStack(module, {.isCandidate = isOnStack, .keptTailCalls = plan.callsThatKeepFrame}).onHeap.empty())
    return llvm::Error::success();
  std::optional<Diagnostic> fault;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (fault) return;
      if (const auto refusal = plan.onHeap.find(stmt.result); refusal != plan.onHeap.end())
        fault.emplace(stmt.where, "this object cannot be on the stack: it " + refusal->second);
      if (plan.callsThatKeepFrame.contains(stmt.result))
        fault.emplace(stmt.where, "this tail call is passed an object on the stack of the frame that it replaces");
    });
  return fault ? llvm::make_error<Diagnostic>(*fault) : llvm::Error::success();
}

} // namespace funarg::strategies

// Puts objects on the stack when they cannot outlive their frame, or their turn of a loop.
//   before: each(0, n, @bind add Env(sum))
//   after:  each(0, n, @bind add @stack Env(sum))
// A tail call that is passed such an object becomes a plain call, unless it lies on a cycle of tail calls: then the
// chain could be endless, and the object stays on the heap.
// Needs: a converted program. Leaves: placements that later changes to the program could make wrong.
#include "strategies/memory/stack.h"

#include "ir/builder.h"
#include "ir/layout.h"
#include "ir/source.h"
#include "ir/traverse.h"
#include "strategies/analysis/escape.h"
#include "strategies/wording.h"

#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Longer array literals would make frames, and so deep recursion, expensive.
constexpr Option maxElementsOption{"max-elements", 16, "the longest array literal that goes on the stack", 1024};

bool isOnStack(const Stmt& stmt) {
  const Placement* placement = placementOf(stmt.op);
  return placement && *placement == Placement::Stack;
}

bool hasStatement(const Module& module, llvm::function_ref<bool(const Stmt&)> isWanted) {
  bool found = false;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) { found |= isWanted(stmt); });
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
        record(stmt, KeptOnHeap{kindOf(stmt), refusal->second});
      } else if (const auto grant = plan_.onStack.find(stmt.result); grant != plan_.onStack.end()) {
        if (!isOnStack(stmt)) record(stmt, PlacedOnStack{kindOf(stmt)});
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

  ObjectKind kindOf(const Stmt& stmt) const { return *allocatedKind(module_, stmt); }

  void record(const Stmt& stmt, Verdict verdict) {
    if (kindOf(stmt) != ObjectKind::Data) journal_.record(stmt.where, std::move(verdict));
  }

  Module& module_;
  Journal& journal_;
  StackPlan plan_;
  std::vector<Block*> enclosing_;
};

void placeOnStack(Module& module, Journal& journal, bool includesData, size_t maxStackElements) {
  const auto isCandidate = [&](const Stmt& stmt) {
    if (*placementOf(stmt.op) != Placement::Heap) return isOnStack(stmt);
    if (const auto* array = stmt.as<ArrayOf>(); array && array->elements.size() > maxStackElements) return false;
    return includesData || allocatedKind(module, stmt) != ObjectKind::Data;
  };
  Placer(module, journal, planStack(module, {isCandidate, /*mayHoist=*/true})).run();
}

} // namespace

void placeClosuresOnStack(Module& module, Journal& journal) {
  placeOnStack(module, journal, /*includesData=*/false, 0);
}

void placeObjectsOnStack(Module& module, Journal& journal, const Settings& settings) {
  placeOnStack(module, journal, /*includesData=*/true, settings[maxElementsOption]);
}

std::vector<Option> stackDataOptions() { return {maxElementsOption}; }

void settleStackPlacements(Module& module, Journal& journal) {
  if (!hasStatement(module, isOnStack)) return;
  Placer(module, journal, planStack(module, {isOnStack, /*mayHoist=*/false, module.promisesTailCalls})).run();
}

llvm::Error checkStackPlacements(const Module& module) {
  if (!hasStatement(module, [](const Stmt& stmt) { return isOnStack(stmt) || stmt.as<VariableAddress>(); }))
    return llvm::Error::success();
  const StackPlan plan = planStack(module, {isOnStack});
  // `callsThatKeepFrame` errs on the safe side. A dump drops unreachable functions, and with them perhaps the cycle for
  // whose sake a tail call was proved safe. So ask again, with the exact test that calls on a cycle get.
  if (plan.onHeap.empty() && plan.danglingAddresses.empty() && !plan.callsThatKeepFrame.empty() &&
      planStack(module, {.isCandidate = isOnStack, .keptTailCalls = plan.callsThatKeepFrame}).onHeap.empty())
    return llvm::Error::success();
  std::optional<Diagnostic> fault;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (fault) return;
      if (const auto refusal = plan.onHeap.find(stmt.result); refusal != plan.onHeap.end())
        fault.emplace(stmt.where, "this object cannot be on the stack: it " + describe(refusal->second));
      if (const auto dangling = plan.danglingAddresses.find(stmt.result); dangling != plan.danglingAddresses.end())
        fault.emplace(stmt.where,
                      "this address may be used after its variable is gone: it " + describe(dangling->second));
      if (plan.callsThatKeepFrame.contains(stmt.result))
        fault.emplace(stmt.where, "this tail call is passed an object on the stack of the frame that it replaces");
    });
  return fault ? llvm::make_error<Diagnostic>(*fault) : llvm::Error::success();
}

} // namespace funarg::strategies

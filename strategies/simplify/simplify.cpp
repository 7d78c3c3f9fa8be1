// Removes the allocations that LLVM is not allowed to: it inlines where that brings an object to its uses, reads known
// constructors, turns objects that never leave a function into variables, and drops or delays what is left.
//   before: let sum = Cell(0); let f = @bind add Add(sum); f(1); sum.value
//   after:  var sum = 0; sum += 1; sum
// It also drops each `Try` whose body cannot throw.
// Arithmetic on variables, and inlining for speed alone, are left to LLVM.
// Needs: a converted program. Leaves: every call in tail position a tail call, stack placements permitting.
#include "strategies/simplify/simplify.h"

#include "ir/editing.h"
#include "ir/traverse.h"
#include "strategies/analysis/call_graph.h"
#include "strategies/memory/stack.h"
#include "strategies/simplify/dead_code.h"
#include "strategies/simplify/inlining.h"
#include "strategies/simplify/reducer.h"
#include "strategies/simplify/scalar_replacement.h"

namespace funarg::strategies {

using namespace ir;

/// A round can make a call direct, or leave a function with one caller, which only the next round can use.
constexpr Option roundsOption{"rounds", 4, "the most times that it goes over the program", 16};

namespace {

/// A chain of objects is taken apart from the outside in, one link at each step.
constexpr uint32_t maxStepsPerRound = 8;

/// Whether it makes an object with a class or takes a variable's address, either of which one more step may remove.
bool hasObjectOrAddress(const Block& body) {
  bool found = false;
  walk(body,
       [&](const Stmt& stmt) { found |= (stmt.as<New>() && stmt.as<New>()->ofClass) || stmt.as<VariableAddress>(); });
  return found;
}

void simplifyFunction(Module& module, FuncId function, const RecordUses& records, const Raisers& raisers,
                      InliningPolicy& policy) {
  policy.begin(function);
  Block& body = module.functions[function].body;
  for (uint32_t step = 0; step < maxStepsPerRound; ++step) {
    const size_t sizeBefore = sizeOf(body);
    body = reduce(module, function, records, raisers, policy);
    removeDeadCode(module, body);
    const bool hasFolded = foldInitialStores(body);
    const bool hasRevealed = replaceLocalObjects(module, body);
    const bool hasSplit = splitStructVariables(module, body);
    if (!hasFolded && !hasRevealed && !hasSplit && (sizeOf(body) == sizeBefore || !hasObjectOrAddress(body))) break;
  }
  sinkAllocations(module, body);
  markTailCalls(module, body);
  policy.finish();
}

} // namespace

void simplify(Module& module, Journal& journal, const Settings& settings) {
  simplifyWithHot(module, journal, settings, {});
}

void simplifyWithHot(Module& module, Journal& journal, const Settings& settings, const HotFunctions& hot) {
  if (!module.entry) return;
  removeUnreachableFunctions(module);
  for (uint32_t round = 0; round < settings[roundsOption]; ++round) {
    const Graph references = findReferences(module);
    const RecordUses records(module);
    const Raisers raisers(module);
    InliningPolicy policy(module, references, settings, hot);
    for (const uint32_t index : postOrder(references, module.entry.index))
      simplifyFunction(module, FuncId{index}, records, raisers, policy);
    const bool inlined = policy.hasInlined();
    removeUnreachableFunctions(module);
    if (!inlined) break;
  }
  settleStackPlacements(module, journal);
}

std::vector<Option> simplifyOptions() {
  std::vector<Option> options = InliningPolicy::options();
  options.push_back(roundsOption);
  return options;
}

} // namespace funarg::strategies

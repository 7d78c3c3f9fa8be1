#include "strategies/simplify/inlining.h"

#include "ir/editing.h"
#include "ir/layout.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"

namespace funarg::strategies {

using namespace ir;

namespace {

// Sizes are in statements.
constexpr size_t tinySize = 12;
/// The most that is copied for the chance of removing an allocation.
constexpr size_t promisingSize = 80;
/// The most that is moved into its only caller. With no limit, a chain of calls would be copied once per link.
constexpr size_t movableSize = 400;
/// LLVM's time grows faster than a function's size, so nothing is moved into one that is past this.
constexpr size_t largeSize = 2000;
constexpr uint32_t maxDepth = 8;

} // namespace

InliningPolicy::InliningPolicy(const Module& module, const Graph& references)
    : module_(module), summaries_(module.functions.size()) {
  for (const std::vector<uint32_t>& named : references)
    for (const uint32_t function : named) ++summaries_[function].mentions;
}

void InliningPolicy::begin(FuncId caller) {
  const size_t size = sizeOf(module_.functions[caller].body);
  caller_ = caller;
  callerDispatches_ = dispatchOf(module_.functions[caller]);
  moveBudget_ = largeSize - std::min(size, largeSize);
  copyBudget_ = std::min(4 * promisingSize + size, moveBudget_);
}

bool InliningPolicy::spend(size_t& budget, size_t size) {
  if (size > budget) return false;
  budget -= size;
  hasInlined_ = true;
  return true;
}

bool InliningPolicy::accept(const CallSite& site) {
  // A dispatcher stays one, so that a call with a known case always costs one statement to resolve.
  if (callerDispatches_ || site.depth > maxDepth || module_.functions[site.callee].isNeverInlined) return false;
  if (dispatchOf(module_.functions[site.callee])) return site.knowsFirstCase && spend(copyBudget_, 1);

  const Summary& callee = summaries_[site.callee.index];
  if (!callee.isInlinable) return false;
  if (callee.mentions == 1 && site.depth == 0) return callee.size <= movableSize && spend(moveBudget_, callee.size);
  const size_t limit = site.passesNewObject || callee.returnsNewObject ? promisingSize : tinySize;
  return callee.size <= limit && spend(copyBudget_, callee.size);
}

void InliningPolicy::finish() {
  const Function& function = module_.functions[caller_];
  Summary& summary = summaries_[caller_.index];
  summary.size = sizeOf(function.body);
  summary.isInlinable = true;
  walk(function.body, [&](const Stmt& stmt) {
    if (const auto* call = stmt.as<Call>(); call && call->callee == caller_) summary.isInlinable = false;
    if (function.result > unitType && allocatedKind(module_, stmt)) summary.returnsNewObject = true;
  });
}

} // namespace funarg::strategies

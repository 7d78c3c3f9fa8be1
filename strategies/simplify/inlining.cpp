#include "strategies/simplify/inlining.h"

#include "ir/editing.h"
#include "ir/layout.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"

namespace funarg::strategies {

using namespace ir;

namespace {

// Sizes are in statements.
constexpr Option tinySize{"tiny", 12, "the largest function that is inlined for its size alone", 10'000};
constexpr Option promisingSize{"promising", 80, "the largest that is inlined for the chance to remove an object",
                               10'000};
/// With no limit, a chain of calls would be copied once per link.
constexpr Option movableSize{"movable", 400, "the largest that is moved into its only caller", 10'000};
/// LLVM's time grows faster than a function's size.
constexpr Option largeSize{"large", 2000, "the size up to which a caller may grow", 10'000};
constexpr Option maxDepth{"max-depth", 8, "how deep inlined calls may nest", 32};

bool isDispatcher(const Function& function) { return dispatchOf(function) || dispatchesOnClass(function); }

} // namespace

std::vector<Option> InliningPolicy::options() { return {tinySize, promisingSize, movableSize, largeSize, maxDepth}; }

InliningPolicy::InliningPolicy(const Module& module, const Graph& references, const Settings& settings,
                               const HotFunctions& hot)
    : module_(module), settings_(settings), hot_(hot), summaries_(module.functions.size()) {
  for (const std::vector<uint32_t>& named : references)
    for (const uint32_t function : named) ++summaries_[function].mentions;
}

void InliningPolicy::begin(FuncId caller) {
  const size_t size = sizeOf(module_.functions[caller].body);
  caller_ = caller;
  callerDispatches_ = isDispatcher(module_.functions[caller]);
  moveBudget_ = settings_[largeSize] - std::min<size_t>(size, settings_[largeSize]);
  copyBudget_ = std::min(size_t{4} * settings_[promisingSize] + size, moveBudget_);
}

bool InliningPolicy::spend(size_t& budget, size_t size) {
  if (size > budget) return false;
  budget -= size;
  hasInlined_ = true;
  return true;
}

bool InliningPolicy::accept(const CallSite& site) {
  if (module_.areApart(caller_, site.callee)) return false;
  // A dispatcher stays one, so that a call with a known case always costs one statement to resolve.
  if (callerDispatches_ || site.depth > settings_[maxDepth] || module_.functions[site.callee].isNeverInlined)
    return false;
  if (isDispatcher(module_.functions[site.callee])) return site.knowsFirstCase && spend(copyBudget_, 1);

  const Summary& callee = summaries_[site.callee.index];
  if (!callee.isInlinable) return false;
  if (callee.mentions == 1 && site.depth == 0)
    return callee.size <= settings_[movableSize] && spend(moveBudget_, callee.size);
  const bool isHot = hot_.contains(module_.functions[caller_].where.id);
  const size_t limit = settings_[site.passesNewObject || callee.returnsNewObject || isHot ? promisingSize : tinySize];
  return callee.size <= limit && spend(copyBudget_, callee.size);
}

void InliningPolicy::finish() {
  const Function& function = module_.functions[caller_];
  Summary& summary = summaries_[caller_.index];
  summary.size = sizeOf(function.body);
  summary.isInlinable = true;
  walk(function.body, [&](const Stmt& stmt) {
    if (const auto* call = stmt.as<Call>(); call && call->callee == caller_) summary.isInlinable = false;
    if (!isPrimitiveOrUnit(function.result) && allocatedKind(module_, stmt)) summary.returnsNewObject = true;
  });
}

} // namespace funarg::strategies

// Which calls `simplify` inlines. Functions are simplified callees first, so a callee's size is its final one.
#pragma once

#include "ir/module.h"
#include "strategies/analysis/graph.h"
#include "strategies/simplify/simplify.h"

namespace funarg::strategies {

struct CallSite {
  ir::FuncId callee;
  uint32_t depth;       ///< How many inlined bodies the call is within.
  bool passesNewObject; ///< An argument is, or holds, an object that the caller has just made.
  bool knowsFirstCase;  ///< The first argument is a known case of a variant, or an object of a known class.
};

class InliningPolicy {
public:
  InliningPolicy(const ir::Module& module, const Graph& references, const Settings& settings, const HotFunctions& hot);
  static std::vector<Option> options();

  void begin(ir::FuncId caller);
  /// Decides on one call, and charges the caller's budget if it says yes.
  bool accept(const CallSite& site);
  /// Makes the caller's new body available for inlining.
  void finish();
  bool hasInlined() const { return hasInlined_; }

private:
  struct Summary {
    uint32_t mentions = 0;
    size_t size = 0;
    bool isInlinable = false; ///< Simplified already, and does not call itself.
    bool returnsNewObject = false;
  };

  bool spend(size_t& budget, size_t size);

  const ir::Module& module_;
  const Settings& settings_;
  const HotFunctions& hot_;
  std::vector<Summary> summaries_;
  ir::FuncId caller_;
  bool callerDispatches_ = false;
  size_t copyBudget_ = 0; ///< For bodies that stay where they are too.
  size_t moveBudget_ = 0; ///< For bodies that have no other caller.
  bool hasInlined_ = false;
};

} // namespace funarg::strategies

// A converted function as a graph of steps, for questions about what can run before or after what.
#pragma once

#include "ir/module.h"
#include "strategies/analysis/graph.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>
#include <unordered_map>

namespace funarg::strategies {

/// Points into the function's body, and is good for as long as no statement moves.
class ControlFlow {
public:
  using Step = uint32_t;
  using Steps = std::vector<Step>;

  struct Mentions {
    const ir::Stmt* declaration = nullptr; ///< Null for a parameter.
    Step declared = 0;
    Steps assignments;
    Steps uses; ///< Every other mention.
    Steps addressings;
    bool isMentionedInFilter = false;
  };

  explicit ControlFlow(const ir::Block& body);

  /// Every variable that the body declares.
  const std::map<ir::VarId, Mentions>& variables() const { return variables_; }

  /// The points at which the value of `var` may still be used once the function is resumed.
  std::set<int32_t> pointsWhereLive(ir::VarId var) const;
  /// The points that can follow one of `steps` before `var` is declared anew.
  std::set<int32_t> pointsAfter(const Steps& steps, ir::VarId var) const;
  /// The points that can come next after one of `steps`.
  std::set<int32_t> nextPoints(const Steps& steps) const;
  /// The step with which the function goes on at `point`.
  Step resumption(int32_t point) const { return resumptions_.at(point); }

private:
  struct Targets {
    Step yield;
    std::optional<Step> raise; ///< Where an exception goes, within the function.
    bool isInFilter = false;
    ir::VarId yieldsTo = {}; ///< The variable that gets the block's value.
  };

  /// A block's exit that gives a variable a constant, as those do that leave a `try` through its `finally`.
  struct ConstantExit {
    Step step;
    int64_t value;
  };

  Step addStep();
  void addEdge(Step from, std::optional<Step> to);
  void noteUse(ir::VarId var, Step step, const Targets& targets);
  Step addBlock(const ir::Block& block, const Targets& targets);
  void addExit(const ir::Exit& exit, Step step, const Targets& targets);
  Step addStatement(const ir::Stmt& stmt, Step start, const Targets& targets);
  void addBlocksOf(const ir::Stmt& stmt, Step start, Step done, const Targets& targets);
  void addTry(const ir::Try& attempt, Step start, const Targets& targets);

  void noteConstantExit(const ir::Block& block, Step step, const Targets& targets);
  void noteExcludedExits(const ir::If& test, const ir::Block& branch, Step entry);

  /// The points of the steps that can follow `sources`. The search does not pass a step that `stops` it.
  std::set<int32_t> searchForwards(const Steps& sources, llvm::function_ref<bool(Step)> stops) const;

  Graph successors_, predecessors_;
  std::map<ir::VarId, Mentions> variables_;
  std::unordered_map<ir::LabelId, Step> breaks_, continues_;
  std::unordered_map<ir::LabelId, ir::VarId> labelled_;
  std::unordered_map<ir::VarId, std::vector<ConstantExit>> constantExits_;
  /// By the entry of a branch that tests such a variable: the exits that cannot have led there.
  std::unordered_map<Step, Steps> excludedExits_;
  std::unordered_map<Step, ir::VarId> starts_; ///< Of the statements that have constant exits.
  std::map<int32_t, Step> resumptions_;
  std::unordered_map<Step, int32_t> waits_; ///< The steps during which the function is suspended.
};

} // namespace funarg::strategies

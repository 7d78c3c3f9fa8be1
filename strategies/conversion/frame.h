// How one function, while it is rewritten, reaches the variables and records that it mentions.
#pragma once

#include "ir/builder.h"
#include "strategies/conversion/records.h"

namespace funarg::strategies {

/// What the rewriter's parts share.
struct Conversion {
  ir::Module& module;
  const ir::ScopeTree& tree;
  const ClosurePlan& plan;
  Records records;
  /// For each static closure that other functions mention, the function that gives it.
  std::unordered_map<ir::VarId, ir::FuncId> staticClosures = {};
};

class Frame {
public:
  /// For the code of `lambda`, or with none for a top-level function.
  Frame(const Conversion& conversion, ir::VarId lambda) : conversion_(conversion), lambda_(lambda) {}

  /// Says that the function's own variable `holder` holds `record`, or a copy of `var`.
  void hold(RecordId record, ir::VarId holder) { records_[record] = holder; }
  void hold(ir::VarId var, ir::VarId holder) { copies_[var] = holder; }
  /// The same for the record from which links lead to all that is not held.
  void holdChain(RecordId record, ir::VarId holder);

  ir::VarId loadRecord(ir::Builder& builder, RecordId record);
  ir::VarId loadVariable(ir::Builder& builder, ir::VarId var);
  /// The field that `var` lives in, if its home is an environment.
  std::optional<ir::GetField> findHome(ir::Builder& builder, ir::VarId var);

  /// Puts the reads that could not wait at the top of the function's `body`.
  void finish(ir::Block& body);

  /// Whether a call or a loop may run before the place that is being rewritten. From there on, the closure's fields
  /// come from reads at the top: to keep the closure for a later read would keep all its captures alive.
  bool isPastCall = false;

private:
  /// Follows links to the first record that `isWanted`, and gives it with the variable that holds it.
  std::pair<RecordId, ir::VarId> follow(ir::Builder& builder, llvm::function_ref<bool(RecordId)> isWanted);
  ir::VarId loadField(ir::Builder& builder, ir::VarId object, uint32_t field);

  const Conversion& conversion_;
  ir::VarId lambda_;
  RecordId chain_;
  std::unordered_map<RecordId, ir::VarId> records_;
  std::unordered_map<ir::VarId, ir::VarId> copies_;
  ir::Block earlyReads_;
  std::unordered_map<uint32_t, ir::VarId> earlyFields_;
};

} // namespace funarg::strategies

// The record types that a plan calls for.
#pragma once

#include "strategies/conversion/plan.h"

namespace funarg::strategies {

class Records {
public:
  /// Adds the types to `module`.
  Records(ir::Module& module, const ir::ScopeTree& tree, const ClosurePlan& plan);

  static constexpr uint32_t linkField = 0;

  ir::TypeId type(RecordId record) const { return types_[record.index]; }
  /// The field of `record` that holds `var`, if it has one.
  std::optional<uint32_t> field(RecordId record, ir::VarId var) const;
  /// The field of its target in which a lambda's delegate is cached.
  uint32_t cacheField(ir::VarId lambda) const { return cacheFields_.at(lambda); }

private:
  std::vector<ir::TypeId> types_;
  std::map<std::pair<RecordId, ir::VarId>, uint32_t> fields_;
  std::unordered_map<ir::VarId, uint32_t> cacheFields_;
};

constexpr ir::RecordForm formOf(FunctionValues values) {
  return values == FunctionValues::Closures ? ir::RecordForm::Closure : ir::RecordForm::Delegate;
}

} // namespace funarg::strategies

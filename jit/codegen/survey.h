// What must be known of the whole module before any function is emitted.
#pragma once

#include "ir/module.h"

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace funarg::jit::codegen {

struct Survey {
  explicit Survey(const ir::Module& module);

  std::unordered_map<ir::TypeId, ir::FuncId> boundCode; ///< Of each closure record.
  std::unordered_set<ir::TypeId> testedForNull;
  bool observesLiveness = false; ///< The program reads its live bytes or a weak handle.
  /// Each type with each class that its objects are made with.
  std::set<std::pair<ir::TypeId, ir::ClassId>> classedTypes;

  // What has its address taken.
  std::set<std::pair<ir::TypeId, uint32_t>> addressedFields; ///< By the record that declares them.
  std::unordered_set<ir::TypeId> addressedSequences;
  std::unordered_set<ir::GlobalId> addressedGlobals;
  /// The mutable variables that other functions reach, through an address or because they are filters.
  std::unordered_set<ir::VarId> frameVariables;

  /// For each filter, the variables around it that it uses.
  std::unordered_map<const ir::Block*, std::vector<ir::VarId>> filterCaptures;

private:
  void note(const ir::Module& module, const ir::Stmt& stmt);
  void noteFilter(const ir::Module& module, const ir::Block& filter);
};

/// Of `record` and those that it extends, the one that first has `field`.
ir::TypeId declaringRecord(const ir::TypeTable& types, ir::TypeId record, uint32_t field);

} // namespace funarg::jit::codegen

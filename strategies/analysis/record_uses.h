// What the program does with each record type.
#pragma once

#include "ir/module.h"

#include <set>
#include <unordered_set>

namespace funarg::strategies {

class RecordUses {
public:
  explicit RecordUses(const ir::Module& module);

  /// Whether the field is assigned or has its address taken, through any record that shares it.
  bool isAssigned(ir::TypeId record, uint32_t field) const;
  /// Whether a program could tell a copy of such a record from the original: it is assigned to, compared, hashed,
  /// cast, tested for null, referred to weakly, or told apart by its header.
  bool needsIdentity(ir::TypeId record) const { return withIdentity_.contains(record); }

private:
  const ir::TypeTable& types_;
  std::set<std::pair<ir::TypeId, uint32_t>> assigned_; ///< By the record that declares the field.
  std::unordered_set<ir::TypeId> withIdentity_;
};

} // namespace funarg::strategies

// What the program does with each record type.
#pragma once

#include "ir/module.h"

#include <set>
#include <unordered_set>

namespace funarg::strategies {

class RecordUses {
public:
  explicit RecordUses(const ir::Module& module);

  bool isAssigned(ir::TypeId record, uint32_t field) const { return assigned_.contains({record, field}); }
  /// Whether a program could tell a copy of such a record from the original: it is assigned to, compared, hashed,
  /// tested for null, or told apart by its header.
  bool needsIdentity(ir::TypeId record) const { return withIdentity_.contains(record); }

private:
  std::set<std::pair<ir::TypeId, uint32_t>> assigned_;
  std::unordered_set<ir::TypeId> withIdentity_;
};

} // namespace funarg::strategies

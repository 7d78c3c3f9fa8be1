// What a state machine saves, in which fields, and when it lets go.
#pragma once

#include "ir/module.h"
#include "strategies/pass.h"

#include <unordered_map>

namespace funarg::strategies {

/// An index among all the fields of the holder's record.
using FieldIndex = uint32_t;

struct SavedVariable {
  FieldIndex field = 0;
  /// Where a start that lasts keeps it. That is `field` itself if the variable never changes.
  std::optional<FieldIndex> startField;
  /// Whether a resumed function stores it each time that it gets a value. If not, each `Suspend` stores it.
  bool isStoredWhenSet = false;
  /// An object on the stack. The field holds its fields, as a value record.
  bool isUnpacked = false;

  bool staysInStartField() const { return startField == field; }
  FieldIndex fieldAt(int32_t point) const;
};

struct PointPlan {
  std::vector<ir::VarId> live;     ///< What is restored.
  std::vector<ir::VarId> kept;     ///< Those, and the dead variables that the holder keeps all the same.
  std::vector<FieldIndex> cleared; ///< The fields that an earlier point may have filled, and this one must not keep.
};

struct MachinePlan {
  ir::VarId holder;
  std::map<ir::VarId, SavedVariable> saved;
  std::map<int32_t, PointPlan> points;
  std::unordered_map<ir::VarId, std::vector<FieldIndex>> clearedAfter; ///< By a statement's variable.
  std::set<FieldIndex> clearedAtEnd;
  std::vector<ir::Field> addedFields;
};

/// `body` suspends, and has been through the steps of preparation.h. Adds the types of unpacked objects to `module`.
MachinePlan planMachine(ir::Module& module, const ir::Block& body, Retention retention, bool startLasts);

} // namespace funarg::strategies

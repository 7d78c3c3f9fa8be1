// Which variables hold a count of their own, and which parameters are only borrowed.
#pragma once

#include "strategies/analysis/call_graph.h"
#include "strategies/counting/derivations.h"

namespace funarg::strategies {

/// An *owner* is a variable that holds a count for as long as it is live. Every other value relies on someone else's.
class Ownership {
public:
  explicit Ownership(const ir::Module& module);

  const Derivations& derivations() const { return derivations_; }
  bool isCounted(const ir::Atom& value) const { return static_cast<bool>(derivations_.sourceOf(value)); }
  bool isOwner(ir::VarId var) const { return ownerOf(var) == var; }
  /// The owner that refers to the same objects as `value`, so that its count can go with it. May be none.
  ir::VarId ownerOf(const ir::Atom& value) const { return value.var() ? facts_[value.var().index].owner : ir::VarId{}; }
  /// The owner that must be live wherever `value` is used. May be none.
  ir::VarId keeperOf(const ir::Atom& value) const {
    return value.var() ? facts_[value.var().index].keeper : ir::VarId{};
  }

  /// Whether the statement takes over a count of its operand at `index`.
  bool takes(const ir::Stmt& stmt, size_t index, const ir::Atom& operand) const;

private:
  struct Facts {
    ir::VarId owner, keeper;
    bool isLent = false; ///< Whether a caller keeps it alive, until the function and its tail calls have returned.
  };

  /// The parameter that stands for all that a call's operand at `index` may reach. None if it has no callee.
  ir::VarId parameterOf(const ir::Stmt& call, size_t index) const;
  void inferParameters();
  Facts factsOf(ir::VarId var) const;

  const ir::Module& module_;
  Derivations derivations_;
  CallGraph calls_;
  std::vector<bool> isOwnedParameter_;
  std::vector<Facts> facts_;
};

} // namespace funarg::strategies

// What `simplify` knows about the values of the function that it is rebuilding, from the statements that made them.
#pragma once

#include "strategies/analysis/record_uses.h"

#include <unordered_map>

namespace funarg::strategies {

class Knowledge {
public:
  Knowledge(const ir::Module& module, const RecordUses& records) : module_(module), records_(records) {}

  /// Takes note of a statement with no blocks that has just been appended.
  void learn(const ir::Stmt& stmt);
  /// Says that any assignable field may have changed.
  void forgetAssignableFields() { ++epoch_; }

  template <class Node> const Node* madeBy(const ir::Atom& atom) const {
    const auto known = definitions_.find(atom.var());
    return known == definitions_.end() ? nullptr : std::get_if<Node>(&known->second.op);
  }
  /// Whether an operand is, or holds, an object that this function has made or the address of one of its variables.
  bool usesNewObject(const ir::Op& op) const;
  /// The value of a statement that need not run.
  std::optional<ir::Atom> valueOf(const ir::Stmt& stmt) const;
  /// The case that a variant holds. A zero value is the first, which after `defunc` is how a null delegate looks.
  std::optional<ir::Construct> caseOf(const ir::Atom& subject) const;
  /// The class of an object, or none if it is not known.
  ir::ClassId classOfObject(const ir::Atom& object) const;
  /// What `object` is a cast of, or else `object` itself.
  ir::Atom uncast(const ir::Atom& object) const;

private:
  /// How a variable was made. `epoch` dates it, since its assignable fields are known only until the next effect.
  struct Definition {
    ir::Op op;
    uint64_t epoch = 0;
    bool holdsNewObject = false;
  };

  std::optional<bool> isNull(const ir::Atom& atom) const;
  std::optional<ir::Atom> valueOf(const ir::GetField& load) const;
  std::optional<ir::Atom> valueOf(const ir::Prim& prim, ir::TypeId result) const;
  std::optional<ir::Atom> valueOf(const ir::Cast& cast, ir::TypeId result) const;
  std::optional<ir::Atom> valueOf(const ir::IsInstance& test) const;

  const ir::Module& module_;
  const RecordUses& records_;
  std::unordered_map<ir::VarId, Definition> definitions_;
  uint64_t epoch_ = 0;
};

} // namespace funarg::strategies

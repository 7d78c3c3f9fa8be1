// What `simplify` knows about the values of the function that it is rebuilding, from the statements that made them.
#pragma once

#include "strategies/analysis/record_uses.h"
#include "strategies/simplify/contents.h"

#include <unordered_map>

namespace funarg::strategies {

class Knowledge {
public:
  Knowledge(const ir::Module& module, const RecordUses& records) : module_(module), records_(records) {}

  /// Takes note of a statement with no blocks that has just been appended.
  void learn(const ir::Stmt& stmt);
  /// Says that a mutable variable may change with no `Assign` in sight: through its address, or in a filter.
  void expose(ir::VarId var) { exposed_.insert(var); }
  /// Forgets the fields that `block` may store to on its way to anything but a failure.
  void forgetFieldsStoredBy(const ir::Block& block);

  Contents contents; ///< After the last statement. Whoever copies blocks takes it into and out of them.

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
  /// How a variable was made.
  struct Definition {
    ir::Op op;
    bool holdsNewObject = false;
  };

  void learnContents(const ir::Stmt& stmt);
  Contents::Place placeOf(const ir::Atom& object, uint32_t field) const;
  std::optional<bool> isNull(const ir::Atom& atom) const;
  std::optional<ir::Atom> valueOf(const ir::GetField& load) const;
  std::optional<ir::Atom> valueOf(const ir::Prim& prim, ir::TypeId result) const;
  std::optional<ir::Atom> valueOf(const ir::Cast& cast, ir::TypeId result) const;
  std::optional<ir::Atom> valueOf(const ir::IsInstance& test) const;

  const ir::Module& module_;
  const RecordUses& records_;
  std::unordered_map<ir::VarId, Definition> definitions_;
  std::unordered_set<ir::VarId> exposed_;
};

} // namespace funarg::strategies

// Where each value that refers to objects comes from, which decides what can keep those objects alive for it.
#pragma once

#include "ir/layout.h"
#include "strategies/analysis/record_uses.h"

namespace funarg::strategies {

struct Derivation {
  enum class Kind : uint8_t {
    Uncounted, ///< It refers to nothing on the heap: a number, null, a static object or one on the stack.
    Fresh,     ///< It comes with a count: a new object, a result, or a mutable variable.
    Pinned,    ///< A mutable variable that others can reach, and that holds its count until its block ends.
    Parameter,
    Given, ///< It outlasts its uses anyway: the exception in a filter, or a global that is set once.
    Alias, ///< It refers to just the objects that `from` does.
    Part,  ///< It lies in `from`, and is never replaced there.
    Load,  ///< It lay in `from`, or in some lasting place if that is none, when it was read.
    Read,  ///< It was the value of the mutable variable `from`.
  };
  Kind kind = Kind::Uncounted;
  ir::VarId from; ///< Never an alias.
  /// For the last three kinds: whether all its uses come before anything could take it from its place, or free that.
  bool isSteady = true;
};

class Derivations {
public:
  explicit Derivations(const ir::Module& module);

  const Derivation& operator[](ir::VarId var) const { return derivations_[var.index]; }
  /// The variable that `value` is, or is an alias of. None if it is uncounted.
  ir::VarId sourceOf(const ir::Atom& value) const;
  /// All but the uncounted variables, each after the one that it comes from.
  const std::vector<ir::VarId>& inOrder() const { return order_; }

  bool refersToObjects(ir::TypeId type) const;
  /// Whether a field of the object that `made` makes may come to hold another value.
  bool isReplaced(const ir::Stmt& made, uint32_t field) const;
  /// Whether the statement keeps its operand at `index` in some place that outlasts it. That leaves out calls, and
  /// the fields of a stack object that are never replaced.
  bool stores(const ir::Stmt& stmt, size_t index) const;

private:
  using Kind = Derivation::Kind;

  void define(ir::VarId var, Derivation derivation);
  void derive(const ir::Block& block);
  void deriveParameters(const ir::Stmt& stmt);
  Derivation derive(const ir::Stmt& stmt) const;
  Derivation aliasOf(const ir::Atom& value) const;
  Derivation valueMadeOf(const ir::Op& op) const;
  Derivation partOf(const ir::Atom& whole, const std::vector<ir::TypeId>& parts) const;

  class SteadinessCheck;

  const ir::Module& module_;
  mutable ir::Layouts layouts_;
  RecordUses records_;
  std::unordered_set<ir::GlobalId> replacedGlobals_;
  std::unordered_set<ir::VarId> pinned_;
  std::vector<Derivation> derivations_;
  std::vector<ir::VarId> order_;
};

/// The value that an assignment of any kind puts in its place.
std::optional<ir::Atom> storedBy(const ir::Stmt& stmt);
/// The parameter that a `Match` gives, if it does nothing but take that from a variant of one case.
ir::VarId projectedBy(const ir::Stmt& stmt);

} // namespace funarg::strategies

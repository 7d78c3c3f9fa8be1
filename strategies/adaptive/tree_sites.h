// The statements that make the nodes of trees: closures and objects that hold others, and call them.
#pragma once

#include "ir/module.h"

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace funarg::strategies {

/// What can be told of a closure or an object by one test.
struct NodeKind {
  ir::TypeId type;
  ir::FuncId code;     ///< A closure's.
  ir::ClassId ofClass; ///< An object's.

  friend auto operator<=>(NodeKind, NodeKind) = default;
};

class TreeSites {
public:
  explicit TreeSites(const ir::Module& module);

  /// None if what the `New` makes cannot be called.
  std::optional<NodeKind> kindMadeBy(const ir::Stmt& stmt) const;
  /// The fields that are called and never assigned, if other code could be chosen for what the `New` makes.
  const std::vector<uint32_t>* childrenAt(ir::VarId site) const;
  /// Whether it calls what a field holds, and flow analysis leaves it more than one target.
  bool isPolymorphic(const ir::Stmt& call) const { return polymorphicCalls_.contains(call.result); }
  /// If not, a rehearsal could find no shape that is worth a copy.
  bool mayHaveTrees() const { return !polymorphicCalls_.empty() && !children_.empty(); }

private:
  using CalledFields = std::set<std::pair<ir::TypeId, uint32_t>>; ///< By the record that declares the field.
  CalledFields surveyCalls();

  const ir::Module& module_;
  std::unordered_map<ir::TypeId, ir::FuncId> codeOfClosure_;
  std::unordered_map<ir::VarId, std::vector<uint32_t>> children_;
  std::unordered_set<ir::VarId> polymorphicCalls_;
};

} // namespace funarg::strategies

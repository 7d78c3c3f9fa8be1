// The scope tree of a module: where each variable is declared, how it is used, and what each lambda captures.
// A lambda is named by the variable that its statement binds.
#pragma once

#include "ir/module.h"

#include <unordered_map>

namespace funarg::ir {

/// Scopes are numbered in source order, so of two scopes around one place the inner has the greater id.
using ScopeId = Id<struct ScopeTag>;

struct Scope {
  const Block* block = nullptr;
  const Stmt* owner = nullptr; ///< Null for the body of a top-level function.
  ScopeId parent;
  FuncId function;             ///< The top-level function that it lies in.
  VarId lambda;                ///< The innermost lambda that it lies in or is the body of, if any.
  uint32_t loopDepth = 0;      ///< How many loop bodies it lies in, itself included.
  std::vector<VarId> captured; ///< Its variables that some lambda captures, in order of declaration.
};

struct VariableFacts {
  ScopeId scope;
  uint32_t reads = 0;       ///< Every mention but an assignment to it.
  uint32_t calls = 0;       ///< The reads that only call it.
  bool isAssigned = false;  ///< Directly, or perhaps through its address.
  bool isAddressed = false; ///< Whether its address is taken.
  bool isCaptured = false;
};

struct LambdaFacts {
  const Stmt* stmt = nullptr;
  ScopeId body;
  /// The outer variables that it or a lambda within it mentions, in order of first mention. Never the lambda itself.
  std::vector<VarId> captures;

  const Lambda& node() const { return *stmt->as<Lambda>(); }
};

/// Points into the module, and is good for as long as no statement moves.
class ScopeTree {
public:
  explicit ScopeTree(const Module& module);

  const Table<ScopeId, Scope>& scopes() const { return scopes_; }
  const Scope& operator[](ScopeId id) const { return scopes_[id]; }
  ScopeId scopeOf(const Block& block) const { return scopeOfBlock_.at(&block); }

  const VariableFacts& variable(VarId var) const { return variables_[var.index]; }
  /// The lambda whose parameter or local `var` is, or none if it is a top-level function's.
  VarId ownerOf(VarId var) const { return scopes_[variable(var).scope].lambda; }

  /// In source order, so each comes before those within it.
  const std::vector<VarId>& lambdas() const { return lambdaOrder_; }
  const LambdaFacts& lambda(VarId var) const { return lambdas_.at(var); }
  bool isLambda(VarId var) const { return lambdas_.contains(var); }
  bool isLocalFunction(VarId var) const { return localFunctions_[var.index]; }

private:
  class Walker;

  Table<ScopeId, Scope> scopes_;
  std::unordered_map<const Block*, ScopeId> scopeOfBlock_;
  std::vector<VariableFacts> variables_;
  std::unordered_map<VarId, LambdaFacts> lambdas_;
  std::vector<VarId> lambdaOrder_;
  std::vector<bool> localFunctions_;
};

/// What a lambda needs when local functions are code and not values, as in C#: to mention one is to need what it needs.
struct Reach {
  std::vector<ScopeId> scopes; ///< Those of the variables that it needs, the receiver aside. Innermost first.
  VarId receiver;              ///< The method's receiver, if it needs that.
};

std::unordered_map<VarId, Reach> findReach(const Module& module, const ScopeTree& tree);

/// The captured variables of `scope` that count towards a `Reach`: neither the receiver nor local functions.
std::vector<VarId> capturedState(const Module& module, const ScopeTree& tree, ScopeId scope);

} // namespace funarg::ir

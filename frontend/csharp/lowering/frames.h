// What lowering keeps about the function and the scopes that it is in.
#pragma once

#include "frontend/csharp/lowering/emitter.h"
#include "frontend/csharp/model/tree.h"

namespace funarg::frontend::csharp {

/// Somewhere that can be read and assigned, with its parts already evaluated.
struct Place {
  enum Kind : uint8_t { Unresolved, Variable, Global, Field, Element } kind = Unresolved;
  ir::TypeId type;
  uint32_t index = 0;                         ///< Of the IR's variable, the global or the field.
  Atoms parts;                                ///< The object, or the array and the index.
  const csharp::Variable* variable = nullptr; ///< While it is unresolved, since it may not be declared yet.
  bool isAlias = false;                       ///< Reached through a `ref` parameter.
};

/// For each parameter, the place that it stands for, if it is passed neither by value nor as a copy.
using Aliases = std::vector<std::optional<Place>>;

/// One entry to a scope.
struct ScopeState {
  const Scope* scope;
  OpenBlock* block;
  struct Frame* frame;
  ScopeState* outer;
  std::unordered_map<const Variable*, Place> variables;
  std::map<FunctionUse, ir::VarId> functions;
  /// The local functions that adapt those to the signatures of delegate types.
  std::map<std::pair<FunctionUse, ir::TypeId>, ir::VarId> adapters;
  bool hasGroup = false;          ///< Whether its local functions have been started on.
  std::vector<ir::Stmt> group;    ///< They wait here until all are lowered.
  std::optional<size_t> groupEnd; ///< Their end in the block, from then on.
};

/// An object whose constructor has so far only stored into its fields, so that it need not exist yet.
struct Creation {
  const Type* type;
  Atoms fields;
  OpenBlock* block = nullptr;
  std::optional<Atom> object;
};

/// One function, lambda or helper that is being lowered.
struct Frame {
  const Function* function = nullptr;
  Substitution substitution;
  std::string cacheOwner;
  bool isInGenericLocalFunction = false;
  const Type* result = nullptr;           ///< As it is represented.
  std::vector<const Variable*> copiedOut; ///< The parameters whose values go back with the result.
  std::optional<Creation> creation;
  std::unordered_map<const Variable*, Atom> temporaries;
  std::unordered_map<const Label*, ir::LabelId> labels;
};

} // namespace funarg::frontend::csharp

// What lowering keeps about the function and the scopes that it is in.
#pragma once

#include "frontend/csharp/lowering/emitter.h"
#include "frontend/csharp/model/tree.h"

namespace funarg::frontend::csharp {

/// Somewhere that can be read and assigned, with its parts already evaluated.
struct Place {
  enum Kind : uint8_t { Unresolved, Variable, Global, Field, Element, Address } kind = Unresolved;
  ir::TypeId type;                            ///< Before `path` is followed.
  uint32_t index = 0;                         ///< Of the IR's variable, the global or the field.
  Atoms parts;                                ///< The object, the array and the index, or the address.
  const csharp::Variable* variable = nullptr; ///< While it is unresolved, since it may not be declared yet.
  const Type* array = nullptr;                ///< For an element.
  std::vector<uint32_t> path;                 ///< The fields to follow into the struct or the tuple that is there.
};

/// One entry to a scope.
struct ScopeState {
  const Scope* scope;
  OpenBlock* block;
  struct Frame* frame;
  ScopeState* outer;
  std::unordered_map<const Variable*, Place> variables;
  std::map<FunctionUse, ir::VarId> functions;
  /// The local functions that adapt those to the signatures of delegate types.
  std::map<std::pair<FunctionUse, const Type*>, ir::VarId> adapters;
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

/// How a jump reaches a label.
struct Destination {
  size_t cleanups = 0; ///< The number of `finally` blocks around it.
  ir::LabelId label;   ///< None until something jumps there.
  /// For a label that a `goto` goes back to, `label` is a loop that starts by going where this variable says.
  ir::VarId selector;
  int32_t number = 0;
};

/// A `try` whose `finally` every jump out of it must pass through.
struct Cleanup {
  ir::LabelId label;               ///< A break to it gives one more than the index of the exit that is taken.
  std::vector<const Label*> exits; ///< Null stands for returning.
};

/// One function, lambda or helper that is being lowered.
struct Frame {
  const Function* function = nullptr;
  Substitution substitution;
  std::string cacheOwner;
  bool isInGenericLocalFunction = false;
  const Type* result = nullptr; ///< As it is represented.
  OpenBlock* body = nullptr;
  ir::VarId returned; ///< Holds the result while `finally` blocks run.
  std::optional<Creation> creation;
  std::unordered_map<const Variable*, Atom> temporaries;
  std::unordered_map<const Label*, Destination> labels;
  std::vector<Cleanup*> cleanups;
  /// In a function that suspends, the length of the library's text buffer when it was last called or resumed.
  ir::VarId textMark;
  /// What the `try` statements under way set only once there is an exception, so that no suspension need keep it.
  std::vector<ir::VarId> exceptionState;
};

} // namespace funarg::frontend::csharp

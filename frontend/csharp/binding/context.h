// Where the binder is in the program, and the names that are in scope there.
#pragma once

#include "frontend/csharp/model/tree.h"

#include <map>

namespace funarg::frontend::csharp {

/// The names that one block declares. It outlives the block, since a lambda may be bound long after it was met.
struct NameTable {
  NameTable* outer = nullptr;
  Function* function = nullptr;
  Scope* scope = nullptr; ///< Where its variables are stored.
  struct Entry {
    Variable* variable = nullptr;
    Function* function = nullptr;
    const ast::RangeVariable* range = nullptr; ///< If the name stands for a part of `variable`.
  };
  std::map<std::string, Entry> entries;
  std::map<std::string, Label*> labels;
};

/// The sections of a `switch` that `goto case` and `goto default` have asked for, by value. None stands for `default`.
struct CaseJumps {
  const Type* subject;
  std::map<std::optional<Value>, Label*> labels;
  SourceLoc first;
  std::map<const Label*, SourceLoc> lastJumpTo;
};

struct Machine;

struct Context {
  Function* function = nullptr;
  NameTable* names = nullptr;
  Label* breakTarget = nullptr;
  Label* continueTarget = nullptr;
  std::vector<Stmt*>* returns = nullptr; ///< Collects them, unconverted, while the result's type is unknown.
  Expr* conditionalReceiver = nullptr;
  CaseJumps* caseJumps = nullptr;
  Variable* caught = nullptr;                  ///< What `throw;` throws.
  const NameTable* finallyNames = nullptr;     ///< Those of the innermost `finally` block, which no jump may leave.
  std::vector<CompileError>* errors = nullptr; ///< Where a lambda's wait, until it is known which typing counts.
  Machine* machine = nullptr;                  ///< Of an iterator or an async function.
  bool isCaught = false;                       ///< In a `try` that has a `catch`.
  bool isInFilter = false;
  bool isInLock = false;
  bool isChecked = false;
  bool isInInitializer = false;            ///< Where `this` exists but may not be used.
  const std::string* memberName = nullptr; ///< Of the member that holds this code, for `[CallerMemberName]`.
};

} // namespace funarg::frontend::csharp

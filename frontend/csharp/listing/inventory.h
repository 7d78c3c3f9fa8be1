// The functions and scopes within one member, in the order in which the C# compiler numbers them, and the expressions
// that closure conversion may have to change.
#pragma once

#include "frontend/csharp/model/program.h"
#include "frontend/csharp/model/tree.h"

namespace funarg::frontend::csharp {

struct Inventory {
  struct Nested {
    const Function* function;
    const Expr* value; ///< For a lambda.
  };
  struct OpenedScope {
    const Scope* scope;
    const Function* owner;
    SourceLoc where;
    /// Whether it is that of a statement as a whole, and not of an expression, a condition or a `catch`.
    bool isStatement;
  };
  /// A variable, a call of a local function, or a method group.
  struct Mention {
    const Function* user;
    const Expr* expr;
  };
  std::vector<Nested> functions;
  std::vector<OpenedScope> scopes;
  std::vector<Mention> mentions;
};

/// The static local functions of a program, by the function that declares them.
using StaticLocals = std::multimap<const Function*, const Function*>;

Inventory takeInventory(const Function& member, const StaticLocals& staticLocals);

/// The place of each function among the members of its type, which the compiler puts into the names that it makes up.
std::vector<std::pair<const Function*, size_t>> numberMembers(Program& program, TypeSymbol& type);

} // namespace funarg::frontend::csharp

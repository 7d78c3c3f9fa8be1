// Declares local names, and records and checks what lambdas and local functions capture.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class LocalNames : BindingUnit {
public:
  explicit LocalNames(const BindingUnit& unit) : BindingUnit(unit) {}

  Scope* openScope();
  void openNames(Scope* scope);
  /// A range variable, unlike a lambda's parameter, may not hide a variable of the function that the query is in.
  void requireUnusedOutside(const ast::Name& name);
  void addName(const ast::Name& name, NameTable::Entry entry);
  Variable* addVariable(const ast::Name& name, const Type* type, VariableKind kind = VariableKind::Local);
  /// Declares a variable that an expression or a pattern introduces, unless it is the discard.
  Expr* declareDesignated(const ast::Name& name, const Type* type, VariableKind kind = VariableKind::Local);
  const NameTable::Entry* findLocal(const std::string& name) const;
  Expr* useVariable(Variable& variable);
  void useLocalFunction(const Function& function);
  Expr* useThis(const std::string& member);
};

} // namespace funarg::frontend::csharp

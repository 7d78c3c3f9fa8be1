// Scopes, variables and the other places that can be assigned.
// A variable is declared at its first mention: immutably if that is its one assignment and lies directly in its scope,
// and otherwise hoisted to its scope's block, before the statement that mentions it.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class ExpressionLowering;
class FunctionLowering;
class LocalFunctionLowering;

class Places : LoweringUnit {
public:
  Places(const LoweringUnit& unit, BodyLowering& bodies, ExpressionLowering& expressions, FunctionLowering& functions,
         LocalFunctionLowering& localFunctions)
      : LoweringUnit(unit), bodies_(bodies), expressions_(expressions), functions_(functions),
        localFunctions_(localFunctions) {}

  Atom inScope(const Scope* scope, Fill fill);
  ScopeState& stateOf(const Scope* scope);
  ir::VarId newVariable(const Variable& variable, bool isMutable);
  Place& storageOf(const Variable& variable);
  Place placeOf(const Expr& expr);
  Atom load(const Place& place);
  void store(const Place& place, Atom value);
  void assign(const Variable& variable, Atom value);

private:
  Place fieldPlace(std::optional<Atom> object, const Field& field, const Type* owner);

  BodyLowering& bodies_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  LocalFunctionLowering& localFunctions_;
};

} // namespace funarg::frontend::csharp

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
class ObjectLowering;

class Places : LoweringUnit {
public:
  Places(const LoweringUnit& unit, BodyLowering& bodies, ExpressionLowering& expressions, FunctionLowering& functions,
         LocalFunctionLowering& localFunctions, ObjectLowering& objects)
      : LoweringUnit(unit), bodies_(bodies), expressions_(expressions), functions_(functions),
        localFunctions_(localFunctions), objects_(objects) {}

  Atom inScope(const Scope* scope, Fill fill);
  ScopeState& stateOf(const Scope* scope);
  ir::VarId newVariable(const Variable& variable, bool isMutable);
  Place& storageOf(const Variable& variable);
  bool isMutable(const Variable& variable);
  /// The value of an expression that is no place is put into a new one.
  Place placeOf(const Expr& expr);
  Atom addressOf(const Place& place);
  /// The address of a new variable that holds `value`.
  Atom spill(Atom value);
  Atom load(const Place& place);
  void store(const Place& place, Atom value);
  void assign(const Variable& variable, Atom value);

private:
  Place fieldPlace(const FieldAccess& access);
  const Type* typeOfVariable(const Variable& variable);
  /// None if `place` is a variable that cannot change.
  ir::VarId mutableVariableAt(const Place& place);
  Atom loadWhole(const Place& place);
  void storeWhole(const Place& place, Atom value);
  Atom replacePart(Atom whole, llvm::ArrayRef<uint32_t> path, Atom value);

  BodyLowering& bodies_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  LocalFunctionLowering& localFunctions_;
  ObjectLowering& objects_;
};

} // namespace funarg::frontend::csharp

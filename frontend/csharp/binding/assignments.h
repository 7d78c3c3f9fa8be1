// Binds assignments of every kind: simple, compound, to events, increments and deconstructions.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class Conversions;
class ExpressionBinder;
class LocalNames;
class OperatorBinder;

class AssignmentBinder : BindingUnit {
public:
  AssignmentBinder(const BindingUnit& unit, CallBinder& calls, Conversions& conversions, ExpressionBinder& expressions,
                   LocalNames& locals, OperatorBinder& operators)
      : BindingUnit(unit), calls_(calls), conversions_(conversions), expressions_(expressions), locals_(locals),
        operators_(operators) {}

  Expr* bind(const ast::Assignment& syntax);
  Expr* bind(const ast::Increment& syntax);
  bool isDiscard(const ast::Expr& syntax);
  void requireAssignable(Expr* target, bool isInitializing = false);
  void requireReferable(Expr* place, RefKind refKind);
  Expr* deconstruct(const ast::Expr& syntax, llvm::function_ref<Expr*()> value, VariableKind kind);
  Exprs partsOf(Expr* value, size_t count, Exprs& effects);

private:
  struct Target;
  void requireAssignableWhole(Expr* whole);
  Expr* rebind(Expr* target, Expr* address);
  Expr* compoundAssignment(ast::BinaryOp op, Expr* target, Expr* value);
  Expr* subscribe(Expr* event, bool isAdding, Expr* handler);
  Target bindDeconstructionTarget(const ast::Expr& syntax, VariableKind kind, Exprs& effects);
  Expr* distribute(const Target& target, Expr* value, Exprs& effects, Exprs& stores);

  CallBinder& calls_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  LocalNames& locals_;
  OperatorBinder& operators_;
};

/// Whether `address` may lead to a variable of the function that is running.
bool pointsIntoFrame(const Expr& address);

} // namespace funarg::frontend::csharp

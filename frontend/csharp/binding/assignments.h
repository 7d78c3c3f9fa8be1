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
  /// Evaluates the parts of `target` into `effects`, so that the result can be both read and assigned.
  Expr* stabilize(Expr* target, Exprs& effects);
  Expr* deconstruct(const ast::Expr& syntax, llvm::function_ref<Expr*()> value, VariableKind kind);
  Exprs partsOf(Expr* value, size_t count, Exprs& effects);

private:
  struct Target;
  Expr* store(Expr* target, Expr* value);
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

} // namespace funarg::frontend::csharp

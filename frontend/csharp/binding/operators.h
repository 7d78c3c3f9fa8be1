// Binds unary and binary operators.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class Conversions;
class ExpressionBinder;
class Overloads;
class StringBinder;

class OperatorBinder : BindingUnit {
public:
  OperatorBinder(const BindingUnit& unit, CallBinder& calls, Conversions& conversions, ExpressionBinder& expressions,
                 Overloads& overloads, StringBinder& strings)
      : BindingUnit(unit), calls_(calls), conversions_(conversions), expressions_(expressions), overloads_(overloads),
        strings_(strings) {}

  Expr* bind(const ast::Unary& syntax);
  Expr* bind(const ast::Binary& syntax);
  Expr* binary(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* userOperator(const std::string& token, const Exprs& operands);
  Expr* sameObject(Expr* left, Expr* right);
  Expr* coalesce(Expr* left, Expr* right);

private:
  Expr* unary(ast::UnaryOp op, Expr* operand);
  Expr* arithmetic(ast::BinaryOp op, Expr* left, Expr* right);
  /// The first type that has the operator built in, and to which all of `operands` convert. May be null.
  const Type* promoted(const Exprs& operands, bool needsInteger, bool needsSign = false);
  Expr* shift(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* logical(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* enumOperation(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* lifted(ast::BinaryOp op, Expr* left, Expr* right);
  Expr* equality(Expr* left, Expr* right);
  Expr* tupleEquality(Expr* left, Expr* right);
  const Type* sharedDelegateType(Expr* left, Expr* right);

  CallBinder& calls_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  Overloads& overloads_;
  StringBinder& strings_;
};

} // namespace funarg::frontend::csharp

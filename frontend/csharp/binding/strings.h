// Binds string concatenation, interpolation and literal format strings so that they allocate what .NET's do.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class Conversions;
class ExpressionBinder;
class FunctionBinder;

class StringBinder : BindingUnit {
public:
  StringBinder(const BindingUnit& unit, CallBinder& calls, Conversions& conversions, ExpressionBinder& expressions,
               FunctionBinder& functions)
      : BindingUnit(unit), calls_(calls), conversions_(conversions), expressions_(expressions), functions_(functions) {}

  Expr* bind(const ast::Interpolation& syntax);
  /// Null unless the call is a `StringBuilder`'s `Append` or `AppendLine` of an interpolated string.
  Expr* appendInterpolation(const MethodGroup& group, const std::vector<ast::Argument>& arguments);
  /// Null if the call has no literal format string.
  Expr* expandFormat(const Function& method, Expr* receiver, Exprs arguments);
  Expr* concatenate(Expr* left, Expr* right);

private:
  /// Writes `value` to the library's scratch buffer. `alignment` may be null.
  void appendItem(Expr* value, Expr* alignment, const std::string& format, Exprs& effects);
  Expr* formatted(Expr* value, const std::string& format);
  void holdBoxed(const ast::Interpolation& syntax, Exprs& values, Exprs& effects);
  Expr* bindHole(const ast::InterpolationPart& part);
  void appendHole(const ast::InterpolationPart& part, Expr* value, Exprs& effects);

  CallBinder& calls_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  FunctionBinder& functions_;
};

} // namespace funarg::frontend::csharp

// Converts expressions to types, implicitly and by casts.
#pragma once

#include "frontend/csharp/binding/unit.h"
#include "frontend/csharp/binding/user_conversions.h"

namespace funarg::frontend::csharp {

class LambdaBinder;
class MethodGroupBinder;

class Conversions : BindingUnit {
public:
  Conversions(const BindingUnit& unit, LambdaBinder& lambdas, MethodGroupBinder& groups)
      : BindingUnit(unit), lambdas_(lambdas), groups_(groups) {}

  bool converts(Expr* expr, const Type* type);
  bool converts(const Type* from, const Type* to) {
    return program.dotnet.converts(from, to) || converts(node(from, Pending{}), to);
  }
  Expr* convert(Expr* expr, const Type* type);
  /// Converts to `bool`, or else applies `operator true`.
  Expr* condition(Expr* expr);
  Expr* cast(Expr* expr, const Type* type);
  Expr* requireType(Expr* expr);
  /// The one type among those of `values` to which all of them convert, or null.
  const Type* commonType(const Exprs& values);
  /// Its type, or for a lambda or a method group the delegate type that `var` would get. May be null.
  const Type* naturalType(Expr* expr);

private:
  bool convertsByStandard(Expr* expr, const Type* type);
  std::optional<UserConversion> userConversion(Expr* expr, const Type* type, bool isExplicit);
  Expr* apply(const UserConversion& found, Expr* expr, const Type* type);
  [[noreturn]] void rejectConversion(const Expr* expr, const Type* type);

  LambdaBinder& lambdas_;
  MethodGroupBinder& groups_;
};

} // namespace funarg::frontend::csharp

// Binds `await` and `yield`, and checks that each stands where it may.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class Conversions;
class ExpressionBinder;
class MachineBinder;
class NameLookup;

class SuspensionBinder : BindingUnit {
public:
  SuspensionBinder(const BindingUnit& unit, CallBinder& calls, Conversions& conversions, ExpressionBinder& expressions,
                   MachineBinder& machines, NameLookup& names)
      : BindingUnit(unit), calls_(calls), conversions_(conversions), expressions_(expressions), machines_(machines),
        names_(names) {}

  Expr* bind(const ast::Await& syntax);
  Stmt* bind(const ast::Yield& syntax);
  Expr* awaiting(Expr* operand);

private:
  CallBinder& calls_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  MachineBinder& machines_;
  NameLookup& names_;
};

} // namespace funarg::frontend::csharp

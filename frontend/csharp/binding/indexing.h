// Binds `a[i]`, `a[^i]` and `a[i..j]` on arrays and on types with indexers.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class Conversions;
class ExpressionBinder;
class NameLookup;

class IndexBinder : BindingUnit {
public:
  IndexBinder(const BindingUnit& unit, CallBinder& calls, Conversions& conversions, ExpressionBinder& expressions,
              NameLookup& names)
      : BindingUnit(unit), calls_(calls), conversions_(conversions), expressions_(expressions), names_(names) {}

  Expr* bind(const ast::ElementAccess& syntax);
  Expr* elementOf(Expr* target, const std::vector<ast::Argument>& syntax);
  Expr* indexed(Expr* target, const Arguments& arguments);
  bool isCountable(const Type* type);
  Expr* lengthOf(Expr* target);
  Expr* slice(Expr* target, Expr* start, Expr* length);
  Expr* asIndex(Expr* value);

private:
  Expr* sliced(Expr* target, const ast::Range& range);
  bool hasIndexerFor(const Type* type, const Type* index);
  Expr* indexedBy(MethodGroup lookup, const Arguments& arguments);

  CallBinder& calls_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  NameLookup& names_;
};

} // namespace funarg::frontend::csharp

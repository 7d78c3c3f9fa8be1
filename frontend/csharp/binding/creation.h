// Binds `new`, `with` and initialisers.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class AssignmentBinder;
class CallBinder;
class Conversions;
class ExpressionBinder;
class IndexBinder;
class MethodGroupBinder;
class NameLookup;
class Overloads;

class CreationBinder : BindingUnit {
public:
  CreationBinder(const BindingUnit& unit, AssignmentBinder& assignments, CallBinder& calls, Conversions& conversions,
                 ExpressionBinder& expressions, IndexBinder& indexing, MethodGroupBinder& groups, NameLookup& names,
                 Overloads& overloads)
      : BindingUnit(unit), assignments_(assignments), calls_(calls), conversions_(conversions),
        expressions_(expressions), indexing_(indexing), groups_(groups), names_(names), overloads_(overloads) {}

  Expr* bind(const ast::NewObject& syntax);
  Expr* bind(const ast::NewArray& syntax);
  Expr* bind(const ast::With& syntax);
  Expr* bind(const ast::AnonymousObject& syntax);
  /// Those of `type` that can be called from here.
  MethodGroup constructorsOf(const Type* type);
  Expr* construct(const Type* type, const Arguments& arguments);
  Expr* arrayOf(const Type* element, const Exprs& values);
  /// An array or a span of `values`. With `isOnStack`, an array is one that .NET does not allocate either.
  Expr* paramsOf(const Type* type, const Exprs& values, bool isOnStack);
  /// `element` may be null, and is then inferred. Each of `lengths` must match.
  Expr* initializedArray(const ast::Initializer& syntax, const Type* element, unsigned rank, const Exprs& lengths = {});

private:
  void initialize(Expr* object, const ast::Initializer& syntax, Exprs& effects);
  void flatten(const ast::Initializer& syntax, unsigned depth, std::vector<size_t>& lengths, Exprs& values);

  AssignmentBinder& assignments_;
  CallBinder& calls_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  IndexBinder& indexing_;
  MethodGroupBinder& groups_;
  NameLookup& names_;
  Overloads& overloads_;
};

} // namespace funarg::frontend::csharp

// Binds `new`, initialisers and collection expressions.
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
  Expr* bind(const ast::Collection& syntax);
  Expr* construct(const Type* type, const Arguments& arguments);
  Expr* arrayOf(const Type* element, const Exprs& values);
  Exprs bindElements(const ast::Initializer& syntax, const Type* element);

private:
  void initialize(Expr* object, const ast::Initializer& syntax, Exprs& effects);
  const Type* collectionElement(const Type* type);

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

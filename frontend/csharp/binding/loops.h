// Binds loops. Where their variables are declared decides whether closures share them.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class AssignmentBinder;
class CallBinder;
class Conversions;
class ExpressionBinder;
class HandlerBinder;
class IndexBinder;
class LocalNames;
class NameLookup;
class StatementBinder;
class SuspensionBinder;

class LoopBinder : BindingUnit {
public:
  LoopBinder(const BindingUnit& unit, AssignmentBinder& assignments, CallBinder& calls, Conversions& conversions,
             ExpressionBinder& expressions, HandlerBinder& handlers, IndexBinder& indexing, LocalNames& locals,
             NameLookup& names, StatementBinder& statements, SuspensionBinder& suspensions)
      : BindingUnit(unit), assignments_(assignments), calls_(calls), conversions_(conversions),
        expressions_(expressions), handlers_(handlers), indexing_(indexing), locals_(locals), names_(names),
        statements_(statements), suspensions_(suspensions) {}

  Stmt* bind(const ast::While& syntax);
  Stmt* bind(const ast::For& syntax);
  Stmt* bind(const ast::Foreach& syntax);

private:
  Loop openLoop();
  Expr* enumeratorOf(Expr* collection, bool awaits);
  /// Each sets up `loop`, and gives the element of each turn.
  Expr* stepByIndex(Expr* collection, Variable* cursor, Loop& loop, Exprs& setup);
  Expr* stepByEnumerator(Variable* enumerator, Loop& loop, bool awaits);
  Expr* holdCollection(Expr* collection, Exprs& setup);
  Expr* bindVariable(const ast::Expr& syntax, Expr* element);

  AssignmentBinder& assignments_;
  CallBinder& calls_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  HandlerBinder& handlers_;
  IndexBinder& indexing_;
  LocalNames& locals_;
  NameLookup& names_;
  StatementBinder& statements_;
  SuspensionBinder& suspensions_;
};

} // namespace funarg::frontend::csharp

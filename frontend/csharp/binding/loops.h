// Binds loops. Where their variables are declared decides whether closures share them.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class AssignmentBinder;
class Conversions;
class ExpressionBinder;
class IndexBinder;
class LocalNames;
class NameLookup;
class StatementBinder;

class LoopBinder : BindingUnit {
public:
  LoopBinder(const BindingUnit& unit, AssignmentBinder& assignments, Conversions& conversions,
             ExpressionBinder& expressions, IndexBinder& indexing, LocalNames& locals, NameLookup& names,
             StatementBinder& statements)
      : BindingUnit(unit), assignments_(assignments), conversions_(conversions), expressions_(expressions),
        indexing_(indexing), locals_(locals), names_(names), statements_(statements) {}

  Stmt* bind(const ast::While& syntax);
  Stmt* bind(const ast::For& syntax);
  Stmt* bind(const ast::Foreach& syntax);

private:
  Loop openLoop();
  /// Sets up `loop` to step through `collection`, and gives the element of each turn.
  Expr* enumerate(Expr* collection, Expr* cursor, Loop& loop, Exprs& setup);

  AssignmentBinder& assignments_;
  Conversions& conversions_;
  ExpressionBinder& expressions_;
  IndexBinder& indexing_;
  LocalNames& locals_;
  NameLookup& names_;
  StatementBinder& statements_;
};

} // namespace funarg::frontend::csharp

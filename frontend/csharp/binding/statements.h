// Binds statements other than loops, giving them the scopes that the C# compiler does.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class Conversions;
class ExpressionBinder;
class FunctionBinder;
class LocalNames;
class LoopBinder;
class PatternBinder;

class StatementBinder : BindingUnit {
public:
  StatementBinder(const BindingUnit& unit, Conversions& conversions, ExpressionBinder& expressions,
                  FunctionBinder& functions, LocalNames& locals, LoopBinder& loops, PatternBinder& patterns)
      : BindingUnit(unit), conversions_(conversions), expressions_(expressions), functions_(functions), locals_(locals),
        loops_(loops), patterns_(patterns) {}

  Stmt* bindEmbedded(const ast::Stmt& syntax);
  void declareAhead(const std::vector<ast::StmtPtr>& syntax);
  void bindStatements(const std::vector<ast::StmtPtr>& syntax, std::vector<Stmt*>& statements);
  Expr* bindEffect(const ast::Expr& syntax);
  Expr* asEffect(Expr* expr, const ast::Expr& syntax);
  Stmt* returning(Expr* value);
  void convertReturn(Stmt& stmt, const Type* result);

private:
  Stmt* bindStatement(const ast::Stmt& syntax);
  Stmt* bind(const ast::Empty&);
  Stmt* bind(const ast::ExpressionStmt& syntax);
  Stmt* bind(const ast::Variables& syntax);
  Stmt* bind(const ast::Function& syntax);
  Stmt* bind(const ast::Block& syntax);
  Stmt* bind(const ast::If& syntax);
  Stmt* bind(const ast::Switch& syntax);
  Stmt* bind(const ast::Lock& syntax);
  Stmt* bind(const ast::Break&);
  Stmt* bind(const ast::Continue&);
  Stmt* bind(const ast::Return& syntax);

  Conversions& conversions_;
  ExpressionBinder& expressions_;
  FunctionBinder& functions_;
  LocalNames& locals_;
  LoopBinder& loops_;
  PatternBinder& patterns_;
};

/// Whether C# lets `syntax` stand as a statement.
bool isStatementExpression(const ast::Expr& syntax);

} // namespace funarg::frontend::csharp

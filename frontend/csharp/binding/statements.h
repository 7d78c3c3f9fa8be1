// Binds statements other than loops, `switch` and those with handlers, giving them the scopes that the C# compiler
// does.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class Conversions;
class ExpressionBinder;
class FunctionBinder;
class HandlerBinder;
class LocalNames;
class LoopBinder;
class SuspensionBinder;
class SwitchBinder;

class StatementBinder : BindingUnit {
public:
  StatementBinder(const BindingUnit& unit, Conversions& conversions, ExpressionBinder& expressions,
                  FunctionBinder& functions, HandlerBinder& handlers, LocalNames& locals, LoopBinder& loops,
                  SuspensionBinder& suspensions, SwitchBinder& switches)
      : BindingUnit(unit), conversions_(conversions), expressions_(expressions), functions_(functions),
        handlers_(handlers), locals_(locals), loops_(loops), suspensions_(suspensions), switches_(switches) {}

  Stmt* bindEmbedded(const ast::Stmt& syntax);
  Stmt* bind(const ast::Block& syntax);
  void declareAhead(llvm::ArrayRef<ast::StmtPtr> syntax);
  void bindStatements(llvm::ArrayRef<ast::StmtPtr> syntax, std::vector<Stmt*>& statements);
  /// Gives the assignment of a variable that has been declared ahead, or null if it has no value.
  Expr* bindDeclarator(const ast::Variables& syntax, const ast::Declarator& item);
  Expr* bindEffect(const ast::Expr& syntax);
  Expr* asEffect(Expr* expr, const ast::Expr& syntax);
  Stmt* returning(Expr* value);
  void convertReturn(Stmt& stmt, const Type* result);

private:
  Stmt* bindStatement(const ast::Stmt& syntax);
  Stmt* bindByKind(const ast::Stmt& syntax);
  Stmt* bind(const ast::Empty&);
  Stmt* bind(const ast::ExpressionStmt& syntax);
  Stmt* bind(const ast::Variables& syntax);
  Stmt* bind(const ast::Function& syntax);
  Stmt* bind(const ast::If& syntax);
  Stmt* bind(const ast::CheckedBlock& syntax);
  Stmt* bind(const ast::Label& syntax);
  Stmt* bind(const ast::Goto& syntax);

  Stmt* bind(const ast::Break&);
  Stmt* bind(const ast::Continue&);
  Stmt* bind(const ast::Return& syntax);

  Conversions& conversions_;
  ExpressionBinder& expressions_;
  FunctionBinder& functions_;
  HandlerBinder& handlers_;
  LocalNames& locals_;
  LoopBinder& loops_;
  SuspensionBinder& suspensions_;
  SwitchBinder& switches_;
  std::set<const Label*> passedLabels_;
};

/// Whether C# lets `syntax` stand as a statement.
bool isStatementExpression(const ast::Expr& syntax);

} // namespace funarg::frontend::csharp

// Binds the statements that an exception can run code in: `try`, `using` and `lock`.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class ExpressionBinder;
class LocalNames;
class NameLookup;
class StatementBinder;
class SuspensionBinder;

class HandlerBinder : BindingUnit {
public:
  HandlerBinder(const BindingUnit& unit, CallBinder& calls, ExpressionBinder& expressions, LocalNames& locals,
                NameLookup& names, StatementBinder& statements, SuspensionBinder& suspensions)
      : BindingUnit(unit), calls_(calls), expressions_(expressions), locals_(locals), names_(names),
        statements_(statements), suspensions_(suspensions) {}

  Stmt* bind(const ast::Try& syntax);
  Stmt* bind(const ast::UsingStmt& syntax);
  Stmt* bind(const ast::Lock& syntax);
  /// Acquires each of `items`, runs the body, and disposes of them in reverse.
  Stmt* bindResources(const ast::Variables& syntax, llvm::ArrayRef<ast::Declarator> items,
                      llvm::function_ref<Stmt*()> bindBody);
  /// `body`, and then whatever a `foreach` does to dispose of its enumerator.
  Stmt* disposingEnumerator(Variable& enumerator, Stmt* body, bool awaits);

private:
  Catch bindCatch(const ast::Catch& syntax);
  Stmt* disposing(Variable& resource, Stmt* body, bool awaits);
  /// Null if its type has no `Dispose`.
  Expr* disposalOf(Variable& resource);
  Expr* asyncDisposalOf(Variable& resource);
  bool hasEmptyDispose(const Type* type);
  FunctionUse disposeMethod();
  void noteHandler(bool isNoticedAlone);

  CallBinder& calls_;
  ExpressionBinder& expressions_;
  LocalNames& locals_;
  NameLookup& names_;
  StatementBinder& statements_;
  SuspensionBinder& suspensions_;
};

/// Whether the user declares an enumerator with a `Dispose`, which could show that an exception has left a `foreach`.
bool declaresDisposableEnumerator(Program& program);

} // namespace funarg::frontend::csharp

// Gets the binder past an error, so that it finds the other errors, and so that lambdas are understood even in code
// whose libraries are absent.
//
// What fails becomes an `Unknown` that keeps its parts, and has the unknown type. An error about something whose type
// is in doubt follows from an earlier one, and is dropped.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class ExpressionBinder;
class LambdaBinder;
class LocalNames;

class Recovery : BindingUnit {
public:
  Recovery(const BindingUnit& unit, ExpressionBinder& expressions, LambdaBinder& lambdas, LocalNames& locals)
      : BindingUnit(unit), expressions_(expressions), lambdas_(lambdas), locals_(locals) {}

  /// What `bind` gives for `syntax`, which may be null. If it fails, the parts that it has bound are not bound again.
  Expr* guard(const ast::Expr& syntax, llvm::function_ref<Expr*()> bind);
  Stmt* guard(llvm::function_ref<Stmt*()> bind);
  /// What `step` makes of `value`, or else an `Unknown` of type `wanted`, which may be null.
  Expr* attempt(Expr* value, const Type* wanted, llvm::function_ref<Expr*()> step);
  /// `value` as the operand of something unknown, which gives it no type to convert to.
  Expr* settle(Expr* value, const CompileError* cause = nullptr);
  /// Declares the variables of a pattern that has failed.
  void declareRest(const ast::Pattern& pattern);

private:
  struct Part {
    const ast::Expr* syntax;
    Expr* bound;
  };

  Expr* salvage(const ast::Expr& syntax, const CompileError& error, llvm::ArrayRef<Part> done);
  Expr* bindLeftOver(const ast::Expr& syntax);
  Expr* settleGroup(const MethodGroup& group, bool isCalled);
  void reportUnlessFollowing(const CompileError& error, llvm::ArrayRef<Part> parts);
  bool mayBeDeclaredElsewhere();

  ExpressionBinder& expressions_;
  LambdaBinder& lambdas_;
  LocalNames& locals_;
  std::vector<Part> parts_; ///< Of all that is being bound, outermost first.
};

} // namespace funarg::frontend::csharp

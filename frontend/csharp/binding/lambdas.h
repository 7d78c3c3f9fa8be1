// Binds lambdas and anonymous methods, and converts them to delegate types.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class Conversions;
class FunctionBinder;
class StatementBinder;

class LambdaBinder : BindingUnit {
public:
  LambdaBinder(const BindingUnit& unit, Conversions& conversions, FunctionBinder& functions,
               StatementBinder& statements)
      : BindingUnit(unit), conversions_(conversions), functions_(functions), statements_(statements) {}

  Expr* bind(const ast::Lambda& syntax);
  std::optional<CompileError> checkParameters(const UnboundLambda& lambda, const Type* type);
  /// `result` is an address for a function that returns by reference.
  const Type* delegateTypeFor(const std::vector<Parameter>& parameters, const Type* result);
  /// Makes a function's typing also reach `object` and `Delegate`, through its natural type.
  Expr* pendingFunction(TargetTyping typing);
  const Type* inferredResult(UnboundLambda& lambda, const std::vector<Parameter>& parameters, Mismatch& mismatch);

private:
  LambdaBody& bodyFor(UnboundLambda& lambda, const std::vector<Parameter>& parameters);
  bool lambdaConverts(UnboundLambda& lambda, const Type* type);
  Expr* convertLambda(UnboundLambda& lambda, const Type* type);

  Conversions& conversions_;
  FunctionBinder& functions_;
  StatementBinder& statements_;
  std::map<const ast::Lambda*, size_t> typingsOf_;
  size_t mostTypings_ = 0;
  std::map<std::pair<Types, std::string>, const Type*> synthesizedDelegates_;
};

} // namespace funarg::frontend::csharp

// Binds lambdas and anonymous methods, and converts them to delegate types.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class Conversions;
class FunctionBinder;
class MachineBinder;
class StatementBinder;

class LambdaBinder : BindingUnit {
public:
  LambdaBinder(const BindingUnit& unit, Conversions& conversions, FunctionBinder& functions, MachineBinder& machines,
               StatementBinder& statements)
      : BindingUnit(unit), conversions_(conversions), functions_(functions), machines_(machines),
        statements_(statements) {}

  Expr* bind(const ast::Lambda& syntax);
  std::optional<CompileError> checkParameters(const UnboundLambda& lambda, const Type* type);
  /// `result` is an address for a function that returns by reference.
  const Type* delegateTypeFor(const std::vector<Parameter>& parameters, const Type* result);
  /// Makes a function's typing also reach `object` and `Delegate`, through its natural type.
  Expr* pendingFunction(TargetTyping typing);
  /// Void if the lambda gives nothing, and null if it cannot be told. An async lambda gives the kind of task that
  /// `wanted` is, if it is one.
  const Type* inferredResult(UnboundLambda& lambda, const std::vector<Parameter>& parameters, Mismatch& mismatch,
                             const Type* wanted = nullptr);

  /// The lambda where no delegate type is known for it. `cause` is why, and `target` what it is converted to, if known.
  Expr* settle(UnboundLambda& lambda, const CompileError* cause, const Type* target = nullptr);

private:
  /// Makes `body` the one that counts, and has it give `result` by returning `returned`.
  void adopt(const UnboundLambda& lambda, LambdaBody& body, const Type* result, const Type* returned);
  LambdaBody& bodyFor(UnboundLambda& lambda, const std::vector<Parameter>& parameters);
  const Type* typeOfReturns(const UnboundLambda& lambda, const LambdaBody& body);
  bool lambdaConverts(UnboundLambda& lambda, const Type* type);
  Expr* convertLambda(UnboundLambda& lambda, const Type* type);

  Conversions& conversions_;
  FunctionBinder& functions_;
  MachineBinder& machines_;
  StatementBinder& statements_;
  std::map<const ast::Lambda*, size_t> typingsOf_;
  size_t mostTypings_ = 0;
  std::map<std::pair<Types, std::string>, const Type*> synthesizedDelegates_;
};

} // namespace funarg::frontend::csharp

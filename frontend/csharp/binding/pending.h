// Expressions that have no type until they are converted to one: lambdas, method groups, `null` and the like.
#pragma once

#include "frontend/csharp/binding/context.h"
#include "frontend/csharp/error.h"

#include <functional>

namespace funarg::frontend::csharp {

struct MethodGroup {
  ast::Name name;
  std::vector<FunctionUse> methods; ///< With no type arguments yet.
  const Type* owner = nullptr;      ///< The type that they were looked up in.
  Types typeArguments;
  Expr* receiver = nullptr; ///< If one is written.
  bool mayUseThis = false;
  bool constructs = false; ///< Whether it stands for `new`.
  bool isOfBase = false;

  /// See `Call::resolvedIn`.
  const Type* resolvedIn() const { return isOfBase || (!receiver && owner && owner->parameter) ? owner : nullptr; }
};

inline std::vector<FunctionUse> usesOf(const std::vector<Function*>& functions, const Type* owner = nullptr) {
  std::vector<FunctionUse> uses;
  uses.reserve(functions.size());
  for (Function* function : functions) uses.push_back({function, owner ? owner : function->owner->self});
  return uses;
}

/// A lambda's body, bound for one list of parameter types. Its returned values are not yet converted, so that one
/// binding serves inference, overload resolution and the final conversion, and nested lambdas take linear time.
struct LambdaBody {
  Function* function = nullptr;
  std::vector<Stmt*> returns;
  std::vector<CompileError> errors;
  Machine* machine = nullptr; ///< If it is async.
};

struct UnboundLambda {
  const ast::Lambda* syntax;
  SourceLoc where;
  Context context;
  std::vector<Parameter> parameters;
  const Type* result = nullptr; ///< If it is written.
  std::map<Types, LambdaBody> bodies;

  bool isExplicitlyTyped() const { return syntax->hasParameterList && (parameters.empty() || parameters[0].type); }
};

struct TargetTyping {
  std::string description;
  std::function<bool(const Type*)> accepts;
  std::function<Expr*(const Type*)> convert; ///< Refuses what `accepts` does not accept.
  Context context;
  UnboundLambda* lambda = nullptr;
  MethodGroup* group = nullptr;
  std::optional<Exprs> elements; ///< Of a collection expression, but for spreads.
  bool isNull = false;
};

inline UnboundLambda* lambdaOf(const Expr* expr) { return expr->targetTyping ? expr->targetTyping->lambda : nullptr; }
inline MethodGroup* groupOf(const Expr* expr) { return expr->targetTyping ? expr->targetTyping->group : nullptr; }
inline bool isNullLiteral(const Expr* expr) { return expr->targetTyping && expr->targetTyping->isNull; }

} // namespace funarg::frontend::csharp

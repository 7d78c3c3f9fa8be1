#include "frontend/csharp/binding/lambdas.h"

#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/binding/functions.h"
#include "frontend/csharp/binding/statements.h"

#include "frontend/csharp/binding/machines.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/tasks.h"
#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

Expr* valueReturnedBy(const Stmt* stmt) { return stmt->as<Return>() ? stmt->as<Return>()->value : nullptr; }

/// What the lambda's `return` takes if it is to give `result`. Null if it cannot.
const Type* returnedFor(const UnboundLambda& lambda, const Type* result) {
  return lambda.syntax->isAsync ? awaitedResultOf(result) : result;
}

std::string kindOf(const ast::Lambda& syntax) { return syntax.isAnonymousMethod ? "an anonymous method" : "a lambda"; }

} // namespace

Expr* LambdaBinder::bind(const ast::Lambda& syntax) {
  UnboundLambda* lambda =
      program.make(UnboundLambda{&syntax, here, context_, program.declareParameters(syntax.parameters, site())});
  if (syntax.result) lambda->result = passedAs(resolve(*syntax.result), syntax.resultRefKind);
  return pendingFunction({.description = kindOf(syntax),
                          .accepts = [this, lambda](const Type* type) { return lambdaConverts(*lambda, type); },
                          .convert = [this, lambda](const Type* type) { return convertLambda(*lambda, type); },
                          .lambda = lambda});
}

Expr* LambdaBinder::pendingFunction(TargetTyping typing) {
  Expr* exact = pending(typing);
  const auto holdsAnyDelegate = [this](const Type* type) { return isSubtype(program.types.anyDelegate, type); };
  typing.accepts = [this, exact, holdsAnyDelegate](const Type* type) {
    return holdsAnyDelegate(type) ? conversions_.naturalType(exact) != nullptr
                                  : type->is(TypeKind::Delegate) && conversions_.converts(exact, type);
  };
  typing.convert = [this, exact, holdsAnyDelegate](const Type* type) {
    if (holdsAnyDelegate(type)) return conversion(conversions_.requireType(exact), type);
    if (type->is(TypeKind::Delegate)) return conversions_.convert(exact, type);
    reject(here, lambdaOf(exact) ? "CS1660" : "CS0428",
           describe(exact) + " cannot be converted to " + quote(type) + ", which is not a delegate type");
  };
  return pending(std::move(typing));
}

LambdaBody& LambdaBinder::bodyFor(UnboundLambda& lambda, const std::vector<Parameter>& parameters) {
  Types types;
  for (const Parameter& parameter : lambda.isExplicitlyTyped() ? lambda.parameters : parameters)
    types.push_back(parameter.type);
  LambdaBody& body = lambda.bodies[types];
  if (body.function) return body;

  const ast::Lambda& syntax = *lambda.syntax;
  const Scoped scoped(context_, lambda.context);
  const At at(here, lambda.where);
  Function& function =
      *program.make(Function{{"", here, context_.function->owner, Access::Private, syntax.isStatic},
                             syntax.isAnonymousMethod ? FunctionKind::AnonymousMethod : FunctionKind::Lambda});
  body.function = &function;
  function.syntax = &syntax.body;
  function.isAsync = syntax.isAsync;
  function.attributes.isNeverInlined = syntax.isNeverInlined;
  function.parent = context_.function;
  function.outerNames = context_.names;
  function.parameters = lambda.parameters;
  if (!syntax.hasParameterList)
    for (const Parameter& unnamed : parameters) function.parameters.push_back({"", nullptr, here, unnamed.refKind});
  for (auto&& [parameter, type] : llvm::zip(function.parameters, types)) parameter.type = type;
  // Overloads make nested lambdas exponential, as they do in the C# compiler.
  mostTypings_ = std::max(mostTypings_, ++typingsOf_[&syntax]);
  context_.errors = &body.errors;
  recovery_.guard([&]() -> Stmt* {
    functions_.enterFunction(function);
    context_.returns = &body.returns;
    body.machine = context_.machine;
    if (program.attempt([&] { lambdaTypingLimit.check(mostTypings_, here); })) functions_.bindFunctionBody(function);
    return nullptr;
  });
  return body;
}

const Type* LambdaBinder::inferredResult(UnboundLambda& lambda, const std::vector<Parameter>& parameters,
                                         Mismatch& mismatch, const Type* wanted) {
  if (lambda.result) return lambda.result;
  const LambdaBody& body = bodyFor(lambda, parameters);
  if (!body.errors.empty()) {
    mismatch.note(Mismatch::Body, [&body] { throw body.errors.front(); });
    return nullptr;
  }
  const Type* returned = typeOfReturns(lambda, body);
  if (!returned || !lambda.syntax->isAsync) return returned;
  return program.libraryType(wanted && isTaskLike(wanted) ? wanted->symbol->name : "Task",
                             returned == program.voidType ? Types{} : Types{returned});
}

const Type* LambdaBinder::typeOfReturns(const UnboundLambda& lambda, const LambdaBody& body) {
  Exprs values;
  for (const Stmt* stmt : body.returns)
    if (Expr* value = valueReturnedBy(stmt)) values.push_back(value);
  const ast::Expr* expression = lambda.syntax->body.expression.get();
  if (values.empty() || (expression && expression->as<ast::Throw>())) return program.voidType;
  const Type* common = conversions_.commonType(values);
  return common ? common : conversions_.naturalType(values.front());
}

std::optional<CompileError> LambdaBinder::checkParameters(const UnboundLambda& lambda, const Type* type) {
  const std::vector<Parameter>& wanted = program.signatureOf(type).parameters;
  if (!lambda.syntax->hasParameterList) {
    if (llvm::none_of(wanted, [](const Parameter& parameter) { return parameter.refKind == RefKind::Out; }))
      return std::nullopt;
    return makeError(lambda.where, "CS1688", quote(type) + " has an `out` parameter, so this needs a parameter list");
  }
  if (wanted.size() != lambda.parameters.size())
    return makeError(lambda.where, "CS1593",
                     quote(type) + " takes " + std::to_string(wanted.size()) + " argument" +
                         (wanted.size() == 1 ? "" : "s") + ", not " + std::to_string(lambda.parameters.size()));
  for (const auto& [written, declared] : llvm::zip(lambda.parameters, wanted)) {
    if (written.refKind != declared.refKind)
      return makeError(written.where, "CS1676",
                       quote(written.name) + " differs from the parameter of " + quote(type) + " in `ref` or `out`");
    if (written.type && !identical(written.type, declared.type))
      return makeError(written.where, "CS1678",
                       quote(written.name) + " must be " + quote(declared.type) + " to suit " + quote(type));
  }
  return std::nullopt;
}

bool LambdaBinder::lambdaConverts(UnboundLambda& lambda, const Type* type) {
  if (checkParameters(lambda, type)) return false;
  const Signature& signature = program.signatureOf(type);
  const Type* result = passedAs(signature.result, signature.resultRefKind);
  if (lambda.result && !identical(lambda.result, result)) return false;
  const LambdaBody& body = bodyFor(lambda, signature.parameters);
  result = returnedFor(lambda, result);
  if (!body.errors.empty() || !result) return false;
  if (result->is(TypeKind::Unknown)) return true;
  const ast::Expr* expression = lambda.syntax->body.expression.get();
  if (result == program.voidType)
    return expression ? isStatementExpression(*expression) : llvm::none_of(body.returns, valueReturnedBy);
  const auto fits = [&](const Stmt* stmt) {
    return valueReturnedBy(stmt) && conversions_.converts(valueReturnedBy(stmt), result);
  };
  return body.returns.empty() ? !reachesEnd(*body.function) : llvm::all_of(body.returns, fits);
}

Expr* LambdaBinder::convertLambda(UnboundLambda& lambda, const Type* type) {
  if (const auto error = checkParameters(lambda, type)) throw *error;
  const Signature& signature = program.signatureOf(type);
  const Type* result = passedAs(signature.result, signature.resultRefKind);
  if (lambda.result && !identical(lambda.result, result))
    reject(here, "CS8934", "the lambda gives " + quote(lambda.result) + ", which does not suit " + quote(type));
  LambdaBody& body = bodyFor(lambda, signature.parameters);

  Function& function = *body.function;
  result = returnedFor(lambda, result);
  if (!result) reject(here, "CS4010", "an async lambda cannot give " + quote(signature.result));
  if (function.result && !identical(function.result, signature.result))
    unsupported(here, "a lambda that is converted to two delegate types is");
  function.resultRefKind = signature.resultRefKind;
  adopt(lambda, body, signature.result, result);
  return node(type, Closure{&function});
}

void LambdaBinder::adopt(const UnboundLambda& lambda, LambdaBody& body, const Type* result, const Type* returned) {
  if (body.function->result) return;
  body.function->result = result;
  for (const CompileError& error : body.errors) report(error);
  const llvm::SaveAndRestore inside(context_.function, body.function);
  const ast::Expr* expression = lambda.syntax->body.expression.get();
  for (Stmt* stmt : body.returns) {
    if (expression && returned == program.voidType)
      stmt->node = Evaluate{statements_.asEffect(valueReturnedBy(stmt), *expression)};
    else
      statements_.convertReturn(*stmt, returned);
  }
  if (body.machine) machines_.finish(*body.machine, body.returns);
}

Expr* LambdaBinder::settle(UnboundLambda& lambda, const CompileError* cause, const Type* target) {
  const auto counts = [&](const LambdaBody& body) {
    return body.function->result || (cause && !body.errors.empty() && body.errors.front().where == cause->where);
  };
  const auto bodies = llvm::make_second_range(lambda.bodies);
  const auto found = llvm::find_if(bodies, counts);
  const Type* type = program.unknownType();
  LambdaBody& body =
      found != bodies.end() ? *found : bodyFor(lambda, std::vector(lambda.parameters.size(), Parameter{"", type}));
  const ast::Lambda& syntax = *lambda.syntax;
  // A lambda that has been tried as a delegate, or that has statements, is no expression tree.
  if (target && target->symbol->name == "Expression<>")
    body.function->tree = Function::Tree::Yes;
  else if (!body.function->result && lambda.bodies.size() == 1 && syntax.body.expression && !syntax.isAsync)
    body.function->tree = Function::Tree::Perhaps;
  adopt(lambda, body, type, type);
  return node(target ? target : type, Closure{body.function});
}

/// `Func` or `Action` if one fits, and otherwise a delegate type made for the purpose.
const Type* LambdaBinder::delegateTypeFor(const std::vector<Parameter>& parameters, const Type* result) {
  Types types;
  std::string modifiers;
  const RefKind resultRefKind = result->is(TypeKind::Address) ? RefKind::Ref : RefKind::None;
  bool isPlain = resultRefKind == RefKind::None;
  for (const Parameter& parameter : parameters) {
    types.push_back(parameter.type);
    modifiers += std::to_string(static_cast<int>(parameter.refKind)) + (parameter.isParams ? "p" : "") +
                 (parameter.defaultValue ? "@" + std::to_string(parameter.where.line) : "") + ",";
    isPlain &= parameter.refKind == RefKind::None && !parameter.isParams && !parameter.defaultValue;
  }
  if (result != program.voidType) types.push_back(result);
  TypeSymbol* standard = program.findLibraryType(result == program.voidType ? "Action" : "Func", types.size());
  if (standard && isPlain) return program.types.named(standard, types);

  if (llvm::any_of(types, [](const Type* type) { return type->isOpen; }))
    unsupported(here, "inferring a generic delegate type with `ref`, `params` or optional parameters is");
  const Type*& made = synthesizedDelegates_[{types, modifiers}];
  if (made) return made;
  TypeSymbol* symbol = program.make(TypeSymbol{TypeKind::Delegate, "AnonymousDelegate", {}, here});
  Function* invoke = program.make(Function{{"Invoke", here, symbol},
                                           FunctionKind::Method,
                                           {},
                                           parameters,
                                           resultRefKind == RefKind::None ? result : result->element(),
                                           resultRefKind});
  symbol->members.emplace().byName["Invoke"].methods.push_back(invoke);
  return made = symbol->self = program.types.named(symbol);
}

} // namespace funarg::frontend::csharp

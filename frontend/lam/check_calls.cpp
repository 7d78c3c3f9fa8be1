// Checks what makes functions and what calls them.
#include "frontend/lam/checker.h"
#include "frontend/scanner.h"

namespace funarg::frontend::lam {
namespace {

void requireArgumentCount(const std::string& callee, size_t wanted, size_t given, SourceLoc where) {
  if (wanted != given) fail(where, callee + " takes " + counted(wanted, "argument") + ", not " + std::to_string(given));
}

std::string describeCallee(const Expr& callee) {
  if (const auto* name = callee.as<Name>()) return quoted(name->text);
  if (const auto* member = callee.as<Member>()) return quoted(member->name.text);
  return "this function";
}

} // namespace

void BodyChecker::checkCode(Lambda& code, Type* signature) {
  const Scope scope(*this);
  const size_t firstNew = declared_.size();
  frame_.result = signature->result();
  for (size_t index = 0; index < code.params.size(); ++index)
    checkOnlyPattern(code.params[index].pattern, signature->parts[index], firstNew);
  check(*code.body, frame_.result);
}

void BodyChecker::visit(Expr& expr, Lambda& lambda) {
  Type* signature = declarations_.signatureOf(lambda, typeParameters_, expr.where);
  conclude(expr, signature);
  openLambdas_.push_back(lambdaCount_++);
  Frame outer = std::exchange(frame_, {.staticDepth = lambda.isStatic ? openLambdas_.size() : frame_.staticDepth});
  checkCode(lambda, signature);
  openLambdas_.pop_back();
  frame_ = std::move(outer);
}

void BodyChecker::visit(Expr& expr, Call& call) {
  Expr& callee = *call.callee;
  if (auto* name = callee.as<Name>()) {
    callee.type = resolveName(*name, callee.where);
    if (const auto* constructor = callee.names<Constructor>()) return checkConstruction(expr, *constructor, call.args);
    if (const auto* builtin = callee.names<Builtin>()) return checkBuiltinCall(expr, *name, *builtin, call.args);
  }
  // A marked name is a function value that is made and then called.
  if (!callee.type || callee.marks) infer(callee);
  runsCode_ |= openLambdas_.empty();

  if (resolve(callee.type)->is(Shape::Variable))
    types_.unify(types_.function(types_.variables(call.args.size()), types_.variable(), expr.where), callee.type,
                 callee.where);
  Type* function = resolve(callee.type);
  if (!function->is(Shape::Function))
    fail(expr.where, "only a function can be called, and this is " + describe(function));
  requireArgumentCount(describeCallee(callee), function->params().size(), call.args.size(), expr.where);
  checkArguments(expr, call.args, function->params(), function->result());
}

void BodyChecker::checkArguments(Expr& expr, llvm::ArrayRef<Expr*> args, llvm::ArrayRef<Type*> params, Type* result) {
  // An expected type with parts may tell a lambda among the arguments what its parameters are. Any other is of no
  // help to them, and a mismatch with it reads better once they have filled in the result.
  if (!resolve(expr.type)->parts.empty()) conclude(expr, result);
  for (size_t index = 0; index < args.size(); ++index) check(*args[index], params[index]);
  conclude(expr, result);
}

void BodyChecker::checkConstruction(Expr& expr, const Constructor& constructor, llvm::ArrayRef<Expr*> args) {
  requireArgumentCount(quoted(constructor.name.text), constructor.fields.size(), args.size(), expr.where);
  Type* made = declarations_.instantiate(*constructor.owner, expr.where);
  std::vector<Type*> fields;
  for (const Field& field : constructor.fields) fields.push_back(declarations_.typeOf(field, made, expr.where));
  checkArguments(expr, args, fields, made);
}

void BodyChecker::checkBuiltinCall(Expr& expr, const Name& name, const Builtin& builtin, llvm::ArrayRef<Expr*> args) {
  using Operand = Builtin::Operand;
  if (!builtin.isVariadic()) requireArgumentCount(quoted(builtin.name), builtin.params.size(), args.size(), expr.where);
  if (name.typeArgument.has_value() != (builtin.result == Operand::Given))
    fail(expr.where,
         quoted(name.text) + (name.typeArgument ? " takes no type" : " needs its result's type, between `<` and `>`"));
  Type* any = types_.variable();
  const auto typeOf = [&](Operand operand) {
    if (operand == Operand::Given) return declarations_.meaningOf(name.typeArgument, typeParameters_);
    if (operand == Operand::ArrayOfAny) return types_.make(Shape::Array, {any}, expr.where);
    return operand == Operand::Any ? any : types_.primitive(static_cast<Shape>(operand));
  };
  Type* result = typeOf(builtin.result);
  if (!resolve(expr.type)->parts.empty()) conclude(expr, result);
  for (size_t index = 0; index < args.size(); ++index) {
    Expr& arg = *args[index];
    const Operand param = builtin.params[builtin.isVariadic() ? 0 : index];
    if (param < Operand::Sequence)
      check(arg, typeOf(param));
    else if (param == Operand::Sequence)
      elementOf(arg);
    else
      require(infer(arg), shapesOf(param, program_.isLowered), builtin.name, arg.where);
  }
  conclude(expr, result);
}

Type* BodyChecker::checkCodeName(Code& code) {
  const Declarations::Value* value = declarations_.findValue(code.name.text);
  FunctionDecl* const* function = std::get_if<FunctionDecl*>(value);
  if (!function || (*function)->code.params.empty())
    fail(code.name.where, quoted(code.name.text) + " is not a top-level function with a parameter");
  return program_.use(**function, code.use, code.name.where);
}

Type* BodyChecker::withoutFirstParameter(Type* function, SourceLoc where) {
  return types_.function(function->params().drop_front(), function->result(), where);
}

void BodyChecker::visit(Expr& expr, Binding& binding) {
  Type* function = checkCodeName(binding.code);
  check(*binding.first, function->parts.front());
  conclude(expr, withoutFirstParameter(function, expr.where));
}

} // namespace funarg::frontend::lam

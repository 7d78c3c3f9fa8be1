#include "frontend/csharp/binding/recovery.h"

#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/variables.h"
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/syntax/operands.h"
#include "ir/visit.h"

namespace funarg::frontend::csharp {
namespace {

bool hasDoubt(const Expr* expr) {
  if (expr->type) return expr->as<Unknown>() || isInDoubt(expr->type);
  if (const auto* tuple = expr->as<NewTuple>()) return llvm::any_of(tuple->elements, hasDoubt);
  if (const UnboundLambda* lambda = lambdaOf(expr))
    return llvm::any_of(lambda->parameters, [](const Parameter& each) { return each.type && isInDoubt(each.type); });
  const MethodGroup* group = groupOf(expr);
  const auto takesDoubtful = [](const FunctionUse& use) {
    return llvm::any_of(use.function->parameters, [](const Parameter& each) { return isInDoubt(each.type); });
  };
  return group && ((group->owner && isInDoubt(group->owner)) || llvm::any_of(group->typeArguments, isInDoubt) ||
                   llvm::any_of(group->methods, takesDoubtful));
}

} // namespace

Expr* Recovery::guard(const ast::Expr& syntax, llvm::function_ref<Expr*()> bind) {
  const size_t mark = parts_.size();
  Expr* bound = nullptr;
  try {
    bound = bind();
  } catch (const CompileError& error) {
    bound = salvage(syntax, error, std::vector(parts_.begin() + mark, parts_.end()));
  }
  parts_.resize(mark);
  if (bound) parts_.push_back({&syntax, bound});
  return bound;
}

Stmt* Recovery::guard(llvm::function_ref<Stmt*()> bind) {
  const size_t mark = parts_.size();
  Stmt* bound = nullptr;
  try {
    bound = bind();
  } catch (const CompileError& error) {
    const std::vector done(parts_.begin() + mark, parts_.end());
    reportUnlessFollowing(error, done);
    Exprs parts;
    for (const Part& part : done) parts.push_back(settle(part.bound, &error));
    bound = statement(Evaluate{unknown(std::move(parts))});
  }
  parts_.resize(mark);
  return bound;
}

Expr* Recovery::attempt(Expr* value, const Type* wanted, llvm::function_ref<Expr*()> step) {
  try {
    return step();
  } catch (const CompileError& error) {
    if (!wanted || !isInDoubt(wanted)) reportUnlessFollowing(error, Part{nullptr, value});
    return unknown({settle(value, &error)}, wanted);
  }
}

void Recovery::reportUnlessFollowing(const CompileError& error, llvm::ArrayRef<Part> parts) {
  if (context_.function->owner->isLibrary || llvm::none_of(parts, [](Part part) { return hasDoubt(part.bound); }))
    report(error);
}

/// In a class that has more to it than these files show, in statements that were cut out of a method, or after one
/// that could not be parsed.
bool Recovery::mayBeDeclaredElsewhere() {
  const auto mayDeclareIt = [&](SourceLoc skipped) { return enclosingMember().where < skipped && skipped < here; };
  if (&enclosingMember() == program.topLevel || llvm::any_of(program.user.skipped, mayDeclareIt)) return true;
  const TypeSymbol& owner = *context_.function->owner;
  return hasThis() && (isInDoubt(owner.self) || (owner.parts.size() == 1 && owner.parts.front()->modifiers.isPartial));
}

Expr* Recovery::salvage(const ast::Expr& syntax, const CompileError& error, llvm::ArrayRef<Part> done) {
  const At at(here, syntax.where);
  const auto* name = syntax.as<ast::Identifier>();
  if (!name || !error.isMissing || !isInDoubt(context_.function->owner->self)) reportUnlessFollowing(error, done);
  const llvm::SaveAndRestore receiver(context_.conditionalReceiver, unknown({}));
  const ast::Expr* callee = syntax.as<ast::Invocation>() ? syntax.as<ast::Invocation>()->callee.get() : nullptr;
  Exprs parts;
  for (const auto& [written, bound] : done)
    parts.push_back(written == callee && groupOf(bound) ? settleGroup(*groupOf(bound), /*isCalled=*/true)
                                                        : settle(bound, &error));
  std::set<const ast::Expr*> seen;
  for (const Part& part : done) seen.insert(part.syntax);
  ast::forEachOperand(syntax, [&](const ast::Expr& operand) {
    if (!seen.contains(&operand)) parts.push_back(bindLeftOver(operand));
  });
  if (const auto* test = syntax.as<ast::Is>()) declareRest(*test->pattern);
  const auto* made = syntax.as<ast::NewObject>();
  const auto* cast = syntax.as<ast::Cast>();
  Expr* result = unknown(std::move(parts), made && made->type ? resolve(*made->type)
                                           : cast             ? resolve(*cast->type)
                                                              : nullptr);
  if (name && error.isMissing && mayBeDeclaredElsewhere()) result->as<Unknown>()->undeclared = name->name;
  return result;
}

Expr* Recovery::bindLeftOver(const ast::Expr& syntax) {
  const auto* declaration = syntax.as<ast::Declaration>();
  if (!declaration) return settle(expressions_.bindTarget(syntax));
  if (context_.names->entries.contains(declaration->name.text)) return unknown({});
  return locals_.declareDesignated(declaration->name,
                                   isVar(*declaration->type) ? program.unknownType() : resolve(*declaration->type));
}

Expr* Recovery::settle(Expr* value, const CompileError* cause) {
  if (value->type) return value;
  const At at(here, value->where);
  if (UnboundLambda* lambda = lambdaOf(value)) return lambdas_.settle(*lambda, cause);
  if (const MethodGroup* group = groupOf(value)) return settleGroup(*group, /*isCalled=*/false);
  if (const auto* tuple = value->as<NewTuple>()) {
    Exprs elements;
    for (Expr* element : tuple->elements) elements.push_back(settle(element));
    return unknown(std::move(elements));
  }
  try {
    const Scoped scoped(context_, value->targetTyping->context);
    return value->targetTyping->convert(program.unknownType());
  } catch (const CompileError&) {
    return unknown({});
  }
}

/// The overloads of a name nearly always agree on whether they need `this`, which is all that matters here.
Expr* Recovery::settleGroup(const MethodGroup& group, bool isCalled) {
  Expr* receiver = group.receiver;
  if (group.methods.empty()) return unknown(receiver ? Exprs{receiver} : Exprs{});
  const FunctionUse& first = group.methods.front();
  const auto needsThis = [](const FunctionUse& use) { return !use.function->isStatic && !use.function->parent; };
  if (!receiver && group.mayUseThis && llvm::all_of(group.methods, needsThis))
    receiver = attempt(unknown({}), nullptr, [&] { return locals_.useThis(""); });
  const Type* type = program.unknownType();
  return unknown({isCalled ? node(type, Call{first, receiver}) : node(type, MethodValue{first, receiver})});
}

void Recovery::declareRest(const ast::Pattern& pattern) {
  ast::forEachDesignation(pattern, [&](const ast::Name& name) {
    if (!context_.names->entries.contains(name.text)) locals_.declareDesignated(name, program.unknownType());
  });
}

} // namespace funarg::frontend::csharp

#include "frontend/csharp/binding/method_groups.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/overloads.h"
#include "frontend/csharp/model/convertible.h"

#include "frontend/csharp/model/overriding.h"
#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

bool takesAllItsArguments(const Candidate& candidate) { return !candidate.isExpanded && !candidate.usesDefaults; }

} // namespace

Expr* MethodGroupBinder::pendingGroup(MethodGroup found) {
  MethodGroup* group = program.make(std::move(found));
  return lambdas_.pendingFunction({.description = "the method group " + quote(group->name.text),
                                   .accepts =
                                       [this, group](const Type* type) {
                                         Mismatch ignored;
                                         return pickForDelegate(*group, type, ignored).has_value();
                                       },
                                   .convert = [this, group](const Type* type) { return convertGroup(*group, type); },
                                   .group = group});
}

/// The arguments that a delegate with these parameters would pass.
Arguments MethodGroupBinder::placeholders(const std::vector<Parameter>& parameters) {
  Arguments arguments;
  for (const Parameter& parameter : parameters)
    arguments.push_back({node(parameter.type, Pending{}), parameter.refKind});
  return arguments;
}

const Type* MethodGroupBinder::resultOfGroup(const MethodGroup& group, const std::vector<Parameter>& parameters) {
  Mismatch ignored;
  const auto chosen = overloads_.pickOverload(group, placeholders(parameters), ignored, takesAllItsArguments);
  return chosen ? program.types.substitute(chosen->use.function->result, chosen->use.substitution()) : nullptr;
}

/// Unlike a call, a delegate passes its arguments and its result on as they are, so only references may vary.
std::optional<Candidate> MethodGroupBinder::pickForDelegate(const MethodGroup& group, const Type* type,
                                                            Mismatch& mismatch) {
  const Signature& signature = program.signatureOf(type);
  const auto suits = [&](const Candidate& candidate) {
    if (!takesAllItsArguments(candidate)) return false;
    for (const auto& [given, taken] :
         llvm::zip(llvm::reverse(signature.parameters), llvm::reverse(candidate.use.function->parameters)))
      if (given.isByReference() != taken.isByReference()) return false;
    for (const auto& [parameter, target] :
         llvm::zip(llvm::reverse(signature.parameters), llvm::reverse(candidate.targets)))
      if (!isReferenceConvertible(parameter.type, target)) return false;
    if (candidate.use.function->owner->isAbsent) return true; // Only the parameters of these are on record.
    const Type* result = program.types.substitute(candidate.use.function->result, candidate.use.substitution());
    const bool isByReference = candidate.use.function->resultRefKind != RefKind::None;
    if (isByReference == (signature.resultRefKind != RefKind::None) && isReferenceConvertible(result, signature.result))
      return true;
    mismatch.note(Mismatch::ResultType, [name = group.name, result, type] {
      reject(name.where, "CS0407",
             quote(name.text) + " returns " + quote(result) + ", which does not suit " + quote(type));
    });
    return false;
  };
  return overloads_.pickOverload(group, placeholders(signature.parameters), mismatch, suits);
}

Expr* MethodGroupBinder::convertGroup(const MethodGroup& group, const Type* type) {
  Mismatch mismatch;
  const std::optional<Candidate> chosen = pickForDelegate(group, type, mismatch);
  if (!chosen) {
    if (mismatch.stage == Mismatch::ResultType || mismatch.stage == Mismatch::Inference) mismatch.report();
    if (group.receiver && (!group.owner->symbol || group.owner->symbol->isLibrary))
      refuseKnownMember(group.name.text, group.name.where);
    reject(here, "CS0123", "no overload of " + quote(group.name.text) + " has the parameters of " + quote(type));
  }
  if (!chosen->takesReceiver)
    return node(type, MethodValue{chosen->use, calls_.receiverFor(group, *chosen->use.function), group.resolvedIn()});
  if (chosen->targets.front()->isValue() && !chosen->use.function->owner->isLibrary)
    reject(here, "CS1113", "an extension method on a value type cannot become a delegate");
  return node(type, MethodValue{chosen->use, conversions_.convert(group.receiver, chosen->targets.front())});
}

/// A group has a type of its own if it holds just one method.
const Type* MethodGroupBinder::typeOfGroup(const MethodGroup& group) {
  const bool isExtension = group.methods.empty();
  std::vector<FunctionUse> methods =
      isExtension ? usesOf(program.extensionMethods(group.name.text, false)) : group.methods;
  llvm::erase_if(methods, [&](const FunctionUse& use) {
    const Function& method = *use.function;
    const bool isOutOfReach = method.kind == FunctionKind::Method && !isExtension && !group.mayUseThis &&
                              method.isStatic == (group.receiver != nullptr);
    return isOutOfReach || method.typeParameters.size() != group.typeArguments.size();
  });
  const auto isLikeFirst = [&](const FunctionUse& use) { return haveSameParameters(use, methods.front()); };
  if (methods.empty() || !llvm::all_of(methods, isLikeFirst)) return nullptr;
  Function* method = methods.front().function;
  const Substitution substitution = FunctionUse{method, methods.front().owner, group.typeArguments}.substitution();
  std::vector<Parameter> parameters(method->parameters.begin() + isExtension, method->parameters.end());
  for (Parameter& parameter : parameters) parameter.type = program.types.substitute(parameter.type, substitution);
  return lambdas_.delegateTypeFor(
      parameters, passedAs(program.types.substitute(method->result, substitution), method->resultRefKind));
}

Expr* MethodGroupBinder::newDelegate(const Type* type, const Arguments& arguments) {
  Expr* source = arguments.size() == 1 ? arguments.front().value : nullptr;
  if (source && source->type && source->type->is(TypeKind::Delegate))
    source = names_.instanceMember(source, {"Invoke", here});
  if (!source || !(lambdaOf(source) || groupOf(source)))
    reject(here, "CS0149", "a delegate is made from one method, lambda or other delegate");
  Expr* made = conversions_.convert(source, type);
  if (auto* value = made->as<MethodValue>()) value->isExplicit = true;
  return made;
}

} // namespace funarg::frontend::csharp

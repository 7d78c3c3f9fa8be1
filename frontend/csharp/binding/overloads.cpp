#include "frontend/csharp/binding/overloads.h"

#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/inference.h"
#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/overriding.h"
#include "frontend/csharp/model/tasks.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// Fills in which parameter each argument is for, or gives the error that prevents it.
std::optional<CompileError> matchParameters(Candidate& candidate, const Arguments& arguments, SourceLoc where) {
  const Function& function = *candidate.use.function;
  const std::vector<Parameter>& parameters = function.parameters;
  const std::string callee = quote(function.owner->kind == TypeKind::Delegate ? function.owner->name : function.name);
  const size_t rest = candidate.isExpanded ? parameters.size() - 1 : SIZE_MAX;
  std::vector<bool> isGiven(parameters.size());
  for (const Argument& argument : arguments) {
    size_t index = std::min(candidate.parameterOf.size(), rest);
    if (!argument.name.empty()) {
      const auto isNamed = [&](const Parameter& parameter) { return parameter.name == argument.name; };
      index = llvm::find_if(parameters, isNamed) - parameters.begin();
      if (index == parameters.size() || isGiven[index])
        return makeError(where, "CS1739", callee + " has no free parameter named " + quote(argument.name));
    }
    if (index >= parameters.size()) {
      const char* code = function.kind == FunctionKind::Constructor ? "CS1729" : "CS1501";
      return makeError(where, function.owner->kind == TypeKind::Delegate ? "CS1593" : code,
                       callee + " does not take this many arguments");
    }
    isGiven[index] = true;
    candidate.parameterOf.push_back(index);
    candidate.declaredTypes.push_back(index == rest ? parameters[index].type->element() : parameters[index].type);
  }
  for (size_t index = 0; index < parameters.size(); ++index) {
    if (isGiven[index] || index == rest) continue;
    if (!parameters[index].defaultValue)
      return makeError(where, "CS7036", callee + " needs an argument for " + quote(parameters[index].name));
    candidate.usesDefaults = true;
  }
  return std::nullopt;
}

bool meetsConstraints(const TypeParameter* parameter, const Type* type, const Substitution& substitution) {
  if (isInDoubt(type)) return true;
  const auto isWithin = [&](const Type* bound) { return isSubtype(type, type->pool->substitute(bound, substitution)); };
  return (!parameter->isReference || type->isReference()) &&
         (!parameter->isValue || (type->isValue() && !type->admitsNull())) && llvm::all_of(parameter->bounds, isWithin);
}

/// Positive if `a` is signed and `b` is not, which decides between integers of which neither converts to the other.
int compareSigns(const Type* a, const Type* b) {
  a = a->withoutNullable();
  b = b->withoutNullable();
  return a->isIntegral() && b->isIntegral() ? (rangeOf(a).lowest < 0) - (rangeOf(b).lowest < 0) : 0;
}

/// Positive if `a` takes by value an argument that `b` takes as `in`.
int comparePassing(const Candidate& a, const Candidate& b) {
  for (const auto& [x, y] : llvm::zip(a.parameterOf, b.parameterOf))
    if (const int order = b.use.function->parameters[y].isByReference() - a.use.function->parameters[x].isByReference())
      return order;
  return 0;
}

/// Positive if `a` is more specific than `b`, in that it has a real type where `b` has a type parameter.
int compareSpecificity(const Types& a, const Types& b) {
  bool more = false;
  bool less = false;
  for (const auto& [x, y] : llvm::zip(a, b)) {
    const int order = x->parameter || y->parameter ? (y->parameter != nullptr) - (x->parameter != nullptr)
                                                   : compareSpecificity(x->arguments, y->arguments);
    more |= order > 0;
    less |= order < 0;
  }
  return more - less;
}

bool givesUnknown(const Argument& argument) {
  const UnboundLambda* lambda = lambdaOf(argument.value);
  if (!lambda) return argument.value->type && argument.value->type->mentionsUnknown;
  return llvm::any_of(llvm::make_second_range(lambda->bodies), [](const LambdaBody& body) {
    // A body's own error must fail the overload, so that it is reported.
    return body.errors.empty() && llvm::any_of(body.returns, [](const Stmt* stmt) {
             return stmt->as<Return>() && stmt->as<Return>()->value && isUnknown(stmt->as<Return>()->value);
           });
  });
}

/// Whether an unknown type leaves open which of several fitting overloads is meant.
bool isGuess(const std::vector<Candidate>& fitting, const Arguments& arguments) {
  const auto isUnknownType = [](const Type* type) { return type->is(TypeKind::Unknown); };
  const auto hidesItsType = [](const Argument& argument) {
    return isUnknown(argument.value) || (lambdaOf(argument.value) && givesUnknown(argument));
  };
  return llvm::any_of(arguments, hidesItsType) || llvm::any_of(fitting, [&](const Candidate& candidate) {
           return llvm::any_of(candidate.declaredTypes, isUnknownType);
         });
}

bool takeSameParameters(const Signature& a, const Signature& b) {
  return std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(), b.parameters.end(),
                    [](const Parameter& x, const Parameter& y) { return identical(x.type, y.type); });
}

} // namespace

std::optional<Candidate> Overloads::fit(FunctionUse use, const Arguments& arguments, bool isExpanded,
                                        Mismatch& mismatch) {
  const Function& function = *use.function;
  Candidate candidate{.use = std::move(use), .isExpanded = isExpanded};
  Types& typeArguments = candidate.use.typeArguments;
  const auto fail = [&](Mismatch::Stage stage, CompileError error) {
    mismatch.note(stage, [error = std::move(error)] { throw error; });
    return std::nullopt;
  };
  if (!typeArguments.empty() && typeArguments.size() != function.typeParameters.size())
    return fail(Mismatch::Count, makeError(here, function.typeParameters.empty() ? "CS0308" : "CS0305",
                                           quote(function.name) + " does not take this number of type arguments"));
  if (auto error = matchParameters(candidate, arguments, here)) return fail(Mismatch::Count, *error);
  if (typeArguments.size() != function.typeParameters.size()) {
    auto inferred = inferTypeArguments(program, {conversions_, lambdas_, groups_}, candidate.use, arguments,
                                       candidate.declaredTypes, mismatch);
    if (!inferred && llvm::any_of(arguments, givesUnknown))
      inferred = Types(function.typeParameters.size(), program.unknownType());
    if (!inferred)
      return fail(Mismatch::Inference,
                  makeError(here, "CS0411", "the type arguments of " + quote(function.name) + " cannot be inferred"));
    typeArguments = std::move(*inferred);
  }
  const Substitution substitution = candidate.use.substitution();
  for (const auto& [parameter, type] : llvm::zip(function.typeParameters, typeArguments))
    if (!meetsConstraints(parameter, type, substitution))
      return fail(Mismatch::Inference,
                  makeError(here, parameter->isValue ? "CS0453" : "CS0452",
                            quote(type) + " does not meet the constraints of " + quote(function.name)));
  for (const auto& [argument, index, declared] : llvm::zip(arguments, candidate.parameterOf, candidate.declaredTypes)) {
    candidate.targets.push_back(program.types.substitute(declared, substitution));
    if (!fitsArgument(argument, function.parameters[index], candidate.targets.back(), mismatch)) return std::nullopt;
  }
  return candidate;
}

bool Overloads::fitsArgument(const Argument& argument, const Parameter& parameter, const Type* target,
                             Mismatch& mismatch) {
  Expr* value = argument.value;
  const bool isByReference = argument.refKind != RefKind::None;
  const bool isImplied = argument.isReceiver || (parameter.refKind == RefKind::In && argument.refKind != RefKind::Out);
  if (argument.refKind != parameter.refKind && !isImplied) {
    mismatch.note(Mismatch::ArgumentType, [value, kind = parameter.refKind] {
      if (kind != RefKind::Ref && kind != RefKind::Out) reject(value->where, "CS1615", "this must be passed by value");
      reject(value->where, "CS1620", "this must be passed with " + quote(kind == RefKind::Ref ? "ref" : "out"));
    });
    return false;
  }
  if (isByReference && value->type && !isUnknown(value) && !target->mentionsUnknown
          ? identical(value->type, target)
          : conversions_.converts(value, target))
    return true;

  // A function's own conversion knows best what is wrong with it.
  const bool isFunction = (lambdaOf(value) || groupOf(value)) && target->is(TypeKind::Delegate);
  const bool isInBody = isFunction && lambdaOf(value) && !lambdas_.checkParameters(*lambdaOf(value), target);
  mismatch.note(isInBody ? Mismatch::Body : Mismatch::ArgumentType, [this, value, target, isFunction] {
    if (isFunction) conversions_.convert(value, target);
    reject(value->where, "CS1503", "the argument cannot be converted from " + describe(value) + " to " + quote(target));
  });
  return false;
}

/// Extension methods count only if no member fits. The library has members that are extension methods in .NET, and
/// extension methods that are members there, so it is .NET's members that decide.
std::optional<Candidate> Overloads::pickOverload(const MethodGroup& group, const Arguments& arguments,
                                                 Mismatch& mismatch, Filter admits) {
  std::optional<Candidate> chosen = pickAmong(group.methods, group, arguments, mismatch, admits);
  if (chosen && chosen->use.function->isStatic && !group.constructs)
    for (const bool ofLibrary : {false, true})
      if (auto extension = pickExtension(group, arguments, ofLibrary, mismatch, admits)) return extension;
  const TypeSymbol* declarer = chosen ? chosen->use.function->owner : nullptr;
  if (chosen && (!declarer->isLibrary || declarer->kind == TypeKind::Delegate)) return chosen;

  const std::vector<Candidate> real = bestDotnetOverloads(group, arguments, admits);
  if (real.empty() && !context_.function->owner->isLibrary)
    if (auto extension = pickExtension(group, arguments, /*ofLibrary=*/false, mismatch, admits)) return extension;
  Mismatch unwanted;
  if (!chosen)
    chosen = pickExtension(group, arguments, /*ofLibrary=*/true, group.methods.empty() ? mismatch : unwanted, admits);
  if (!real.empty()) requireStandIn(chosen, real, group, arguments);
  return chosen;
}

std::optional<Candidate> Overloads::pickExtension(const MethodGroup& group, const Arguments& arguments, bool ofLibrary,
                                                  Mismatch& mismatch, Filter admits) {
  if (!group.receiver) return std::nullopt;
  Arguments extended{{.value = group.receiver, .isReceiver = true}};
  llvm::append_range(extended, arguments);
  const auto takesReceiver = [&](const Candidate& candidate) {
    const Type *given = group.receiver->type, *target = candidate.targets.front();
    return (isSubtype(given, target) || (target->isReference() && isSubtype(given->withoutNullable(), target)) ||
            isSpan(target)) &&
           (!admits || admits(candidate));
  };
  std::map<size_t, std::vector<Function*>> byDistance;
  for (Function* method : program.extensionMethods(group.name.text, ofLibrary)) {
    const std::optional<size_t> distance = ofLibrary ? 0 : program.distanceTo(*method->owner, group.name.where);
    if (distance && isAccessible(*method)) byDistance[*distance].push_back(method);
  }
  // The library's compete with the user's only if a directive imports them. Otherwise they are the last resort.
  if (!byDistance.empty() && !ofLibrary)
    for (Function* method : program.extensionMethods(group.name.text, /*ofLibrary=*/true))
      if (const auto distance = program.distanceTo(*method->owner, group.name.where); distance && isAccessible(*method))
        byDistance[*distance].push_back(method);
  for (const std::vector<Function*>& methods : llvm::make_second_range(byDistance)) {
    std::optional<Candidate> chosen =
        pickAmong(usesOf(methods), {group.name, {}, nullptr, group.typeArguments}, extended, mismatch, takesReceiver);
    if (!chosen) continue;
    chosen->takesReceiver = true;
    return chosen;
  }
  return std::nullopt;
}

void Overloads::dropHidden(std::vector<Candidate>& fitting) {
  llvm::SmallSetVector<const Type*, 2> declarers;
  for (const Candidate& candidate : fitting) declarers.insert(slotOf(program, candidate.use).owner);
  if (declarers.size() == 1) return;
  llvm::erase_if(fitting, [&](const Candidate& candidate) {
    const Type* own = slotOf(program, candidate.use).owner;
    return llvm::any_of(declarers,
                        [&](const Type* other) { return other->symbol != own->symbol && isSubtype(other, own); });
  });
}

std::optional<Candidate> Overloads::pickAmong(std::vector<FunctionUse> uses, const MethodGroup& group,
                                              const Arguments& arguments, Mismatch& mismatch, Filter admits) {
  for (FunctionUse& use : uses) use.typeArguments = group.typeArguments;
  std::vector<Candidate> fitting = fitAll(uses, arguments, mismatch, admits);
  if (fitting.empty()) return std::nullopt;

  // A method that is static where it should not be, or the reverse, is kept only if there is no other.
  const auto isMisused = [&](const Candidate& candidate) {
    return candidate.use.function->isStatic ? group.receiver != nullptr
                                            : !group.receiver && !(group.mayUseThis && hasThis());
  };
  if (!llvm::all_of(fitting, isMisused)) llvm::erase_if(fitting, isMisused);
  dropHidden(fitting);
  if (fitting.size() > 1 && isGuess(fitting, arguments)) failSilently();
  const std::vector<Candidate> best = unbeaten(fitting, arguments);
  if (best.size() == 1) return best.front();

  // Among .NET's own overloads there may be a best one.
  if (uses.front().function->owner->isLibrary && bestDotnetOverloads(group, arguments, admits).size() < 2)
    unsupported(group.name.where, "a call that fits several overloads of " + quote(group.name.text) + " is");
  reject(group.name.where, "CS0121", "more than one overload of " + quote(group.name.text) + " fits equally well");
}

std::vector<Candidate> Overloads::fitAll(const std::vector<FunctionUse>& uses, const Arguments& arguments,
                                         Mismatch& mismatch, Filter admits) {
  std::vector<Candidate> fitting;
  for (const FunctionUse& use : uses) {
    std::optional<Candidate> candidate = fit(use, arguments, false, mismatch);
    if (!candidate && !use.function->parameters.empty() && use.function->parameters.back().isParams)
      candidate = fit(use, arguments, true, mismatch);
    if (candidate && (!admits || admits(*candidate))) fitting.push_back(std::move(*candidate));
  }
  return fitting;
}

std::vector<Candidate> Overloads::unbeaten(const std::vector<Candidate>& fitting, const Arguments& arguments) {
  std::vector<Candidate> best;
  for (const Candidate& candidate : fitting) {
    const auto beatsIt = [&](const Candidate& other) {
      return &other != &candidate && isBetter(other, candidate, arguments);
    };
    if (llvm::none_of(fitting, beatsIt)) best.push_back(candidate);
  }
  return best;
}

bool Overloads::isBetter(const Candidate& a, const Candidate& b, const Arguments& arguments) {
  // A function is better passed as a delegate type that is written than as a `T` that takes its own type.
  for (const auto& [argument, x, y] : llvm::zip(arguments, a.declaredTypes, b.declaredTypes))
    if ((lambdaOf(argument.value) || groupOf(argument.value)) &&
        x->is(TypeKind::Delegate) != y->is(TypeKind::Delegate) &&
        (llvm::is_contained(a.use.function->typeParameters, x->parameter) ||
         llvm::is_contained(b.use.function->typeParameters, y->parameter)))
      return x->is(TypeKind::Delegate);
  bool wins = false;
  for (const auto& [argument, x, y] : llvm::zip(arguments, a.targets, b.targets)) {
    const int order = compareTargets(argument.value, x, y);
    if (order < 0) return false;
    wins |= order > 0;
  }
  if (wins) return true;
  if (a.usesDefaults != b.usesDefaults && a.isExpanded == b.isExpanded) return b.usesDefaults;
  if (!std::equal(a.targets.begin(), a.targets.end(), b.targets.begin(), identical))
    return !a.isExpanded && b.isExpanded;
  if (a.use.typeArguments.empty() != b.use.typeArguments.empty()) return a.use.typeArguments.empty();
  if (a.isExpanded != b.isExpanded) return b.isExpanded;
  const size_t aCount = a.use.function->parameters.size();
  const size_t bCount = b.use.function->parameters.size();
  if (a.isExpanded && aCount != bCount) return aCount > bCount;
  if (const int order = compareSpecificity(a.declaredTypes, b.declaredTypes)) return order > 0;
  if (const int order = comparePassing(a, b)) return order > 0;
  return a.isExpanded && isSpan(a.use.function->parameters.back().type) &&
         !isSpan(b.use.function->parameters.back().type);
}

/// Positive if `value` converts better to `a` than to `b`.
int Overloads::compareTargets(Expr* value, const Type* a, const Type* b) {
  if (identical(a, b)) return 0;
  if (value->type && (identical(value->type, a) || identical(value->type, b)))
    return identical(value->type, a) ? 1 : -1;
  if (!value->type && a->is(TypeKind::Delegate) && b->is(TypeKind::Delegate)) {
    const Signature& x = program.signatureOf(a);
    const Signature& y = program.signatureOf(b);
    if (UnboundLambda* lambda = lambdaOf(value); lambda && takeSameParameters(x, y)) {
      Mismatch ignored;
      const Type* result = lambdas_.inferredResult(*lambda, x.parameters, ignored);
      if ((x.result == program.voidType) != (y.result == program.voidType))
        return y.result == program.voidType ? 1 : -1;
      const auto givesValue = [](const Type* task) { return task && isTaskLike(task) && !task->arguments.empty(); };
      if (!lambda->syntax->isAsync || !givesValue(result))
        return compareTargets(node(result, Pending{}), x.result, y.result);
      if (!givesValue(x.result) || !givesValue(y.result)) return givesValue(x.result) - givesValue(y.result);
      return compareTargets(node(result->element(), Pending{}), x.result->element(), y.result->element());
    }
    // A method group suits best the delegate whose result is its own.
    if (const MethodGroup* group = groupOf(value); group && takeSameParameters(x, y))
      return compareTargets(node(groups_.resultOfGroup(*group, x.parameters), Pending{}), x.result, y.result);
  }
  const bool isCollection = value->targetTyping && value->targetTyping->elements;
  if ((value->type || isCollection) && isSpan(a) != isSpan(b)) return isSpan(a) ? 1 : -1;
  if (isSpan(a) && isSpan(b) && a->symbol != b->symbol) return isLibraryType(a, "ReadOnlySpan") ? 1 : -1;
  if (isCollection && a->is(TypeKind::Array) != b->is(TypeKind::Array)) return a->is(TypeKind::Array) ? 1 : -1;
  const int order = conversions_.converts(a, b) - conversions_.converts(b, a);
  return order != 0 ? order : compareSigns(a, b);
}

} // namespace funarg::frontend::csharp

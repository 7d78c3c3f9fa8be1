// Type inference after section 12.6.3 of the C# specification: arguments put bounds on type parameters, and a lambda
// or a method group adds its result once the types of its parameters are fixed.
#include "frontend/csharp/binding/inference.h"

#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

enum class Bound : uint8_t { Exact, Lower, Upper };

struct TypeVariable {
  const TypeParameter* parameter;
  std::vector<std::pair<Bound, const Type*>> bounds;
  const Type* fixed = nullptr;
};

/// A lambda or a method group whose result has not been used yet.
struct Waiting {
  Expr* function;
  const Signature* signature;
};

bool mentions(const Type* type, const TypeParameter* parameter) {
  return type->parameter == parameter ||
         llvm::any_of(type->arguments, [&](const Type* argument) { return mentions(argument, parameter); });
}

bool satisfies(const Type* type, Bound bound, const Type* limit) {
  if (bound == Bound::Exact) return identical(type, limit);
  return bound == Bound::Lower ? isImplicitlyConvertible(limit, type) : isImplicitlyConvertible(type, limit);
}

class Inference {
public:
  Inference(Program& program, FunctionTyping typing, const FunctionUse& use, Mismatch& mismatch)
      : typing_(typing), program_(program), known_(substitutionOf(use.owner)), mismatch_(mismatch) {
    for (const TypeParameter* parameter : use.function->typeParameters) variables_.push_back({parameter});
  }

  void addArgument(Expr* value, const Type* declared, Bound bound = Bound::Lower) {
    if (!declared->isOpen) return;
    const auto* tuple = value->as<NewTuple>();
    const TargetTyping* typing = value->targetTyping;
    if (tuple && declared->is(TypeKind::Tuple) && tuple->elements.size() == declared->arguments.size()) {
      for (const auto& [element, type] : llvm::zip(tuple->elements, declared->arguments)) addArgument(element, type);
    } else if (value->type) {
      if (value->type != program_.voidType) addBound(value->type, declared, bound);
    } else if (typing && typing->elements && declared->arguments.size() == 1) {
      for (Expr* element : *typing->elements) addArgument(element, declared->element());
    } else if ((lambdaOf(value) || groupOf(value)) && declared->is(TypeKind::Delegate)) {
      addFunction(value, program_.signatureOf(declared));
    } else if (declared->parameter) {
      functionsAsValues_.emplace_back(value, declared);
    }
  }

  std::optional<Types> solve() {
    while (llvm::any_of(variables_, [](const TypeVariable& variable) { return !variable.fixed; })) {
      useReadyFunctions();
      if (!fixSome(true) && !fixSome(false) && !useNaturalTypes()) return std::nullopt;
    }
    Types types;
    for (const TypeVariable& variable : variables_) types.push_back(variable.fixed);
    return types;
  }

private:
  void addFunction(Expr* function, const Signature& signature) {
    if (const UnboundLambda* lambda = lambdaOf(function); lambda && lambda->syntax->hasParameterList) {
      if (lambda->parameters.size() != signature.parameters.size()) return;
      if (lambda->isExplicitlyTyped())
        for (const auto& [written, declared] : llvm::zip(lambda->parameters, signature.parameters))
          addBound(written.type, declared.type, Bound::Exact);
    }
    waiting_.push_back({function, &signature});
  }

  void addBound(const Type* actual, const Type* declared, Bound bound) {
    for (TypeVariable& variable : variables_)
      if (variable.parameter == declared->parameter && !variable.fixed) variable.bounds.emplace_back(bound, actual);
    if (!declared->isOpen) return;
    if (declared->is(TypeKind::Nullable)) return addBound(actual->withoutNullable(), declared->element(), bound);
    const bool isFromArray = actual->is(TypeKind::Array);
    if (bound == Bound::Lower && isSpan(declared) && (isFromArray || isSpan(actual)))
      return addBound(actual->element(), declared->element(), Bound::Exact);
    if (bound == Bound::Lower && declared->symbol) actual = viewOr(actual, declared->symbol);
    if (bound == Bound::Upper && actual->symbol && !declared->parameter) declared = viewOr(declared, actual->symbol);
    if (actual->kind != declared->kind || actual->symbol != declared->symbol ||
        actual->arguments.size() != declared->arguments.size())
      return;
    for (size_t index = 0; index < declared->arguments.size(); ++index) {
      const TypeParameter* slot = declared->symbol ? declared->symbol->typeParameters[index] : nullptr;
      Bound inner = Bound::Exact;
      if (bound != Bound::Exact && actual->arguments[index]->isReference() && slot) {
        if (slot->isCovariant || isFromArray) inner = bound;
        if (slot->isContravariant) inner = bound == Bound::Lower ? Bound::Upper : Bound::Lower;
      }
      addBound(actual->arguments[index], declared->arguments[index], declared->is(TypeKind::Tuple) ? bound : inner);
    }
  }

  const Type* viewOr(const Type* type, const TypeSymbol* symbol) {
    const Type* view = symbol->isAbsent ? program_.dotnet.viewAs(type, symbol) : viewAs(type, symbol);
    return view ? view : type;
  }

  static bool isExplicit(const Waiting& waiting) {
    return lambdaOf(waiting.function) && lambdaOf(waiting.function)->isExplicitlyTyped();
  }

  static bool needs(const Waiting& waiting, const TypeVariable& variable) {
    return !variable.fixed && !isExplicit(waiting) &&
           llvm::any_of(waiting.signature->parameters,
                        [&](const Parameter& parameter) { return mentions(parameter.type, variable.parameter); });
  }

  void useReadyFunctions() {
    for (const Waiting& waiting : std::exchange(waiting_, {})) {
      if (llvm::any_of(variables_, [&](const TypeVariable& variable) { return needs(waiting, variable); }))
        waiting_.push_back(waiting);
      else if (waiting.signature->result->isOpen)
        useResult(waiting);
    }
  }

  void useResult(const Waiting& waiting) {
    UnboundLambda* lambda = lambdaOf(waiting.function);
    std::vector<Parameter> parameters = waiting.signature->parameters;
    for (Parameter& parameter : parameters) parameter.type = program_.types.substitute(parameter.type, known_);
    if (isExplicit(waiting)) parameters = lambda->parameters;
    const Type* result = lambda
                             ? typing_.lambdas.inferredResult(*lambda, parameters, mismatch_, waiting.signature->result)
                             : typing_.groups.resultOfGroup(*groupOf(waiting.function), parameters);
    if (result && result->is(TypeKind::Address)) result = result->element();
    if (result && result != program_.voidType) addBound(result, waiting.signature->result, Bound::Lower);
  }

  /// A function passed as a plain `T` counts only when nothing else does.
  bool useNaturalTypes() {
    const auto values = std::exchange(functionsAsValues_, {});
    for (const auto& [value, declared] : values)
      if (const Type* type = typing_.conversions.naturalType(value)) addBound(type, declared, Bound::Lower);
    return !values.empty();
  }

  /// Fixes the variables that no waiting function can add to, or else those that a waiting function needs.
  bool fixSome(bool onlySettled) {
    std::vector<TypeVariable*> chosen;
    for (TypeVariable& variable : variables_) {
      const auto gives = [&](const Waiting& waiting) {
        return mentions(waiting.signature->result, variable.parameter);
      };
      const auto takes = [&](const Waiting& waiting) { return needs(waiting, variable); };
      if (!variable.fixed && (onlySettled ? llvm::none_of(waiting_, gives) : llvm::any_of(waiting_, takes)))
        chosen.push_back(&variable);
    }
    return llvm::count_if(chosen, [&](TypeVariable* variable) { return fix(*variable); }) > 0;
  }

  bool fix(TypeVariable& variable) {
    const Type*& best = variable.fixed;
    for (const Type* candidate : llvm::make_second_range(variable.bounds)) {
      const auto allows = [&](const auto& limit) { return satisfies(candidate, limit.first, limit.second); };
      if (llvm::all_of(variable.bounds, allows) && (!best || !isImplicitlyConvertible(candidate, best)))
        best = candidate;
    }
    if (best) known_[variable.parameter] = best;
    return best != nullptr;
  }

  FunctionTyping typing_;
  Program& program_;
  Substitution known_;
  Mismatch& mismatch_;
  std::vector<TypeVariable> variables_;
  std::vector<Waiting> waiting_;
  std::vector<std::pair<Expr*, const Type*>> functionsAsValues_;
};

} // namespace

std::optional<Types> inferTypeArguments(Program& program, FunctionTyping typing, const FunctionUse& use,
                                        const Arguments& arguments, const Types& declared, Mismatch& mismatch) {
  Inference inference(program, typing, use, mismatch);
  for (const auto& [argument, type] : llvm::zip(arguments, declared))
    inference.addArgument(argument.value, type, argument.refKind == RefKind::None ? Bound::Lower : Bound::Exact);
  return inference.solve();
}

} // namespace funarg::frontend::csharp

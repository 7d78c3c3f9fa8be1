#include "frontend/csharp/model/overriding.h"

#include "frontend/csharp/error.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

Types typeParametersOf(const FunctionUse& use) {
  Types types;
  for (const TypeParameter* parameter : use.function->typeParameters)
    types.push_back(use.owner->pool->parameter(parameter));
  return types;
}

/// The method that `owner` itself declares with the name and parameters of `wanted`, if `admits` does.
std::optional<FunctionUse> findTwin(Program& program, const Type* owner, const FunctionUse& wanted,
                                    llvm::function_ref<bool(const Function&)> admits) {
  if (!owner->symbol) return std::nullopt;
  const auto named = program.membersOf(owner->symbol).methodsByName.equal_range(wanted.function->name);
  for (Function* method : llvm::make_second_range(llvm::make_range(named))) {
    FunctionUse use{method, owner, wanted.typeArguments};
    if (method->isStatic == wanted.function->isStatic && admits(*method) && haveSameParameters(use, wanted)) return use;
  }
  return std::nullopt;
}

std::optional<FunctionUse> findExplicit(Program& program, const Type* owner, const FunctionUse& method) {
  return findTwin(program, owner, method, [&](const Function& own) {
    return own.explicitInterface && identical(typeOfMember(own.explicitInterface, owner), method.owner);
  });
}

std::optional<FunctionUse> findOverride(Program& program, const Type* type, const FunctionUse& method) {
  const Function* slot = slotOf(program, method).function;
  for (; type; type = baseOf(type)) {
    if (!type->symbol) continue;
    const auto named = program.membersOf(type->symbol).methodsByName.equal_range(slot->name);
    for (Function* own : llvm::make_second_range(llvm::make_range(named)))
      if (slotOf(program, {own, type}).function == slot) return FunctionUse{own, type, method.typeArguments};
  }
  return std::nullopt;
}

const Type* resultOf(const FunctionUse& use, const Types& typeArguments) {
  return use.owner->pool->substitute(use.function->result,
                                     FunctionUse{use.function, use.owner, typeArguments}.substitution());
}

/// Interface mapping, after section 18.6.5 of the C# specification. `lister` is the nearest class that lists it.
std::optional<FunctionUse> mapInterface(Program& program, const Type* type, const Type* lister,
                                        const FunctionUse& method) {
  const Types own = typeParametersOf(method);
  for (const Type* owner = lister; owner; owner = baseOf(owner)) {
    if (auto found = findExplicit(program, owner, method)) return found;
    auto found = findTwin(program, owner, method, [&](const Function& twin) {
      return !twin.explicitInterface && twin.access == Access::Public && twin.typeParameters.size() == own.size() &&
             identical(resultOf({const_cast<Function*>(&twin), owner}, own), resultOf(method, own));
    });
    if (found) return found->function->isVirtual ? findOverride(program, type, *found) : found;
  }
  for (const Type* interface : interfacesOf(type))
    if (auto found = findExplicit(program, interface, method)) return found;
  return method;
}

void inheritConstraints(Function& function, FunctionUse inherited) {
  inherited.typeArguments = typeParametersOf({&function, function.owner->self});
  for (const auto& [own, theirs] : llvm::zip(function.typeParameters, inherited.function->typeParameters)) {
    *own = {.name = own->name,
            .isReference = theirs->isReference,
            .isValue = theirs->isValue,
            .hasConstructor = theirs->hasConstructor};
    for (const Type* bound : theirs->bounds)
      own->bounds.push_back(bound->pool->substitute(bound, inherited.substitution()));
  }
}

void checkOverride(Program& program, Function& function) {
  const Type* self = function.owner->self;
  const FunctionUse use{&function, self};
  const auto isVirtual = [](const Function& twin) { return twin.isVirtual; };
  const Type* interface = function.explicitInterface;
  const std::optional<FunctionUse> inherited =
      interface ? findTwin(program, interface, use, isVirtual) : overriddenBy(program, use);
  if (inherited && !interface && inherited->function->isSealed)
    reject(function.where, "CS0239", "the inherited " + quote(function.name) + " is sealed");
  if (inherited) return inheritConstraints(function, *inherited);
  const auto isUnknown = [](const Parameter& parameter) { return parameter.type->mentionsUnknown; };
  if (isInDoubt(self) || llvm::any_of(function.parameters, isUnknown)) return;
  if (interface && interface->symbol && interface->symbol->isLibrary)
    unsupported(function.where, "implementing .NET's " + quote(function.name) + " is");
  if (interface) reject(function.where, "CS0539", quote(interface) + " has no such " + quote(function.name));
  if (program.dotnet.hasMember(baseOf(self), function.memberName.empty() ? function.name : function.memberName))
    unsupported(function.where, "overriding .NET's " + quote(function.name) + " is");
  reject(function.where, "CS0115", "no base class has a virtual " + quote(function.name) + " to override");
}

void checkCompleteness(Program& program, const TypeSymbol& symbol) {
  for (const Type* super : supertypesOf(symbol.self)) {
    const bool isInterface = super->is(TypeKind::Interface);
    if (!super->symbol || (symbol.isAbstract && !isInterface)) continue;
    for (Function* method : program.membersOf(super->symbol).functions) {
      if (!method->isAbstract || method->explicitInterface) continue;
      const Function* found = implementationOf(program, symbol.self, {method, super})->function;
      if (found->isAbstract && (found->owner->kind == TypeKind::Interface || !symbol.isAbstract))
        reject(symbol.where, isInterface ? "CS0535" : "CS0534",
               quote(symbol.self) + " does not implement " + quote(nameOf(super) + "." + method->name));
    }
  }
}

} // namespace

bool haveSameParameters(const FunctionUse& a, const FunctionUse& b) {
  const Function &first = *a.function, &second = *b.function;
  if (first.typeParameters.size() != second.typeParameters.size() ||
      first.parameters.size() != second.parameters.size())
    return false;
  const Types shared = typeParametersOf(a);
  const Substitution left = FunctionUse{a.function, a.owner, shared}.substitution();
  const Substitution right = FunctionUse{b.function, b.owner, shared}.substitution();
  TypePool& pool = *a.owner->pool;
  return std::ranges::equal(first.parameters, second.parameters, [&](const Parameter& x, const Parameter& y) {
    return x.isByReference() == y.isByReference() &&
           identical(pool.substitute(x.type, left), pool.substitute(y.type, right));
  });
}

std::optional<FunctionUse> overriddenBy(Program& program, const FunctionUse& use) {
  Function& function = *use.function;
  const Type* self = function.owner->self;
  for (const Type* base = baseOf(self); function.isOverride && !function.overridden && base; base = baseOf(base))
    function.overridden =
        findTwin(program, base, {&function, self}, [](const Function& twin) { return twin.isVirtual; });
  if (!function.overridden) return std::nullopt;
  return FunctionUse{function.overridden->function, typeOfMember(function.overridden->owner, use.owner),
                     use.typeArguments};
}

FunctionUse slotOf(Program& program, FunctionUse use) {
  while (std::optional<FunctionUse> overridden = overriddenBy(program, use)) use = std::move(*overridden);
  return use;
}

/// As on .NET, the nearest class that lists the interface decides, even if it lists only a variant of it.
std::optional<FunctionUse> implementationOf(Program& program, const Type* type, const FunctionUse& method) {
  if (!method.owner->is(TypeKind::Interface)) return findOverride(program, type, method);
  for (const Type* lister = type; lister; lister = baseOf(lister)) {
    const Types listed = ownInterfacesOf(lister);
    auto found = llvm::find_if(listed, [&](const Type* own) { return identical(own, method.owner); });
    if (found == listed.end())
      found = llvm::find_if(listed, [&](const Type* own) {
        return lister->is(TypeKind::Array) ? own->symbol == method.owner->symbol
                                           : convertsByVariance(own, method.owner);
      });
    if (found != listed.end())
      return mapInterface(program, type, lister, {method.function, (*found)->erased, method.typeArguments});
  }
  return std::nullopt;
}

void checkInheritance(Program& program, TypeSymbol& symbol) {
  for (Function* function : program.membersOf(&symbol).functions)
    if (function->isOverride || function->explicitInterface)
      program.attempt([&] { checkOverride(program, *function); });
  if ((symbol.kind == TypeKind::Class || symbol.kind == TypeKind::Struct) && !isInDoubt(symbol.self))
    program.attempt([&] { checkCompleteness(program, symbol); });
}

} // namespace funarg::frontend::csharp

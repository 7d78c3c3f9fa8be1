#include "frontend/csharp/lowering/local_functions.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/places.h"

#include "frontend/csharp/model/convertible.h"
#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

namespace {

/// Makes `substitution` give `object` for the type parameters in `type` that it lacks.
void eraseParameters(const Type* type, Substitution& substitution) {
  if (type->parameter) substitution.try_emplace(type->parameter, type->pool->object);
  for (const Type* argument : type->arguments) eraseParameters(argument, substitution);
}

} // namespace

ir::VarId LocalFunctionLowering::localFunction(const FunctionUse& use) {
  ScopeState& state = places_.stateOf(use.function->declaringScope);
  startGroup(state);
  ir::VarId& name = state.functions[use];
  if (name) return name;
  instances_.count(use);
  name = nameFor(use);
  joinGroup(state, lowerLocalFunction(name, use));
  return name;
}

/// A scope's local functions go just before the first statement that uses one. The variables that they capture and
/// that are not declared by then are hoisted before them.
void LocalFunctionLowering::startGroup(ScopeState& state) {
  if (std::exchange(state.hasGroup, true)) return;
  std::vector<FunctionUse> plain;
  for (Function* function : state.scope->functions) {
    if (function->typeParameters.empty()) {
      const Type* owner = program_.types.substitute(function->owner->self, state.frame->substitution);
      const FunctionUse& use = plain.emplace_back(FunctionUse{function, owner});
      state.functions[use] = nameFor(use);
      continue;
    }
    // Instantiations join the group later, when it is too late to hoist.
    for (const Variable* variable : function->captures) places_.storageOf(*variable);
  }
  for (const FunctionUse& use : plain) {
    ir::Stmt lowered = lowerLocalFunction(state.functions[use], use);
    state.group.push_back(std::move(lowered));
  }
  llvm::move(state.group, std::back_inserter(state.block->block.stmts));
  state.groupEnd = state.block->block.stmts.size();
}

void LocalFunctionLowering::joinGroup(ScopeState& state, ir::Stmt function) {
  std::vector<ir::Stmt>& stmts = state.groupEnd ? state.block->block.stmts : state.group;
  stmts.insert(state.groupEnd ? stmts.begin() + (*state.groupEnd)++ : stmts.end(), std::move(function));
}

/// Local functions that nothing uses still capture, so a generic one is lowered for some type or other.
void LocalFunctionLowering::finishGroup(ScopeState& state) {
  startGroup(state);
  for (Function* function : state.scope->functions) {
    FunctionUse use{function};
    const auto first = state.functions.lower_bound(use);
    if (first != state.functions.end() && first->first.function == function) continue;
    use.owner = closed(function->owner->self);
    for (const TypeParameter* parameter : function->typeParameters) use.typeArguments.push_back(standInFor(*parameter));
    localFunction(use);
  }
}

/// It need only have the members that the body uses, since the body never runs.
const Type* LocalFunctionLowering::standInFor(const TypeParameter& parameter) {
  if (parameter.isValue && parameter.bounds.empty()) return program_.intType;
  for (const Type* bound : parameter.bounds) {
    if (bound == program_.types.anyEnum) return program_.libraryType("StringComparison");
    if (isSubtype(program_.types.anyDelegate, bound) && bound->is(TypeKind::Class))
      return program_.libraryType("Action");
  }
  const Type* bound = parameter.bounds.empty() ? program_.objectType : parameter.bounds.front();
  Substitution substitution = frame_->substitution;
  eraseParameters(bound, substitution);
  return program_.types.substitute(bound, substitution)->erased;
}

ir::VarId LocalFunctionLowering::nameFor(const FunctionUse& use) {
  ir::FunctionType type = representation_.functionTypeOf(bodies_.signatureOf(use));
  return module.variables.add(
      {use.function->name, module.types.function(std::move(type.params), type.result), origins_.of(*use.function)});
}

ir::Stmt LocalFunctionLowering::lowerLocalFunction(ir::VarId name, const FunctionUse& use) {
  const Function& function = *use.function;
  ScopeState& home = places_.stateOf(function.declaringScope);
  Frame frame = bodies_.nestedFrame(function, *home.frame, use.typeArguments);
  ir::Lambda lambda{.body = bodies_.lowerBody(std::move(frame), &home, bodies_.signatureOf(use)),
                    .syntax = ir::LambdaSyntax::LocalFunction,
                    .isNeverInlined = function.attributes.isNeverInlined,
                    .tag = tags_.tagFor(nullptr, {&function, home.frame->cacheOwner}, blame_)};
  if (const Variable* self = function.member().receiver; self && self->isCaptured)
    classes_.noteTarget(program_.types.substitute(self->type, home.frame->substitution)->erased);
  return {name, std::move(lambda), origins_.of(function)};
}

} // namespace funarg::frontend::csharp

#include "frontend/csharp/lowering/places.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/local_functions.h"

namespace funarg::frontend::csharp {

/// Makes the current block that of `scope`, which may be null.
Atom Places::inScope(const Scope* scope, Fill fill) {
  if (!scope) return fill();
  ScopeState state{scope, current, frame_, scope_};
  const llvm::SaveAndRestore inside(scope_, &state);
  ir::CSharpTraits& traits = module.csharp;

  current->block.where = originOf(scope, current->block.where);
  if (scope->declaresLocals()) traits.declaringScopes.insert(current->block.where.id);
  if (scope->isAroundLoop) traits.loopScopes.insert(current->block.where.id);
  const Atom result = fill();
  localFunctions_.finishGroup(state);
  return result;
}

ScopeState& Places::stateOf(const Scope* scope) {
  ScopeState* state = scope_;
  while (state->scope != scope) state = state->outer;
  return *state;
}

ir::VarId Places::newVariable(const Variable& variable, bool isMutable) {
  const Type* type = program_.types.substitute(variable.type, stateOf(variable.scope).frame->substitution);
  return module.variables.add({variable.name, typeOf(type), origins_.of(variable), isMutable});
}

Place& Places::storageOf(const Variable& variable) {
  ScopeState& state = stateOf(variable.scope);
  Place& place = state.variables[&variable];
  if (place.kind != Place::Unresolved) return place;
  const ir::VarId var = newVariable(variable, true);
  const ir::Variable& declared = module.variables[var];
  state.block->block.stmts.push_back({var, ir::Copy{Atom::zero(declared.type)}, declared.where});
  return place = {Place::Variable, declared.type, var.index};
}

void Places::assign(const Variable& variable, Atom value) {
  if (!variable.scope) {
    frame_->temporaries[&variable] = value;
    return;
  }
  ScopeState& state = stateOf(variable.scope);
  if (state.block != current || state.variables.contains(&variable)) return store(storageOf(variable), value);

  ir::VarId var = value.var();
  const std::vector<ir::Stmt>& stmts = current->block.stmts;
  const bool isJustMade = !stmts.empty() && stmts.back().result == var && module.variables[var].name.empty();
  if (isJustMade && !variable.isReassigned) {
    module.variables[var].name = variable.name;
    module.variables[var].where = origins_.of(variable);
  } else {
    var = newVariable(variable, variable.isReassigned);
    append({var, ir::Copy{value}, where});
    if (!variable.isReassigned && isNotNull(value)) assumeNotNull(var);
  }
  state.variables[&variable] = {Place::Variable, module.variables[var].type, var.index};
}

Place Places::placeOf(const Expr& expr) {
  if (const auto* access = expr.as<FieldAccess>()) {
    const std::optional<Atom> object =
        access->receiver ? std::optional(expressions_.lower(*access->receiver)) : std::nullopt;
    return fieldPlace(object, *access->field, closed(access->owner));
  }
  const ir::TypeId type = typeOf(closed(expr.type));
  if (const auto* element = expr.as<ArrayElement>())
    return {Place::Element, type, 0, {expressions_.lower(*element->array), expressions_.lower(*element->index)}};
  const Variable* variable = expr.variable();
  if (variable->isByReference()) return storageOf(*variable);
  return {.type = type, .variable = variable};
}

Place Places::fieldPlace(std::optional<Atom> object, const Field& field, const Type* owner) {
  const ir::TypeId type = typeOf(program_.typeOfMember(field.type, owner));
  if (object) return {Place::Field, type, representation_.indexOf(field), {*object}};
  functions_.initializeClass(owner, true);
  return {Place::Global, type, representation_.globalFor(field, owner).index};
}

Atom Places::load(const Place& place) {
  if (!place.parts.empty()) checkNotNull(place.parts.front());
  switch (place.kind) {
  case Place::Variable: {
    const ir::VarId var{place.index};
    return module.variables[var].isMutable ? read(var) : var;
  }
  case Place::Global: return emit(place.type, ir::GetGlobal{{place.index}});
  case Place::Field: return getField(place.parts[0], place.index);
  case Place::Element: return emit(place.type, ir::GetElement{place.parts[0], place.parts[1]});
  case Place::Unresolved: break;
  }
  const Variable& variable = *place.variable;
  if (!variable.scope) return frame_->temporaries.at(&variable);
  if (frame_->creation && variable.kind == VariableKind::Receiver) return bodies_.createdObject();
  const Atom value = load(storageOf(variable));
  if (variable.kind == VariableKind::Receiver) assumeNotNull(value);
  return value;
}

void Places::store(const Place& place, Atom value) {
  if (!place.parts.empty()) checkNotNull(place.parts.front());
  switch (place.kind) {
  case Place::Variable: return perform(ir::Assign{{place.index}, value});
  case Place::Global: return perform(ir::SetGlobal{{place.index}, value});
  case Place::Field: return perform(ir::SetField{place.parts[0], place.index, value});
  case Place::Element: return perform(ir::SetElement{place.parts[0], place.parts[1], value});
  case Place::Unresolved: return assign(*place.variable, value);
  }
}

} // namespace funarg::frontend::csharp

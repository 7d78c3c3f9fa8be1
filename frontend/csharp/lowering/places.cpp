#include "frontend/csharp/lowering/places.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/local_functions.h"
#include "frontend/csharp/lowering/objects.h"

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

const Type* Places::typeOfVariable(const Variable& variable) {
  const Frame& frame = variable.scope ? *stateOf(variable.scope).frame : *frame_;
  return program_.types.substitute(variable.type, frame.substitution);
}

bool Places::isMutable(const Variable& variable) {
  if (variable.isReassigned || !variable.isReceiverOfCall) return variable.isReassigned;
  const Type* type = typeOfVariable(variable);
  return type->is(TypeKind::Tuple) || (type->is(TypeKind::Struct) && !type->symbol->isReadonly);
}

ir::VarId Places::newVariable(const Variable& variable, bool isMutable) {
  return module.variables.add({.name = variable.name,
                               .type = typeOf(typeOfVariable(variable)),
                               .where = origins_.of(variable),
                               .isMutable = isMutable,
                               .sourceType = representation_.sourceTypeOf(variable.type)});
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
    if (isMutable(variable)) {
      value = declareMutable(value);
      module.variables[value.var()].sourceType = representation_.sourceTypeOf(variable.type);
    }
    frame_->temporaries[&variable] = value;
    return;
  }
  ScopeState& state = stateOf(variable.scope);
  // A state machine saves no variable that is still zero from its declaration, but must save one that was given zero.
  const bool mayStartAsZero = frame_->function->machineTag && isMutable(variable) && value.constant();
  if (state.block != current || state.variables.contains(&variable) || mayStartAsZero)
    return store(storageOf(variable), value);

  ir::VarId var = value.var();
  const std::vector<ir::Stmt>& stmts = current->block.stmts;
  const bool isJustMade = !stmts.empty() && stmts.back().result == var && module.variables[var].name.empty();
  const bool changes = isMutable(variable);
  if (isJustMade && !changes && !module.variables[var].isMutable) {
    module.variables[var].name = variable.name;
    module.variables[var].where = origins_.of(variable);
  } else {
    var = newVariable(variable, changes);
    append({var, ir::Copy{value}, where});
    if (!changes && isNotNull(value)) assumeNotNull(var);
  }
  state.variables[&variable] = {Place::Variable, module.variables[var].type, var.index};
}

Place Places::placeOf(const Expr& expr) {
  if (const Expr* whole = enclosingValue(expr)) {
    Place place = placeOf(*whole);
    const auto* access = expr.as<FieldAccess>();
    place.path.push_back(access ? representation_.indexOf(*access->field, closed(access->owner))
                                : expr.as<TupleElement>()->index);
    return place;
  }
  if (const auto* access = expr.as<FieldAccess>()) return fieldPlace(*access);
  const ir::TypeId type = typeOf(closed(expr.type));
  if (const auto* element = expr.as<ArrayElement>()) {
    const Atoms parts{expressions_.lower(*element->array), expressions_.lower(*element->index)};
    return {Place::Element,
            module.types.elementType(module.typeOf(parts.front())),
            0,
            parts,
            nullptr,
            closed(element->array->type)};
  }
  if (const auto* target = expr.as<Dereference>())
    return {Place::Address, type, 0, {expressions_.lower(*target->address)}};
  if (expr.variable()) return {.type = type, .variable = expr.variable()};
  return {Place::Address, type, 0, {spill(expressions_.lower(expr))}};
}

Place Places::fieldPlace(const FieldAccess& access) {
  const Type* owner = closed(access.owner);
  const ir::TypeId type = typeOf(typeOfMember(access.field->type, owner));
  if (access.receiver)
    return {Place::Field, type, representation_.indexOf(*access.field, owner), {expressions_.lower(*access.receiver)}};
  functions_.initializeClass(owner, true);
  return {Place::Global, type, representation_.globalFor(*access.field, owner).index};
}

/// The variable is declared in the innermost scope, since the address may leave the expression's own block.
Atom Places::spill(Atom value) {
  const ir::VarId var = hoist(scope_ && scope_->frame == frame_ ? *scope_->block : *current, module.typeOf(value));
  perform(ir::Assign{var, value});
  return emit(module.types.address(module.typeOf(value)), ir::VariableAddress{var});
}

ir::VarId Places::mutableVariableAt(const Place& place) {
  ir::VarId var{place.index};
  if (const Variable* variable = place.variable; variable && variable->scope) {
    if (frame_->creation && variable->kind == VariableKind::Receiver) return {};
    var = {storageOf(*variable).index};
  } else if (variable) {
    if (!frame_->temporaries.contains(variable)) frame_->temporaries[variable] = declareMutable(Atom::zero(place.type));
    var = frame_->temporaries.at(variable).var();
  }
  return var && module.variables[var].isMutable ? var : ir::VarId{};
}

Atom Places::addressOf(const Place& place) {
  if (!place.parts.empty()) checkNotNull(place.parts.front());
  const ir::TypeId type = module.types.address(place.type);
  Atom address;
  switch (place.kind) {
  case Place::Unresolved:
  case Place::Variable: {
    const ir::VarId var = mutableVariableAt(place);
    if (!var) return spill(load(place));
    address = emit(type, ir::VariableAddress{var});
    break;
  }
  case Place::Global: address = emit(type, ir::GlobalAddress{{place.index}}); break;
  case Place::Field: address = emit(type, ir::FieldAddress{place.parts[0], place.index}); break;
  case Place::Element:
    if (place.type != typeOf(place.array->element()))
      unsupported(blame_, "a reference to an element of " + quote(place.array) +
                              ", which the program converts to another array type, is");
    address = emit(type, ir::ElementAddress{place.parts[0], place.parts[1]});
    objects_.requireExactArray(place.parts[0], place.array);
    break;
  case Place::Address: address = place.parts[0]; break;
  }
  ir::TypeId target = place.type;
  for (const uint32_t field : place.path) {
    target = module.types.fieldType(target, field);
    address = emit(module.types.address(target), ir::FieldAddress{address, field});
  }
  return address;
}

Atom Places::load(const Place& place) {
  Atom value = loadWhole(place);
  for (const uint32_t field : place.path) value = getField(value, field);
  return value;
}

Atom Places::loadWhole(const Place& place) {
  if (!place.parts.empty()) checkNotNull(place.parts.front());
  switch (place.kind) {
  case Place::Variable: {
    const ir::VarId var{place.index};
    return module.variables[var].isMutable ? read(var) : var;
  }
  case Place::Global: return emit(place.type, ir::GetGlobal{{place.index}});
  case Place::Field: return getField(place.parts[0], place.index);
  case Place::Element: {
    const Atom element = emit(place.type, ir::GetElement{place.parts[0], place.parts[1]});
    return variance_.holdsObjects(place.array) ? objects_.knownAs(element, place.array->element()) : element;
  }
  case Place::Address: return emit(place.type, ir::Load{place.parts[0]});
  case Place::Unresolved: break;
  }
  const Variable& variable = *place.variable;
  if (!variable.scope) {
    const Atom held = frame_->temporaries.at(&variable);
    return held.var() && module.variables[held.var()].isMutable ? read(held.var()) : held;
  }
  if (frame_->creation && variable.kind == VariableKind::Receiver) return bodies_.createdObject();
  const Atom value = load(storageOf(variable));
  if (variable.kind == VariableKind::Receiver) assumeNotNull(value);
  return value;
}

Atom Places::replacePart(Atom whole, llvm::ArrayRef<uint32_t> path, Atom value) {
  if (path.empty()) return value;
  Atoms fields;
  for (uint32_t index = 0; index < module.types.components(module.typeOf(whole)).size(); ++index)
    fields.push_back(getField(whole, index));
  fields[path.front()] = replacePart(fields[path.front()], path.drop_front(), value);
  return emit(module.typeOf(whole), ir::New{std::move(fields)});
}

/// A struct in a variable is replaced whole, so that it needs no address and can stay in registers.
void Places::store(const Place& place, Atom value) {
  if (place.path.empty()) return storeWhole(place, value);
  if (place.kind != Place::Unresolved && place.kind != Place::Variable)
    return perform(ir::Store{addressOf(place), value});
  const ir::VarId var = mutableVariableAt(place);
  perform(ir::Assign{var, replacePart(read(var), place.path, value)});
}

void Places::storeWhole(const Place& place, Atom value) {
  if (!place.parts.empty()) checkNotNull(place.parts.front());
  switch (place.kind) {
  case Place::Variable: return perform(ir::Assign{{place.index}, value});
  case Place::Global: return perform(ir::SetGlobal{{place.index}, value});
  case Place::Field: return perform(ir::SetField{place.parts[0], place.index, value});
  case Place::Element:
    if (variance_.holdsObjects(place.array))
      value = objects_.asElementOf(place.parts[0], place.parts[1], place.array, value);
    return perform(ir::SetElement{place.parts[0], place.parts[1], value});
  case Place::Address: return perform(ir::Store{place.parts[0], value});
  case Place::Unresolved: return assign(*place.variable, value);
  }
}

} // namespace funarg::frontend::csharp

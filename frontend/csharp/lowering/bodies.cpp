#include "frontend/csharp/lowering/bodies.h"

#include "frontend/csharp/lowering/dead_stores.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/jumps.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"
#include "frontend/csharp/lowering/suspensions.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

Signature BodyLowering::signatureOf(const FunctionUse& use) {
  Substitution substitution = use.substitution();
  if (const Scope* home = use.function->declaringScope)
    substitution.merge(Substitution(places_.stateOf(home).frame->substitution));
  Signature signature{use.function->parameters, program_.types.substitute(use.function->result, substitution)->erased,
                      use.function->resultRefKind};
  for (Parameter& parameter : signature.parameters)
    parameter.type = program_.types.substitute(parameter.type, substitution)->erased;
  if (buildsValue(*use.function)) signature.result = use.owner;
  return signature;
}

/// Lambdas that capture nothing share a target object for each class, or for each generic method.
Frame BodyLowering::memberFrame(const FunctionUse& use) {
  Frame frame{use.function, use.substitution(), runtimeNameOf(use.owner)};
  for (const Function* inner = use.function; inner->parent; inner = inner->parent)
    frame.isInGenericLocalFunction |= !inner->typeParameters.empty();
  const Function& member = use.function->member();
  if (member.typeParameters.empty()) return frame;
  frame.cacheOwner += "." + member.name + "#" + std::to_string(origins_.of(member).id.index);
  for (const TypeParameter* parameter : member.typeParameters)
    frame.cacheOwner += "," + runtimeNameOf(frame.substitution.at(parameter));
  return frame;
}

Frame BodyLowering::nestedFrame(const Function& function, const Frame& outer, const Types& typeArguments) {
  Frame frame{&function, outer.substitution, outer.cacheOwner,
              outer.isInGenericLocalFunction || !typeArguments.empty()};
  for (const auto& [parameter, type] : llvm::zip(function.typeParameters, typeArguments))
    frame.substitution[parameter] = type;
  return frame;
}

ir::Block BodyLowering::lowerBody(Frame frame, ScopeState* outer, const Signature& signature) {
  const Function& function = *frame.function;
  frame.result = signature.result;
  if (!function.owner->isLibrary) markDeadStores(function);
  const llvm::SaveAndRestore inFrame(frame_, &frame);
  const llvm::SaveAndRestore inOuter(scope_, outer);
  const llvm::SaveAndRestore at(where, origins_.of(function));
  // A local function may be called from where nothing that is known here holds.
  auto known = std::exchange(notNull, {});

  const auto finish = [&] {
    if (function.result == program_.voidType) returnWith({});
    end(ir::Unreachable{});
    return Atom();
  };
  const auto lowerStatements = [&] {
    frame.body = current;
    bindParameters(signature);
    if (function.machineTag) suspensions_.begin();
    if (!function.parent &&
        (function.isStatic || function.kind == FunctionKind::Constructor || function.owner->self->isValue()))
      functions_.initializeClass(closed(function.owner->self), false);
    if (!frame.creation) {
      jumps_.lowerList(function.body);
      return finish();
    }
    for (const ir::Field& field : module.types.record(typeOf(frame.creation->type)).fields)
      frame.creation->fields.push_back(Atom::zero(field.type));
    frame.creation->block = current;
    jumps_.lowerList(llvm::ArrayRef(function.body).drop_back());
    const Block& body = *function.body.back()->as<Block>();
    const auto lowerInner = [&] {
      frame.creation->block = current;
      jumps_.lowerList(body.statements);
      return finish();
    };
    if (!body.scope->declaresLocals() && body.scope->functions.empty()) return lowerInner();
    perform(ir::Nested{{}, block([&] { return places_.inScope(body.scope, lowerInner); })});
    end(ir::Unreachable{});
    return Atom();
  };
  ir::Block body = block([&] { return places_.inScope(function.scope, lowerStatements); });
  if (const auto* last = std::get_if<ir::Return>(&body.exit)) body.exit = ir::Yield{last->value};
  notNull = std::move(known);
  return body;
}

void BodyLowering::bindParameters(const Signature& signature) {
  const Function& function = *frame_->function;
  std::vector<ir::VarId>& params = current->block.params;
  if (buildsValue(function)) {
    places_.storageOf(*function.receiver);
  } else if (function.receiver && !frame_->creation) {
    const ir::VarId self = params.emplace_back(places_.newVariable(*function.receiver, false));
    module.variables[self].isReceiver = function.receiver->refKind == RefKind::None;
    scope_->variables[function.receiver] = {Place::Variable, module.variables[self].type, self.index};
    assumeNotNull(self);
  }
  for (const auto& [variable, represented] : llvm::zip(function.parameterVariables, signature.parameters)) {
    const Type* given = passedAs(represented.type, represented.refKind)->erased;
    const Type* type = closed(variable->type);
    if (given != type) {
      places_.assign(*variable, objects_.convert(params.emplace_back(module.newVariable(typeOf(given))), given, type));
      continue;
    }
    const ir::VarId param = params.emplace_back(places_.newVariable(*variable, false));
    if (places_.isMutable(*variable))
      places_.assign(*variable, param);
    else
      scope_->variables[variable] = {Place::Variable, typeOf(type), param.index};
  }
}

void BodyLowering::returnWith(Atom value) {
  if (current->hasEnded) return;
  const Function& function = *frame_->function;
  if (frame_->creation) return end(ir::Return{createdObject()});
  if (buildsValue(function)) return end(ir::Return{places_.load(places_.storageOf(*function.receiver))});
  end(ir::Return{objects_.convert(value, closed(function.result), frame_->result->erased)});
}

/// If one does, `this` must be a parameter, so the object is made before its constructors run.
bool BodyLowering::capturesThisInConstructors(const Type* type) {
  const auto captures = [](const Function* constructor) { return constructor->receiver->isCaptured; };
  return !type->symbol->isLibrary && llvm::any_of(program_.membersOf(type->symbol).constructors, captures);
}

/// Makes the object at its constructor's first real use of it, so that fields stored until then are never assigned.
Atom BodyLowering::createdObject() {
  Creation& creation = *frame_->creation;
  if (!creation.object) {
    creation.object = module.newVariable(typeOf(creation.type));
    creation.block->block.stmts.push_back({creation.object->var(), ir::New{creation.fields}, atCaller()});
    notNull.insert(creation.object->var());
    classes_.noteAllocation(creation.object->var(), creation.type);
  }
  return *creation.object;
}

/// The value that a field of `this` will be made with, if the object is not made yet and this code always runs.
Atom* BodyLowering::unmadeField(const FieldAccess& access) {
  std::optional<Creation>& creation = frame_->creation;
  if (!creation || creation->object || creation->block != current || !access.receiver ||
      access.receiver->variable() != frame_->function->receiver)
    return nullptr;
  return &creation->fields[representation_.indexOf(*access.field, creation->type)];
}

} // namespace funarg::frontend::csharp

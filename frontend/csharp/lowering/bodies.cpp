#include "frontend/csharp/lowering/bodies.h"

#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/dead_stores.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"
#include "frontend/csharp/lowering/statements.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

/// With the types closed, and without the parameters that are aliases.
Signature BodyLowering::signatureOf(const FunctionUse& use, const Aliases& aliases) {
  Substitution substitution = use.substitution();
  if (const Scope* home = use.function->declaringScope)
    substitution.merge(Substitution(places_.stateOf(home).frame->substitution));
  Signature signature{{}, program_.types.substitute(use.function->result, substitution)->erased};
  for (const auto& [index, parameter] : llvm::enumerate(use.function->parameters)) {
    if (!aliases.empty() && aliases[index]) continue;
    signature.parameters.push_back(parameter);
    signature.parameters.back().type = program_.types.substitute(parameter.type, substitution)->erased;
  }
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

ir::Block BodyLowering::lowerBody(Frame frame, ScopeState* outer, const Signature& signature, const Aliases& aliases) {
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
    bindParameters(signature, aliases);
    if (!function.parent && (function.isStatic || function.kind == FunctionKind::Constructor))
      functions_.initializeClass(closed(function.owner->self), false);
    if (!frame.creation) {
      for (const Stmt* stmt : function.body) statements_.lowerStatement(*stmt);
      return finish();
    }
    for (const ir::Field& field : module.types.record(typeOf(frame.creation->type)).fields)
      frame.creation->fields.push_back(Atom::zero(field.type));
    frame.creation->block = current;
    for (const Stmt* stmt : llvm::drop_end(function.body)) statements_.lowerStatement(*stmt);
    const Block& body = *function.body.back()->as<Block>();
    const auto lowerInner = [&] {
      frame.creation->block = current;
      for (const Stmt* stmt : body.statements) statements_.lowerStatement(*stmt);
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

void BodyLowering::bindParameters(const Signature& signature, const Aliases& aliases) {
  const Function& function = *frame_->function;
  std::vector<ir::VarId>& params = current->block.params;
  if (function.receiver && !frame_->creation) {
    const ir::VarId self = params.emplace_back(places_.newVariable(*function.receiver, false));
    module.variables[self].isReceiver = !calls_.isLoweringInPlace();
    scope_->variables[function.receiver] = {Place::Variable, module.variables[self].type, self.index};
    assumeNotNull(self);
  }
  auto represented = signature.parameters.begin();
  for (const auto& [index, variable] : llvm::enumerate(function.parameterVariables)) {
    if (!aliases.empty() && aliases[index]) {
      Place& place = scope_->variables[variable] = *aliases[index];
      place.isAlias = true;
      for (Atom& part : place.parts) part = params.emplace_back(module.newVariable(module.typeOf(part)));
      continue;
    }
    const Type* given = (represented++)->type->erased;
    const Type* type = closed(variable->type);
    if (variable->isByReference()) frame_->copiedOut.push_back(variable);
    if (variable->refKind == RefKind::Out) continue;
    if (given != type) {
      places_.assign(*variable, objects_.convert(params.emplace_back(module.newVariable(typeOf(given))), given, type));
      continue;
    }
    const ir::VarId param = params.emplace_back(places_.newVariable(*variable, false));
    if (variable->isReassigned)
      places_.assign(*variable, param);
    else
      scope_->variables[variable] = {Place::Variable, typeOf(type), param.index};
  }
}

void BodyLowering::returnWith(Atom value) {
  if (current->hasEnded) return;
  Atoms results{frame_->creation ? createdObject()
                                 : objects_.convert(value, closed(frame_->function->result), frame_->result->erased)};
  if (frame_->copiedOut.empty()) return end(ir::Return{results.front()});
  for (const Variable* variable : frame_->copiedOut) results.push_back(places_.load(places_.storageOf(*variable)));
  end(ir::Return{tupleOf(std::move(results))});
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
  }
  return *creation.object;
}

/// The value that a field of `this` will be made with, if the object is not made yet and this code always runs.
Atom* BodyLowering::unmadeField(const FieldAccess& access) {
  std::optional<Creation>& creation = frame_->creation;
  if (!creation || creation->object || creation->block != current || !access.receiver ||
      access.receiver->variable() != frame_->function->receiver)
    return nullptr;
  return &creation->fields[representation_.indexOf(*access.field)];
}

} // namespace funarg::frontend::csharp

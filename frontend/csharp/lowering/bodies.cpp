// Lowers the bodies of methods, constructors, lambdas and local functions.
#include "frontend/csharp/binding/dead_stores.h"
#include "frontend/csharp/lowering/lowerer.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

/// With the types closed, and without the parameters that are aliases.
Signature Lowerer::signatureOf(const FunctionUse& use, const Aliases& aliases) {
  Substitution substitution = use.substitution();
  if (const Scope* home = use.function->declaringScope)
    substitution.merge(Substitution(stateOf(home).frame->substitution));
  Signature signature{{}, program_.types.substitute(use.function->result, substitution)->erased};
  for (const auto& [index, parameter] : llvm::enumerate(use.function->parameters)) {
    if (!aliases.empty() && aliases[index]) continue;
    signature.parameters.push_back(parameter);
    signature.parameters.back().type = program_.types.substitute(parameter.type, substitution)->erased;
  }
  return signature;
}

/// Lambdas that capture nothing share a target object for each class, or for each generic method.
Frame Lowerer::memberFrame(const FunctionUse& use) {
  Frame frame{use.function, use.substitution(), runtimeNameOf(use.owner)};
  for (const Function* inner = use.function; inner->parent; inner = inner->parent)
    frame.isInGenericLocalFunction |= !inner->typeParameters.empty();
  const Function& member = use.function->member();
  if (member.typeParameters.empty()) return frame;
  frame.cacheOwner +=
      "." + member.name + "@" + std::to_string(member.where.line) + ":" + std::to_string(member.where.column);
  for (const TypeParameter* parameter : member.typeParameters)
    frame.cacheOwner += "," + runtimeNameOf(frame.substitution.at(parameter));
  return frame;
}

Frame Lowerer::nestedFrame(const Function& function, const Frame& outer, const Types& typeArguments) {
  Frame frame{&function, outer.substitution, outer.cacheOwner,
              outer.isInGenericLocalFunction || !typeArguments.empty()};
  for (const auto& [parameter, type] : llvm::zip(function.typeParameters, typeArguments))
    frame.substitution[parameter] = type;
  return frame;
}

ir::Block Lowerer::lowerBody(Frame frame, ScopeState* outer, const Signature& signature, const Aliases& aliases) {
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
      initializeClass(closed(function.owner->self), false);
    if (!frame.creation) {
      for (const Stmt* stmt : function.body) lower(*stmt);
      return finish();
    }
    for (const ir::Field& field : module.types.record(typeOf(frame.creation->type)).fields)
      frame.creation->fields.push_back(Atom::zero(field.type));
    frame.creation->block = current;
    for (const Stmt* stmt : llvm::drop_end(function.body)) lower(*stmt);
    const Block& body = *function.body.back()->as<Block>();
    const auto lowerInner = [&] {
      frame.creation->block = current;
      for (const Stmt* stmt : body.statements) lower(*stmt);
      return finish();
    };
    if (!body.scope->declaresLocals() && body.scope->functions.empty()) return lowerInner();
    perform(ir::Nested{{}, block([&] { return inScope(body.scope, lowerInner); })});
    end(ir::Unreachable{});
    return Atom();
  };
  ir::Block body = block([&] { return inScope(function.scope, lowerStatements); });
  if (const auto* last = std::get_if<ir::Return>(&body.exit)) body.exit = ir::Yield{last->value};
  notNull = std::move(known);
  return body;
}

void Lowerer::bindParameters(const Signature& signature, const Aliases& aliases) {
  const Function& function = *frame_->function;
  std::vector<ir::VarId>& params = current->block.params;
  if (function.receiver && !frame_->creation) {
    const ir::VarId self = params.emplace_back(newVariable(*function.receiver, false));
    module.variables[self].isReceiver = inPlace_.empty();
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
      assign(*variable, convert(params.emplace_back(module.newVariable(typeOf(given))), given, type));
      continue;
    }
    const ir::VarId param = params.emplace_back(newVariable(*variable, false));
    if (variable->isReassigned)
      assign(*variable, param);
    else
      scope_->variables[variable] = {Place::Variable, typeOf(type), param.index};
  }
}

void Lowerer::returnWith(Atom value) {
  if (current->hasEnded) return;
  Atoms results{frame_->creation ? createdObject()
                                 : convert(value, closed(frame_->function->result), frame_->result->erased)};
  if (frame_->copiedOut.empty()) return end(ir::Return{results.front()});
  for (const Variable* variable : frame_->copiedOut) results.push_back(load(storageOf(*variable)));
  end(ir::Return{tupleOf(std::move(results))});
}

/// If one does, `this` must be a parameter, so the object is made before its constructors run.
bool Lowerer::capturesThisInConstructors(const Type* type) {
  const auto captures = [](const Function* constructor) { return constructor->receiver->isCaptured; };
  return !type->symbol->isLibrary && llvm::any_of(program_.membersOf(type->symbol).constructors, captures);
}

/// Makes the object at its constructor's first real use of it, so that fields stored until then are never assigned.
Atom Lowerer::createdObject() {
  Creation& creation = *frame_->creation;
  if (!creation.object) {
    creation.object = module.newVariable(typeOf(creation.type));
    creation.block->block.stmts.push_back({creation.object->var(), ir::New{creation.fields}, atCaller()});
    notNull.insert(creation.object->var());
  }
  return *creation.object;
}

/// The value that a field of `this` will be made with, if the object is not made yet and this code always runs.
Atom* Lowerer::unmadeField(const FieldAccess& access) {
  std::optional<Creation>& creation = frame_->creation;
  if (!creation || creation->object || creation->block != current || !access.receiver ||
      access.receiver->variable() != frame_->function->receiver)
    return nullptr;
  return &creation->fields[representation_.indexOf(*access.field)];
}

/// A scope's local functions go just before the first statement that uses one. The variables that they capture and
/// that are not declared by then are hoisted before them.
void Lowerer::startRun(ScopeState& state) {
  if (std::exchange(state.hasRun, true)) return;
  std::vector<FunctionUse> plain;
  for (Function* function : state.scope->functions) {
    if (function->typeParameters.empty()) {
      const Type* owner = program_.types.substitute(function->owner->self, state.frame->substitution);
      const FunctionUse& use = plain.emplace_back(FunctionUse{function, owner});
      state.functions[use] = nameFor(use);
      continue;
    }
    // Instantiations join the run later, when it is too late to hoist.
    for (const Variable* variable : function->footprint.captures) storageOf(*variable);
  }
  for (const FunctionUse& use : plain) {
    ir::Stmt lowered = lowerLocalFunction(state.functions[use], use);
    state.run.push_back(std::move(lowered));
  }
  llvm::move(state.run, std::back_inserter(state.block->block.stmts));
  state.runEnd = state.block->block.stmts.size();
}

/// Local functions that nothing uses still capture, so a generic one is lowered for some type or other.
void Lowerer::finishRun(ScopeState& state) {
  startRun(state);
  for (Function* function : state.scope->functions) {
    FunctionUse use{function};
    const auto first = state.functions.lower_bound(use);
    if (first != state.functions.end() && first->first.function == function) continue;
    use.owner = closed(function->owner->self);
    for (const TypeParameter* parameter : function->typeParameters) use.typeArguments.push_back(standInFor(*parameter));
    localFunction(use);
  }
}

const Type* Lowerer::standInFor(const TypeParameter& parameter) {
  if (parameter.isDelegate) return program_.libraryType("Action");
  return parameter.isValue || parameter.isEnum ? program_.libraryType("StringComparison") : program_.objectType;
}

ir::VarId Lowerer::localFunction(const FunctionUse& use) {
  ScopeState& state = stateOf(use.function->declaringScope);
  startRun(state);
  ir::VarId& name = state.functions[use];
  if (name) return name;
  countInstantiation(use);
  name = nameFor(use);
  joinRun(state, lowerLocalFunction(name, use));
  return name;
}

void Lowerer::joinRun(ScopeState& state, ir::Stmt function) {
  std::vector<ir::Stmt>& stmts = state.runEnd ? state.block->block.stmts : state.run;
  stmts.insert(state.runEnd ? stmts.begin() + (*state.runEnd)++ : stmts.end(), std::move(function));
}

ir::VarId Lowerer::nameFor(const FunctionUse& use) {
  ir::FunctionType type = representation_.functionTypeOf(signatureOf(use));
  return module.variables.add(
      {use.function->name, module.types.function(std::move(type.params), type.result), origins_.of(*use.function)});
}

ir::Stmt Lowerer::lowerLocalFunction(ir::VarId name, const FunctionUse& use, const Aliases& aliases) {
  const Function& function = *use.function;
  ScopeState* home = function.declaringScope ? &stateOf(function.declaringScope) : nullptr;
  Frame frame = home ? nestedFrame(function, *home->frame, use.typeArguments) : memberFrame(use);
  ir::Block body = lowerBody(std::move(frame), home, signatureOf(use, aliases), aliases);
  ir::Lambda lambda{.body = std::move(body),
                    .syntax = ir::LambdaSyntax::LocalFunction,
                    .isNeverInlined = function.attributes.isNeverInlined};
  return {name, std::move(lambda), origins_.of(function)};
}

} // namespace funarg::frontend::csharp

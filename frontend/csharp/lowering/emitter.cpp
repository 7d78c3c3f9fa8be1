// The emitter's operations.
#include "frontend/csharp/lowering/emitter.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {

ir::VarId Emitter::emit(ir::TypeId type, ir::Op op) {
  const ir::VarId result = module.newVariable(type);
  append({result, std::move(op), where});
  return result;
}

void Emitter::append(ir::Stmt stmt) {
  if (std::exchange(current->hasEnded, false))
    perform(ir::Nested{{}, {.exit = std::exchange(current->block.exit, {}), .where = where}});
  current->block.stmts.push_back(std::move(stmt));
}

ir::VarId Emitter::emitFresh(ir::TypeId type, ir::Op op) {
  const ir::VarId result = emit(type, std::move(op));
  assumeNotNull(result);
  return result;
}

ir::VarId Emitter::getField(Atom object, uint32_t field) {
  return emit(module.types.fieldType(module.typeOf(object), field), ir::GetField{object, field});
}

ir::VarId Emitter::call(ir::FuncId callee, Atoms args) {
  return emit(module.functions[callee].result, ir::Call{callee, std::move(args)});
}

ir::VarId Emitter::tupleOf(Atoms elements) {
  std::vector<ir::TypeId> types;
  for (const Atom& element : elements) types.push_back(module.typeOf(element));
  return emit(module.types.tuple(std::move(types)), ir::New{std::move(elements)});
}

ir::VarId Emitter::declareMutable(Atom value) {
  const ir::VarId var = emit(module.typeOf(value), ir::Copy{value});
  module.variables[var].isMutable = true;
  return var;
}

Atom Emitter::resize(Atom number, ir::TypeId type) {
  return module.typeOf(number) == type ? number : prim(type, ir::PrimOp::Convert, {number});
}

void Emitter::end(ir::Exit exit) {
  if (!std::exchange(current->hasEnded, true)) current->block.exit = exit;
}

ir::VarId Emitter::hoist(OpenBlock& outer, ir::TypeId type) {
  const ir::VarId var = module.variables.add({.type = type, .isMutable = true});
  outer.block.stmts.push_back({var, ir::Copy{Atom::zero(type)}, where});
  return var;
}

Atom Emitter::cast(Atom object, ir::TypeId type) {
  if (module.typeOf(object) == type) return object;
  if (object == Atom::zero(module.typeOf(object))) return Atom::zero(type);
  return isNotNull(object) ? emitFresh(type, ir::Cast{object}) : emit(type, ir::Cast{object});
}

ir::Block Emitter::block(Fill fill, std::vector<ir::VarId> params) {
  OpenBlock open{{.params = std::move(params), .where = where}};
  const llvm::SaveAndRestore inside(current, &open);
  end(ir::Yield{fill()});
  for (const ir::VarId var : open.checked) notNull.erase(var);
  return std::move(open.block);
}

void Emitter::splice(ir::Block inner) {
  for (ir::Stmt& stmt : inner.stmts) append(std::move(stmt));
  if (!std::holds_alternative<ir::Yield>(inner.exit)) end(inner.exit);
}

Atom Emitter::branch(ir::TypeId type, Atom condition, Fill then, Fill otherwise) {
  return emit(type, ir::If{condition, block(then), block(otherwise)});
}

ir::Block Emitter::statements(llvm::function_ref<void()> fill, std::vector<ir::VarId> params) {
  const auto run = [&] {
    fill();
    return Atom();
  };
  return block(run, std::move(params));
}

void Emitter::when(Atom condition, llvm::function_ref<void()> then) {
  perform(ir::If{condition, statements(then), {.where = where}});
}

bool Emitter::isNotNull(Atom reference) const {
  return reference.var() ? notNull.contains(reference.var()) : reference.constant()->bits != 0;
}

void Emitter::assumeNotNull(Atom reference) {
  if (reference.var() && notNull.insert(reference.var()).second) current->checked.push_back(reference.var());
}

void Emitter::checkNotNull(Atom reference) {
  if (isNotNull(reference) || !module.types.isReference(module.typeOf(reference))) return;
  perform(ir::Prim{ir::PrimOp::CheckNotNull, {reference}});
  assumeNotNull(reference);
}

} // namespace funarg::frontend::csharp

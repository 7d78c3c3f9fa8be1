#include "jit/codegen/survey.h"

#include "ir/traverse.h"

namespace funarg::jit::codegen {

Survey::Survey(const ir::Module& module) {
  if (module.textClass) classedTypes.emplace(ir::textType, module.textClass);
  for (const ir::Function& function : module.functions)
    ir::walk(function.body, [&](const ir::Stmt& stmt) { note(module, stmt); });
}

void Survey::note(const ir::Module& module, const ir::Stmt& stmt) {
  if (const auto* bind = stmt.as<ir::Bind>()) boundCode[module.typeOf(bind->closure)] = bind->code;
  if (const auto* prim = stmt.as<ir::Prim>()) {
    observesLiveness |= prim->op == ir::PrimOp::LiveBytes || prim->op == ir::PrimOp::ReadWeak;
    if (prim->op == ir::PrimOp::IsNull || prim->op == ir::PrimOp::CheckNotNull)
      testedForNull.insert(module.typeOf(prim->args.front()));
  }

  const auto noteClass = [&](const auto* make) {
    if (make && make->ofClass) classedTypes.emplace(module.typeOf(stmt.result), make->ofClass);
  };
  noteClass(stmt.as<ir::New>());
  noteClass(stmt.as<ir::NewArray>());
  noteClass(stmt.as<ir::ArrayOf>());

  if (const auto* address = stmt.as<ir::VariableAddress>()) frameVariables.insert(address->var);
  if (const auto* address = stmt.as<ir::GlobalAddress>()) addressedGlobals.insert(address->global);
  if (const auto* address = stmt.as<ir::ElementAddress>()) addressedSequences.insert(module.typeOf(address->sequence));
  if (const auto* address = stmt.as<ir::FieldAddress>())
    addressedFields.emplace(declaringRecord(module.types, module.typeOf(address->object), address->field),
                            address->field);

  if (const auto* attempt = stmt.as<ir::Try>(); attempt && attempt->filter) noteFilter(module, *attempt->filter);
}

void Survey::noteFilter(const ir::Module& module, const ir::Block& filter) {
  std::unordered_set<ir::VarId> known;
  ir::walkBlocks(filter, [&](const ir::Block& block) {
    known.insert(block.params.begin(), block.params.end());
    for (const ir::Stmt& stmt : block.stmts) known.insert(stmt.result);
  });
  std::vector<ir::VarId>& captures = filterCaptures[&filter];
  ir::walkUses(filter, [&](ir::VarId var) {
    if (!known.insert(var).second) return;
    captures.push_back(var);
    if (module.variables[var].isMutable) frameVariables.insert(var);
  });
}

ir::TypeId declaringRecord(const ir::TypeTable& types, ir::TypeId record, uint32_t field) {
  const auto* definition = types.as<ir::RecordType>(record);
  const bool isInherited = definition && definition->base && field < types.record(definition->base).fields.size();
  return isInherited ? declaringRecord(types, definition->base, field) : record;
}

} // namespace funarg::jit::codegen

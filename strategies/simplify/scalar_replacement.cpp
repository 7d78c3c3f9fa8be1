#include "strategies/simplify/scalar_replacement.h"

#include "ir/builder.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"

#include <set>
#include <utility>

namespace funarg::strategies {

using namespace ir;

namespace {

/// `let o = Wrap(null); ...; o.inner = x;` becomes `...; let o = Wrap(x);` if nothing in between mentions `o`.
bool foldStoresIn(Block& block) {
  std::unordered_map<VarId, Stmt*> unseen;
  const auto see = [&](VarId var) { unseen.erase(var); };
  bool folded = false;
  for (Stmt& stmt : block.stmts) {
    if (const auto* store = stmt.as<SetField>()) {
      see(store->value.var());
      if (const auto object = unseen.find(store->object.var()); object != unseen.end()) {
        object->second->as<New>()->fields[store->field] = store->value;
        stmt = std::exchange(*object->second, {});
        folded = true;
      }
    }
    if (!unseen.empty()) {
      forEachUse(stmt.op, see);
      forEachBlock(stmt.op, [&](const Block& inner) { walkUses(inner, see); });
    }
    if (const auto* made = stmt.as<New>(); made && made->ofClass) unseen[stmt.result] = &stmt;
  }
  if (folded) std::erase_if(block.stmts, [](const Stmt& stmt) { return !stmt.result; });
  return folded;
}

} // namespace

namespace {

bool isSmallStruct(const TypeTable& types, TypeId type) {
  constexpr size_t maxFields = 8;
  const auto* record = types.as<RecordType>(type);
  return record && record->form == RecordForm::Value && record->kind == ObjectKind::Data &&
         record->fields.size() <= maxFields;
}

std::unordered_set<VarId> findStructsToSplit(const Module& module, const Block& body) {
  std::unordered_set<VarId> built, found;
  walk(body, [&](const Stmt& stmt) {
    if (stmt.as<New>() && isSmallStruct(module.types, module.typeOf(stmt.result))) built.insert(stmt.result);
    if (const auto* assignment = stmt.as<Assign>(); assignment && built.contains(assignment->value.var()))
      found.insert(assignment->var);
  });
  if (!found.empty())
    for (const VarId exposed : findExposedVariables(body)) found.erase(exposed);
  return found;
}

} // namespace

bool splitStructVariables(Module& module, Block& body) {
  const std::unordered_set<VarId> split = findStructsToSplit(module, body);
  if (split.empty()) return false;
  std::unordered_map<VarId, std::vector<VarId>> fieldsOf;
  rewrite(module, body, [&](Stmt& stmt, Builder& builder) {
    if (split.contains(stmt.result)) {
      const std::vector<Field>& fields = module.types.record(module.typeOf(stmt.result)).fields;
      for (uint32_t index = 0; index < fields.size(); ++index)
        fieldsOf[stmt.result].push_back(
            builder.declare(builder.getField(stmt.as<Copy>()->value, index), fields[index].name));
      return true;
    }
    const VarId* var = variableOf(stmt.op);
    if (!var || !split.contains(*var)) return false;
    const std::vector<VarId>& fields = fieldsOf.at(*var);
    if (const auto* assignment = stmt.as<Assign>()) {
      for (uint32_t index = 0; index < fields.size(); ++index)
        builder.perform(Assign{fields[index], builder.getField(assignment->value, index)});
      stmt.op = Copy{};
      return false;
    }
    New whole;
    for (const VarId field : fields) whole.fields.emplace_back(builder.read(field));
    stmt.op = std::move(whole);
    return false;
  });
  return true;
}

bool foldInitialStores(Block& body) {
  bool folded = false;
  walkBlocks(body, [&](Block& block) { folded |= foldStoresIn(block); });
  return folded;
}

bool replaceLocalObjects(Module& module, Block& body) {
  UseCounts otherUses = countUses(body);
  std::set<std::pair<VarId, uint32_t>> assigned;
  walk(body, [&](const Stmt& stmt) {
    if (const auto* load = stmt.as<GetField>()) --otherUses[load->object.var()];
    if (const auto* store = stmt.as<SetField>()) {
      --otherUses[store->object.var()];
      assigned.emplace(store->object.var(), store->field);
    }
  });

  bool hasRevealed = false;
  std::unordered_map<VarId, std::vector<VarId>> fieldsOf;
  rewrite(module, body, [&](Stmt& stmt, Builder& builder) {
    if (const auto* made = stmt.as<New>(); made && otherUses[stmt.result] == 0) {
      std::vector<VarId>& fields = fieldsOf[stmt.result];
      for (uint32_t index = 0; index < made->fields.size(); ++index) {
        fields.push_back(builder.declare(made->fields[index], module.variables[stmt.result].name));
        // A constructor that is still called elsewhere makes the type's field count as assigned, though this one is
        // not.
        if (!made->ofClass || assigned.contains({stmt.result, index})) continue;
        module.variables[fields.back()].isMutable = false;
        hasRevealed = true;
      }
      return true;
    }
    if (const auto* load = stmt.as<GetField>(); load && fieldsOf.contains(load->object.var())) {
      const VarId field = fieldsOf[load->object.var()][load->field];
      stmt.op = module.variables[field].isMutable ? Op(Read{field}) : Op(Copy{field});
    }
    if (const auto* store = stmt.as<SetField>(); store && fieldsOf.contains(store->object.var()))
      stmt.op = Assign{fieldsOf[store->object.var()][store->field], store->value};
    return false;
  });
  return hasRevealed;
}

} // namespace funarg::strategies

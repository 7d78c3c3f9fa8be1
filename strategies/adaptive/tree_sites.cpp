#include "strategies/adaptive/tree_sites.h"

#include "ir/traverse.h"
#include "strategies/analysis/effects.h"
#include "strategies/analysis/hierarchy.h"
#include "strategies/analysis/indirect_calls.h"
#include "strategies/analysis/record_uses.h"

namespace funarg::strategies {

using namespace ir;

namespace {

/// Whether the code would do as well with a record of another type: it only reads it, binds it and calls itself.
bool keepsClosureToItself(const Module& module, FuncId code) {
  const Block& body = module.functions[code].body;
  const VarId closure = body.params.front();
  uint32_t plainUses = 0;
  walk(body, [&](const Stmt& stmt) {
    if (const auto* load = stmt.as<GetField>()) plainUses += load->object == closure;
    if (const auto* bind = stmt.as<Bind>()) plainUses += bind->closure == closure;
    if (const auto* call = stmt.as<Call>()) plainUses += call->callee == code && call->args.front() == closure;
  });
  return countUses(body)[closure] == plainUses;
}

/// The closure records that are made and bound in adjoining statements, and have no other use.
std::unordered_set<VarId> findRecordsBoundAtOnce(const Block& body) {
  std::unordered_set<VarId> records;
  UseCounts uses = countUses(body);
  walkBlocks(body, [&](const Block& block) {
    for (size_t index = 1; index < block.stmts.size(); ++index) {
      const VarId record = block.stmts[index - 1].result;
      const auto* bind = block.stmts[index].as<Bind>();
      if (bind && bind->closure == record && uses[record] == 1) records.insert(record);
    }
  });
  return records;
}

} // namespace

TreeSites::TreeSites(const Module& module) : module_(module) {
  // A test of a code pointer, as in the equality of delegates, would miss a copy of the code.
  std::unordered_set<FuncId> tested;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* bind = stmt.as<Bind>()) codeOfClosure_[module.typeOf(bind->closure)] = bind->code;
      if (const auto* test = stmt.as<IfBound>()) tested.insert(test->code);
    });
  std::unordered_set<FuncId> copyable;
  for (const auto& [closure, code] : codeOfClosure_)
    if (!tested.contains(code) && keepsClosureToItself(module, code)) copyable.insert(code);

  const CalledFields called = surveyCalls();
  const RecordUses records(module);
  for (const Function& function : module.functions) {
    const std::unordered_set<VarId> boundAtOnce = findRecordsBoundAtOnce(function.body);
    walk(function.body, [&](const Stmt& stmt) {
      const std::optional<NodeKind> kind = kindMadeBy(stmt);
      if (!kind || stmt.as<New>()->placement != Placement::Heap) return;
      if (kind->code && !(copyable.contains(kind->code) && boundAtOnce.contains(stmt.result))) return;
      for (uint32_t field = 0; field < stmt.as<New>()->fields.size(); ++field)
        if (called.contains({declarerOf(module.types, kind->type, field), field}) &&
            !records.isAssigned(kind->type, field))
          children_[stmt.result].push_back(field);
    });
  }
}

TreeSites::CalledFields TreeSites::surveyCalls() {
  Flow flow(module_, Flow::NominalTypes::Split);
  CalledFields called;
  std::unordered_map<VarId, CalledFields::value_type> loadedFrom;
  for (const Function& function : module_.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* load = stmt.as<GetField>())
        loadedFrom[stmt.result] = {declarerOf(module_.types, module_.typeOf(load->object), load->field), load->field};
      if (const auto* cast = stmt.as<Cast>(); cast && loadedFrom.contains(cast->object.var()))
        loadedFrom[stmt.result] = loadedFrom.at(cast->object.var());
      const Atom* callee = calleeOf(stmt);
      if (!callee || !loadedFrom.contains(callee->var())) return;
      called.insert(loadedFrom.at(callee->var()));
      if (countTargets(flow, stmt) > 1) polymorphicCalls_.insert(stmt.result);
    });
  return called;
}

std::optional<NodeKind> TreeSites::kindMadeBy(const Stmt& stmt) const {
  const auto* made = stmt.as<New>();
  if (!made) return std::nullopt;
  const TypeId type = module_.typeOf(stmt.result);
  if (made->ofClass) return NodeKind{.type = type, .ofClass = made->ofClass};
  const auto code = codeOfClosure_.find(type);
  return code == codeOfClosure_.end() ? std::nullopt : std::optional(NodeKind{type, code->second});
}

const std::vector<uint32_t>* TreeSites::childrenAt(VarId site) const {
  const auto found = children_.find(site);
  return found == children_.end() ? nullptr : &found->second;
}

} // namespace funarg::strategies

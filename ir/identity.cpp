#include "ir/identity.h"

#include "ir/scopes.h"
#include "ir/traverse.h"

#include <unordered_set>

namespace funarg::ir {
namespace {

bool isPrim(const Stmt& stmt, PrimOp op) {
  const auto* prim = stmt.as<Prim>();
  return prim && prim->op == op;
}

/// The scope whose display class .NET would make the lambda's target, if there is one.
ScopeId targetScope(const Module& module, const ScopeTree& tree, const Reach& reach) {
  if (!reach.scopes.empty()) return reach.scopes.front();
  if (!reach.receiver) return {};
  const ScopeId outermost = tree.variable(reach.receiver).scope;
  return capturedState(module, tree, outermost).empty() ? ScopeId{} : outermost;
}

} // namespace

std::set<TypeId> comparedTypes(const Module& module) {
  std::vector<TypeId> pending;
  std::map<TypeId, std::set<TypeId>> receiverTypes;
  for (const Function& function : module.functions) {
    walk(function.body, [&](const Stmt& stmt) {
      if (isPrim(stmt, PrimOp::SameFunction) || isPrim(stmt, PrimOp::FunctionHash) ||
          isPrim(stmt, PrimOp::FunctionReceiver))
        pending.push_back(module.typeOf(stmt.as<Prim>()->args[0]));
      if (const auto* group = stmt.as<FunctionRef>(); group && group->receiver)
        receiverTypes[module.typeOf(stmt.result)].insert(module.typeOf(*group->receiver));
    });
  }

  std::set<TypeId> compared;
  while (!pending.empty()) {
    const TypeId type = pending.back();
    pending.pop_back();
    if (module.types.as<FunctionType>(type) && compared.insert(type).second)
      pending.insert(pending.end(), receiverTypes[type].begin(), receiverTypes[type].end());
  }
  return compared;
}

void assignIdentities(Module& module) {
  const std::set<TypeId> compared = comparedTypes(module);
  if (compared.empty()) return;
  const ScopeTree tree(module);
  const std::unordered_map<VarId, Reach> reach = findReach(module, tree);

  // Innermost first, so that adding a statement to a block moves only the blocks that are done with.
  std::map<ScopeId, VarId, std::greater<>> scopeIds;
  for (const VarId lambda : tree.lambdas()) {
    if (!compared.contains(module.typeOf(lambda))) continue;
    VarId identity = reach.at(lambda).receiver;
    if (const ScopeId scope = targetScope(module, tree, reach.at(lambda))) {
      if (!scopeIds.contains(scope)) scopeIds[scope] = module.newVariable(intType, "identity");
      identity = scopeIds[scope];
    }
    if (identity) const_cast<Lambda&>(tree.lambda(lambda).node()).identity = identity;
  }
  for (const auto& [scope, identity] : scopeIds) {
    auto& block = const_cast<Block&>(*tree[scope].block);
    block.stmts.insert(block.stmts.begin(), Stmt{identity, Prim{PrimOp::FreshId}, block.where});
  }
}

void dropIdentities(Module& module) {
  for (Function& function : module.functions) {
    std::unordered_set<VarId> unused;
    walk(function.body, [&](Stmt& stmt) {
      if (isPrim(stmt, PrimOp::FreshId)) unused.insert(stmt.result);
      if (auto* lambda = stmt.as<Lambda>()) lambda->identity = {};
    });
    if (unused.empty()) continue;
    walkUses(function.body, [&](VarId var) { unused.erase(var); });
    walkBlocks(function.body, [&](Block& block) {
      std::erase_if(block.stmts, [&](const Stmt& stmt) { return unused.contains(stmt.result); });
    });
  }
}

} // namespace funarg::ir

#include "ir/scopes.h"

#include "ir/predicates.h"
#include "ir/traverse.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <iterator>

namespace funarg::ir {

class ScopeTree::Walker {
public:
  explicit Walker(ScopeTree& tree) : tree_(tree) {}

  void enter(Scope scope) {
    const Block& block = *scope.block;
    const ScopeId id = tree_.scopes_.add(std::move(scope));
    tree_.scopeOfBlock_[&block] = id;

    // All are declared first, because a local function may mention a later one.
    std::vector<VarId> declared = block.params;
    for (const Stmt& stmt : block.stmts) declared.push_back(stmt.result);
    for (const VarId var : declared) facts(var).scope = id;

    for (const Stmt& stmt : block.stmts) visit(stmt, id);
    if (const Atom* operand = operandOf(block.exit); operand && operand->var()) mention(operand->var(), id);
    std::ranges::copy_if(declared, std::back_inserter(tree_.scopes_[id].captured),
                         [&](VarId var) { return facts(var).isCaptured; });
  }

private:
  void visit(const Stmt& stmt, ScopeId id) {
    forEachUse(stmt.op, [&](VarId var) { mention(var, id); });
    if (const auto* assign = stmt.as<Assign>()) {
      facts(assign->var).isAssigned = true;
      --facts(assign->var).reads;
    }
    if (const auto* address = stmt.as<VariableAddress>())
      facts(address->var).isAssigned = facts(address->var).isAddressed = true;
    if (const auto* apply = stmt.as<Apply>(); apply && apply->callee.var()) ++facts(apply->callee.var()).calls;

    const Scope& outer = tree_.scopes_[id];
    const auto* lambda = stmt.as<Lambda>();
    if (lambda) {
      tree_.lambdas_[stmt.result] = {.stmt = &stmt, .body = ScopeId{tree_.scopes_.size()}};
      tree_.lambdaOrder_.push_back(stmt.result);
      tree_.localFunctions_[stmt.result.index] = lambda->syntax == LambdaSyntax::LocalFunction;
    }
    forEachBlock(stmt.op, [&](const Block& inner) {
      enter({.block = &inner,
             .owner = &stmt,
             .parent = id,
             .function = outer.function,
             .lambda = lambda ? stmt.result : outer.lambda,
             .loopDepth = outer.loopDepth + (isLoop(stmt) ? 1 : 0)});
    });
  }

  /// Every lambda between the mention and the declaration captures `var`. If one already does, so do the rest.
  void mention(VarId var, ScopeId id) {
    ++facts(var).reads;
    const VarId owner = tree_.ownerOf(var);
    for (VarId lambda = tree_[id].lambda; lambda != owner && lambda != var; lambda = tree_.ownerOf(lambda)) {
      if (!captures_.insert({lambda.index, var.index}).second) break;
      tree_.lambdas_[lambda].captures.push_back(var);
      facts(var).isCaptured = true;
    }
  }

  VariableFacts& facts(VarId var) { return tree_.variables_[var.index]; }

  ScopeTree& tree_;
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> captures_;
};

ScopeTree::ScopeTree(const Module& module)
    : variables_(module.variables.size()), localFunctions_(module.variables.size()) {
  Walker walker(*this);
  for (const FuncId id : module.functions.ids()) walker.enter({.block = &module.functions[id].body, .function = id});
}

std::unordered_map<VarId, Reach> findReach(const Module& module, const ScopeTree& tree) {
  std::unordered_map<VarId, Reach> reach;
  std::unordered_map<VarId, std::vector<VarId>> mentioners;
  std::vector<std::pair<VarId, VarId>> needs; // A lambda, and a variable that it needs.
  for (const VarId lambda : tree.lambdas()) {
    reach[lambda];
    for (const VarId var : tree.lambda(lambda).captures) {
      if (tree.isLocalFunction(var))
        mentioners[var].push_back(lambda);
      else
        needs.emplace_back(lambda, var);
    }
  }

  llvm::DenseSet<std::pair<uint32_t, uint32_t>> known;
  while (!needs.empty()) {
    const auto [lambda, var] = needs.back();
    needs.pop_back();
    const bool isReceiver = module.variables[var].isReceiver;
    const ScopeId scope = isReceiver ? ScopeId{} : tree.variable(var).scope;
    if (!known.insert({lambda.index, scope.index}).second) continue;
    if (isReceiver)
      reach[lambda].receiver = var;
    else
      reach[lambda].scopes.push_back(scope);
    for (const VarId mentioner : mentioners[lambda]) needs.emplace_back(mentioner, var);
  }
  for (auto& [lambda, each] : reach) std::ranges::sort(each.scopes, std::greater{});
  return reach;
}

std::vector<VarId> capturedState(const Module& module, const ScopeTree& tree, ScopeId scope) {
  std::vector<VarId> state = tree[scope].captured;
  std::erase_if(state, [&](VarId var) { return module.variables[var].isReceiver || tree.isLocalFunction(var); });
  return state;
}

} // namespace funarg::ir

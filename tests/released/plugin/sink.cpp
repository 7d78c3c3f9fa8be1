// A strategy as a plugin. Allocation sinking: a closure that only one branch uses is made in that branch.
//   before: let report = Closure(n);  if n < 0 { log(@bind code report) }
//   after:  if n < 0 { let report = Closure(n);  log(@bind code report) }
// Needs a converted program. Operands are immutable, so a later allocation stores the same values. A closure never
// moves into a loop, where it would be made more often.
#include "ir/traverse.h"
#include "strategies/plugin.h"

#include <algorithm>
#include <unordered_map>

namespace {

using namespace funarg::ir;
using namespace funarg::strategies;

bool makesClosure(const Module& module, const Stmt& stmt) {
  const auto* record = module.types.as<RecordType>(module.typeOf(stmt.result));
  return stmt.as<New>() && record && record->holdsCode();
}

/// For each variable that the rest of a block uses, the one branch that holds all those uses.
class Users {
public:
  /// A null `branch` is the block itself.
  void add(VarId var, Block* branch) {
    const auto [entry, isFirst] = branches_.try_emplace(var, branch);
    if (!isFirst && entry->second != branch) entry->second = nullptr;
  }

  void add(Stmt& stmt) {
    forEachUse(stmt.op, [&](VarId var) { add(var, nullptr); });
    const bool chooses = stmt.as<If>() || stmt.as<Match>();
    forEachBlock(stmt.op,
                 [&](Block& inner) { walkUses(inner, [&](VarId var) { add(var, chooses ? &inner : nullptr); }); });
  }

  Block* onlyBranchOf(VarId var) const {
    const auto entry = branches_.find(var);
    return entry == branches_.end() ? nullptr : entry->second;
  }

private:
  std::unordered_map<VarId, Block*> branches_;
};

/// Goes backwards, so that a closure follows the closure that captures it.
void sinkInBlock(const Module& module, Block& block, Journal& journal) {
  Users users;
  if (const Atom* result = operandOf(block.exit)) users.add(result->var(), nullptr);

  for (auto stmt = block.stmts.rbegin(); stmt != block.stmts.rend(); ++stmt) {
    Block* branch = makesClosure(module, *stmt) ? users.onlyBranchOf(stmt->result) : nullptr;
    if (!branch) {
      users.add(*stmt);
      continue;
    }
    journal.remark(stmt->where, "sunk: it is made only in the branch that uses it");
    forEachUse(stmt->op, [&](VarId var) { users.add(var, branch); });
    branch->stmts.insert(branch->stmts.begin(), *stmt);
    stmt->result = {}; // Erasing it now would move the branches that `users` points to.
  }
  std::erase_if(block.stmts, [](const Stmt& stmt) { return !stmt.result; });
}

/// `walkBlocks` visits a block before those within it, so a closure can sink more than one level.
void sinkClosures(Module& module, Journal& journal) {
  for (Function& function : module.functions)
    walkBlocks(function.body, [&](Block& block) { sinkInBlock(module, block, journal); });
}

} // namespace

FUNARG_PLUGIN(plugin) {
  plugin.passes.push_back(
      {"sink", "make a closure in the one branch that uses it", Stage::AfterConversion, sinkClosures});
  plugin.strategies.push_back({"sink", "allocation sinking: closures are made late", {"flat", "sink"}});
}

#include "strategies/simplify/dead_code.h"

#include "ir/layout.h"

#include "ir/traverse.h"
#include "strategies/analysis/effects.h"

#include <algorithm>
#include <unordered_set>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Uses come after definitions, so going backwards meets all of a variable's uses first.
void sweep(const Module& module, Block& block, std::unordered_set<VarId>& used) {
  const auto useExit = [&](const Block& each) {
    if (const Atom* operand = operandOf(each.exit)) used.insert(operand->var());
  };
  useExit(block);
  std::vector<Stmt> kept;
  for (auto stmt = block.stmts.rbegin(); stmt != block.stmts.rend(); ++stmt) {
    if (!used.contains(stmt->result) && isRemovable(module, *stmt)) continue;
    forEachBlock(stmt->op, [&](Block& inner) { sweep(module, inner, used); });
    forEachUse(stmt->op, [&](VarId var) { used.insert(var); });
    kept.push_back(std::move(*stmt));
  }
  std::ranges::reverse(kept);
  block.stmts = std::move(kept);
}

/// Gives whether there were any.
bool dropUnreadAssignments(Block& body) {
  std::unordered_set<VarId> read;
  walk(body, [&](const Stmt& stmt) {
    if (const VarId* var = variableOf(stmt.op); var && !stmt.as<Assign>()) read.insert(*var);
  });
  bool found = false;
  walk(body, [&](Stmt& stmt) {
    if (const auto* assignment = stmt.as<Assign>(); assignment && !read.contains(assignment->var)) {
      stmt.op = Copy{};
      found = true;
    }
  });
  return found;
}

/// Operations whose result depends on their operands alone, and that may hold an object or be one.
bool isSinkable(const Stmt& stmt) {
  return stmt.as<New>() || stmt.as<Construct>() || stmt.as<Bind>() || stmt.as<Cast>() || stmt.as<ArrayOf>();
}

void sinkIntoBranches(Block& block) {
  // The branch that holds all the uses of a variable that have been seen so far, or else `block` itself.
  std::unordered_map<VarId, Block*> homes;
  const auto use = [&](VarId var, Block* where) {
    if (const auto [entry, isNew] = homes.try_emplace(var, where); entry->second != where) entry->second = &block;
  };
  if (const Atom* operand = operandOf(block.exit)) use(operand->var(), &block);

  std::unordered_map<Block*, std::vector<Stmt>> arrivals;
  std::unordered_set<VarId> moved;
  for (auto stmt = block.stmts.rbegin(); stmt != block.stmts.rend(); ++stmt) {
    const auto known = isSinkable(*stmt) ? homes.find(stmt->result) : homes.end();
    Block* const home = known == homes.end() ? &block : known->second;
    forEachUse(stmt->op, [&](VarId var) { use(var, home); });
    forEachBlock(stmt->op, [&](Block& inner) {
      walkUses(inner, [&](VarId var) { use(var, mayRepeat(*stmt, inner) ? &block : &inner); });
    });
    if (home == &block) continue;
    arrivals[home].push_back(*stmt);
    moved.insert(stmt->result);
  }
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each turn changes only its own branch.
  for (const auto& [branch, stmts] : arrivals)
    branch->stmts.insert(branch->stmts.begin(), stmts.rbegin(), stmts.rend());
  std::erase_if(block.stmts, [&](const Stmt& stmt) { return moved.contains(stmt.result); });
}

} // namespace

void removeDeadCode(const Module& module, Block& body) {
  std::unordered_set<VarId> used;
  sweep(module, body, used);
  if (!dropUnreadAssignments(body)) return;
  used.clear();
  sweep(module, body, used);
}

void sinkAllocations(const Module& module, Block& body) {
  // Each step down looks at all that is below it, so a long `else if` chain is not followed to its end.
  constexpr int maxSteps = 16;
  const auto sink = [&](const auto& self, Block& block, int steps) -> void {
    const auto allocates = [&](const Stmt& stmt) { return allocatedKind(module, stmt).has_value(); };
    if (steps < maxSteps && std::ranges::any_of(block.stmts, allocates)) {
      sinkIntoBranches(block);
      ++steps;
    }
    for (Stmt& stmt : block.stmts) forEachBlock(stmt.op, [&](Block& inner) { self(self, inner, steps); });
  };
  sink(sink, body, 0);
}

} // namespace funarg::strategies

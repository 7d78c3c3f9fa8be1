#include "strategies/control/extents.h"

#include "ir/traverse.h"

#include <llvm/ADT/STLExtras.h>

#include <unordered_set>

namespace funarg::strategies {
namespace {

using namespace ir;

class ExtentFinder {
public:
  ExtentFinder(const Module& module, Retention retention) : module_(module), retention_(retention) {}

  Extents run(const Block& body) {
    measure(body);
    extents_.end = position_;
    return std::move(extents_);
  }

private:
  /// A block that is being measured. Its statements are counted from 1, and 0 stands for its parameters.
  struct OpenBlock {
    size_t current = 0;
    std::vector<uint32_t> ends;
  };

  struct Local {
    const OpenBlock* block;
    size_t lastMention;
  };

  void measure(const Block& block) {
    OpenBlock open{.ends = {++position_}};
    for (const VarId param : block.params) declare(param, position_, open);
    for (const Stmt& stmt : block.stmts) {
      ++open.current;
      const uint32_t start = ++position_;
      forEachUse(stmt.op, [&](VarId var) { mention(var); });
      if (const auto* suspend = stmt.as<Suspend>()) {
        extents_.points[suspend->point] = start;
        walkUses(suspend->leave, [&](VarId var) { awaiters_.insert(var); });
      }
      forEachBlock(stmt.op, [&](const Block& inner) { measure(inner); });
      open.ends.push_back(++position_);
      declare(stmt.result, position_, open);
    }
    if (const Atom* operand = operandOf(block.exit); operand && operand->var()) mention(operand->var());

    if (retention_ == Retention::Scope) extendOverExpressions(block, open);
    for (const VarId param : block.params) finish(param, block, open);
    for (const Stmt& stmt : block.stmts) finish(stmt.result, block, open);
  }

  void declare(VarId var, uint32_t position, const OpenBlock& open) {
    extents_.variables[var] = {.first = position, .bound = position};
    locals_[var] = {&open, open.current};
  }

  void mention(VarId var) {
    Local& local = locals_.at(var);
    local.lastMention = local.block->current;
  }

  bool isTemporary(VarId var) const { return module_.variables[var].name.empty(); }

  /// The C# compiler frees the temporaries of an expression together. An awaiter is done with sooner.
  void extendOverExpressions(const Block& block, const OpenBlock& open) {
    for (const Stmt& stmt : llvm::reverse(block.stmts)) {
      if (!isTemporary(stmt.result) || module_.variables[stmt.result].isMutable) continue;
      forEachOperand(stmt.op, [&](const Atom& operand) {
        if (!operand.var() || awaiters_.contains(operand.var())) return;
        Local& local = locals_.at(operand.var());
        if (local.block == &open) local.lastMention = std::max(local.lastMention, locals_.at(stmt.result).lastMention);
      });
    }
  }

  void finish(VarId var, const Block& block, const OpenBlock& open) {
    Extent& extent = extents_.variables.at(var);
    const bool fillsBlock = retention_ == Retention::Scope && !isTemporary(var);
    const size_t last = fillsBlock ? block.stmts.size() : locals_.at(var).lastMention;
    if (fillsBlock) extent.first = open.ends.front();
    extent.last = open.ends[last];
    // As in C#, a jump out of a block passes over the clearing at its end.
    if (last > 0 && (last < block.stmts.size() || std::holds_alternative<Yield>(block.exit)))
      extent.lastStatement = block.stmts[last - 1].result;
  }

  const Module& module_;
  const Retention retention_;
  Extents extents_;
  uint32_t position_ = 0;
  std::unordered_map<VarId, Local> locals_;
  std::unordered_set<VarId> awaiters_; ///< What the blocks of `Suspend`s mention.
};

} // namespace

Extents findExtents(const Module& module, const Block& body, Retention retention) {
  return ExtentFinder(module, retention).run(body);
}

} // namespace funarg::strategies

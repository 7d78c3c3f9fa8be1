// Copies small library functions for each line that calls them, drops those left unused, and stamps the rest.
#include "frontend/csharp/lowering/locate.h"

#include "ir/editing.h"
#include "ir/layout.h"
#include "ir/traverse.h"

#include <unordered_map>

namespace funarg::frontend::csharp {
namespace {

/// Copies cost compile time, so they are limited in statements: for each call, and in all.
constexpr size_t budgetPerCall = 120;
constexpr size_t totalBudget = 4'000;

/// Visits the statements that do not merely prepare a failure's message.
template <class BlockType, class Visit> void walkMainPaths(BlockType& block, const Visit& visit) {
  if (std::holds_alternative<ir::Fail>(block.exit)) return;
  for (auto& stmt : block.stmts) {
    visit(stmt);
    forEachBlock(stmt.op, [&](BlockType& inner) { walkMainPaths(inner, visit); });
  }
}

class Copier {
public:
  explicit Copier(ir::Module& module) : module_(module) {}

  void copyForUserCalls() {
    for (const ir::FuncId id : module_.functions.ids()) {
      if (!module_.functions[id].where) continue;
      walkMainPaths(module_.functions[id].body, [&](ir::Stmt& stmt) {
        size_t budget = copied_ < totalBudget ? budgetPerCall : 0;
        if (auto* call = stmt.as<ir::Call>()) call->callee = copyFor(call->callee, stmt.where.line, budget);
      });
    }
  }

private:
  struct Facts {
    size_t size = 0;
    bool needsPosition = false;
  };

  /// A function that reads the allocation counter makes buffers that belong to no line.
  Facts factsOf(ir::FuncId id) {
    if (const auto [entry, isNew] = facts_.try_emplace(id); !isNew || module_.functions[id].where) return entry->second;
    const ir::Block& body = module_.functions[id].body;
    Facts facts;
    bool isInfrastructure = false;
    walkBlocks(body, [&](const ir::Block& block) {
      facts.size += block.stmts.size();
      facts.needsPosition |= std::holds_alternative<ir::Fail>(block.exit);
    });
    walkMainPaths(body, [&](const ir::Stmt& stmt) {
      isInfrastructure |= stmt.as<ir::Prim>() && stmt.as<ir::Prim>()->op == ir::PrimOp::AllocatedBytes;
      facts.needsPosition |= stmt.as<ir::NewArray>() || allocatedKind(module_, stmt) ||
                             (stmt.as<ir::Call>() && factsOf(stmt.as<ir::Call>()->callee).needsPosition);
    });
    facts.needsPosition &= !isInfrastructure;
    return facts_[id] = facts;
  }

  ir::FuncId copyFor(ir::FuncId original, uint32_t line, size_t& budget) {
    if (const auto found = copies_.find({original, line}); found != copies_.end()) return found->second;
    const Facts facts = factsOf(original);
    if (!facts.needsPosition || facts.size > budget) return original;
    budget -= facts.size;
    copied_ += facts.size;
    const ir::FuncId copy = copies_[{original, line}] = module_.functions.add(module_.functions[original]);
    ir::Block& body = module_.functions[copy].body;
    body = cloneBody(module_, body);
    walkMainPaths(body, [&](ir::Stmt& stmt) {
      if (auto* call = stmt.as<ir::Call>()) call->callee = copyFor(call->callee, line, budget);
    });
    return copy;
  }

  ir::Module& module_;
  size_t copied_ = 0;
  std::unordered_map<ir::FuncId, Facts> facts_;
  std::map<std::pair<ir::FuncId, uint32_t>, ir::FuncId> copies_;
};

/// For each library function, the one user's line that reaches it, or no position if there are several.
using Origins = std::unordered_map<ir::FuncId, ir::SourceLoc>;

void noteOrigin(const ir::Module& module, const ir::Stmt& stmt, ir::SourceLoc origin, Origins& origins) {
  const ir::FuncId* callee = functionOf(stmt.op);
  if (!callee || module.functions[*callee].where) return;
  const auto [entry, isNew] = origins.try_emplace(*callee, origin);
  if (!isNew && (!entry->second || entry->second.line == origin.line)) return;
  if (!isNew) origin = entry->second = {};
  walk(module.functions[*callee].body, [&](const ir::Stmt& inner) { noteOrigin(module, inner, origin, origins); });
}

void stamp(ir::Module& module) {
  Origins origins;
  for (const ir::FuncId id : module.functions.ids())
    if (const ir::Function& function = module.functions[id]; function.where || id == module.entry)
      walk(function.body, [&](const ir::Stmt& stmt) { noteOrigin(module, stmt, stmt.where, origins); });
  for (const auto& entry : origins)
    walkBlocks(module.functions[entry.first].body, [&](ir::Block& block) {
      for (ir::Stmt& stmt : block.stmts) stmt.where = entry.second;
      if (auto* failure = std::get_if<ir::Fail>(&block.exit)) failure->where = entry.second;
    });
}

} // namespace

void locateLibraryCode(ir::Module& module) {
  Copier(module).copyForUserCalls();
  removeUnreachableFunctions(module);
  stamp(module);
}

} // namespace funarg::frontend::csharp

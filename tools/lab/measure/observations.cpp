#include "tools/lab/measure/observations.h"

#include "ir/prim_traits.h"
#include "ir/traverse.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace funarg::lab {
namespace {

/// Follows the value of each memory counter. Reading one is not enough: C#'s library adds up the bytes of its own
/// buffers in a global, which only `GC.GetAllocatedBytesForCurrentThread` looks at, and `GC.Collect` drops what it
/// reads.
class CounterFlow {
public:
  explicit CounterFlow(const ir::Module& module) : module_(module) {
    for (const ir::Function& function : module.functions)
      ir::walkBlocks(function.body, [&](const ir::Block& block) {
        for (const ir::Stmt& stmt : block.stmts) add(stmt);
        if (const ir::Atom* result = ir::operandOf(block.exit)) flows_.emplace(result->var(), Anywhere{});
      });
  }

  bool isObserved() const {
    std::set<Place> reached(counters_.begin(), counters_.end());
    for (std::vector<Place> pending = counters_; !pending.empty();) {
      const auto [first, last] = flows_.equal_range(pending.back());
      pending.pop_back();
      for (auto flow = first; flow != last; ++flow)
        if (reached.insert(flow->second).second) pending.push_back(flow->second);
    }
    return reached.contains(Anywhere{});
  }

private:
  /// Stands for every use that is not followed further.
  using Anywhere = std::monostate;
  using Place = std::variant<Anywhere, ir::VarId, ir::GlobalId>;

  void add(const ir::Stmt& stmt) {
    using enum ir::PrimOp;
    const auto* prim = stmt.as<ir::Prim>();
    if (prim && ir::readsMemoryCounter(prim->op)) {
      if (stmt.result) counters_.emplace_back(stmt.result);
    } else if (const auto* get = stmt.as<ir::GetGlobal>()) {
      flows_.emplace(get->global, stmt.result);
    } else if (const auto* set = stmt.as<ir::SetGlobal>()) {
      flows_.emplace(set->value.var(), set->global);
    } else if (const auto* call = stmt.as<ir::Call>()) {
      for (const auto [arg, param] : llvm::zip_equal(call->args, module_.functions[call->callee].body.params))
        flows_.emplace(arg.var(), param);
    } else {
      const bool isSum = stmt.as<ir::Copy>() || stmt.as<ir::Read>() || (prim && (prim->op == Add || prim->op == Sub));
      ir::forEachUse(stmt.op, [&](ir::VarId var) { flows_.emplace(var, isSum ? Place(stmt.result) : Anywhere{}); });
    }
  }

  const ir::Module& module_;
  std::vector<Place> counters_;
  std::multimap<Place, Place> flows_;
};

bool hasPrim(const ir::Module& module, llvm::function_ref<bool(const ir::Prim&)> fits) {
  bool found = false;
  for (const ir::Function& function : module.functions)
    ir::walk(function.body, [&](const ir::Stmt& stmt) { found |= stmt.as<ir::Prim>() && fits(*stmt.as<ir::Prim>()); });
  return found;
}

} // namespace

bool readsMemoryCounter(const ir::Module& module) { return CounterFlow(module).isObserved(); }

bool readsClock(const ir::Module& module) {
  return hasPrim(module, [](const ir::Prim& prim) { return prim.op == ir::PrimOp::Clock; });
}

bool seesFunctionIdentity(const ir::Module& module) {
  return hasPrim(module, [&](const ir::Prim& prim) {
    using enum ir::PrimOp;
    return (prim.op == Eq || prim.op == Ne || prim.op == FunctionHash) &&
           module.types.as<ir::FunctionType>(module.typeOf(prim.args.front()));
  });
}

} // namespace funarg::lab

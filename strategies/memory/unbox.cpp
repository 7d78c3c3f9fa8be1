// Passes the program's own small variants by value. They are immutable, and only a weak reference could tell.
//   before: type Option = None | Some(int)              each `Some` is an object
//   after:  @unboxed type Option = None | Some(int)     a tag and an int
// Needs: a converted program; after `defunc` the sizes of function values are known. Leaves: the same statements.
#include "strategies/memory/unbox.h"

#include "ir/layout.h"
#include "ir/traverse.h"
#include "strategies/analysis/boxing.h"

#include <set>

namespace funarg::strategies {

using namespace ir;

/// Unlike a function value, data is often stored many times over, and each place would pay for the whole of it.
constexpr Option maxDataWordsOption{"max-words", 4, "the largest variant that is passed by value", 64};

void unboxVariants(Module& module, Journal& /*journal*/, const Settings& settings) {
  std::set<TypeId> allocated, watched;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (stmt.as<Construct>() && allocatedKind(module, stmt)) allocated.insert(module.typeOf(stmt.result));
      const auto* prim = stmt.as<Prim>();
      if (prim && prim->op == PrimOp::NewWeak) watched.insert(module.typeOf(prim->args.front()));
      if (prim && prim->op == PrimOp::ReadWeak) watched.insert(module.typeOf(stmt.result));
    });
  for (const TypeId type : watched) allocated.erase(type);

  for (const TypeId type : allocated) module.types.variant(type).form = VariantForm::Unboxed;
  for (const auto& [type, reason] : findTypesToBox(module.types, {allocated.begin(), allocated.end()},
                                                   [&](TypeId) { return settings[maxDataWordsOption]; }))
    module.types.variant(type).form = VariantForm::Boxed;

  for (Function& function : module.functions)
    walk(function.body, [&](Stmt& stmt) {
      if (stmt.as<Construct>() && !allocatedKind(module, stmt)) *placementOf(stmt.op) = Placement::Heap;
    });
}

std::vector<Option> unboxOptions() { return {maxDataWordsOption}; }

} // namespace funarg::strategies

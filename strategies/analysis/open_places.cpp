#include "strategies/analysis/open_places.h"

#include "ir/traverse.h"
#include "ir/units.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {

using namespace ir;

OpenPlaces::OpenPlaces(const Module& module, Flow& flow) : module_(module), flow_(flow) {
  if (!module.isDivided()) return;
  const Exports exports(module);
  std::vector<FlowId> pending;
  for (const GlobalId global : exports.globals) pending.push_back(flow.of(global));
  std::unordered_map<FlowId, uint32_t> firstUsers;
  for (const FuncId id : module.functions.ids()) {
    const uint32_t unit = module.unitOf(id);
    const auto use = [&](FlowId place, bool isOnBorder) {
      if (firstUsers.try_emplace(place, unit).first->second != unit || isOnBorder) pending.push_back(place);
    };
    const Block& body = module.functions[id].body;
    use(flow.resultOf(id), exports.functions.contains(id));
    walkBlocks(body, [&](const Block& block) {
      for (const VarId param : block.params) use(flow.of(param), &block == &body && exports.functions.contains(id));
      for (const Stmt& stmt : block.stmts) {
        use(flow.of(stmt.result), false);
        if (const auto* attempt = stmt.as<Try>()) use(flow.of(attempt->handler.params.front()), true);
      }
    });
  }
  while (!pending.empty()) {
    const FlowId place = pending.back() ? flow.find(pending.back()) : FlowId{};
    pending.pop_back();
    if (!place || !open_.insert(place).second) continue;
    llvm::append_range(pending, llvm::make_second_range(flow[place].parts));
    llvm::append_range(pending, flow[place].supersets);
  }
}

bool OpenPlaces::contains(const Atom& value) const {
  if (!module_.isDivided() || !value.var()) return false;
  const FlowId place = flow_.of(value.var());
  return !place || open_.contains(place);
}

} // namespace funarg::strategies

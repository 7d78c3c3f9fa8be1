#include "strategies/analysis/raisers.h"

#include "ir/traverse.h"
#include "strategies/analysis/graph.h"

#include <algorithm>

namespace funarg::strategies {

using namespace ir;

Raisers::Raisers(const Module& module)
    : module_(module), firstType_(module.functions.size()), firstSelector_(firstType_ + module.types.size()),
      raising_(firstSelector_ + module.selectors.size()), raises_(raising_ + 1) {
  Graph callers(raising_ + 1);
  for (const FuncId id : module.functions.ids()) {
    for (const uint32_t callee : calledBy(module.functions[id].body)) callers[callee].push_back(id.index);
    walk(module.functions[id].body, [&](const Stmt& stmt) {
      if (const auto* bind = stmt.as<Bind>()) callers[bind->code.index].push_back(vertexOf(module.typeOf(stmt.result)));
    });
  }
  for (const Class& each : module.classes)
    for (const auto& [selector, method] : each.methods) callers[method.index].push_back(vertexOf(selector));
  for (const uint32_t vertex : postOrder(callers, raising_)) raises_[vertex] = true;
}

bool Raisers::mayRaise(const Block& block) const {
  return std::ranges::any_of(calledBy(block), [&](uint32_t callee) { return raises_[callee]; });
}

std::vector<uint32_t> Raisers::calledBy(const Block& block) const {
  std::vector<uint32_t> callees;
  walkBlocks(block, [&](const Block& each) {
    if (std::holds_alternative<Throw>(each.exit)) callees.push_back(raising_);
    for (const Stmt& stmt : each.stmts) {
      if (stmt.as<Search>()) callees.push_back(raising_);
      if (const auto* call = stmt.as<Call>()) callees.push_back(call->callee.index);
      if (const auto* call = stmt.as<Apply>()) callees.push_back(vertexOf(module_.typeOf(call->callee)));
      if (const auto* call = stmt.as<Invoke>()) callees.push_back(vertexOf(call->selector));
    }
  });
  return callees;
}

} // namespace funarg::strategies

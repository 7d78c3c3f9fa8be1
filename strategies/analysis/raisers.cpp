#include "strategies/analysis/raisers.h"

#include "ir/traverse.h"
#include "ir/units.h"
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
  // In a language that has exceptions, whatever lies in another unit may raise one.
  if (module.isDivided() && !callers[raising_].empty()) {
    for (const FuncId id : Exports(module).functions) callers[raising_].push_back(id.index);
    for (uint32_t indirect = firstType_; indirect < raising_; ++indirect) callers[raising_].push_back(indirect);
  }
  for (const uint32_t vertex : postOrder(callers, raising_)) raises_[vertex] = true;
}

bool Raisers::mayRaise(const Block& block) const {
  return std::ranges::any_of(calledBy(block), [&](uint32_t callee) { return raises_[callee]; });
}

bool Raisers::mayRaise(const Stmt& stmt) const {
  const std::optional<uint32_t> callee = calledBy(stmt);
  return callee && raises_[*callee];
}

std::optional<uint32_t> Raisers::calledBy(const Stmt& stmt) const {
  if (const auto* call = stmt.as<Call>()) return call->callee.index;
  if (const auto* call = stmt.as<Apply>()) return vertexOf(module_.typeOf(call->callee));
  if (const auto* call = stmt.as<Invoke>()) return vertexOf(call->selector);
  return stmt.as<Search>() ? std::optional(raising_) : std::nullopt;
}

std::vector<uint32_t> Raisers::calledBy(const Block& block) const {
  std::vector<uint32_t> callees;
  walkBlocks(block, [&](const Block& each) {
    if (std::holds_alternative<Throw>(each.exit)) callees.push_back(raising_);
    for (const Stmt& stmt : each.stmts)
      if (const std::optional<uint32_t> callee = calledBy(stmt)) callees.push_back(*callee);
  });
  return callees;
}

} // namespace funarg::strategies

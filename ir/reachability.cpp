#include "ir/reachability.h"

#include "ir/traverse.h"

#include <unordered_map>

namespace funarg::ir {
namespace {

class ReachabilitySearch {
public:
  explicit ReachabilitySearch(const Module& module) : module_(module) {}

  Reachable run() {
    reach(module_.entry);
    reach(module_.textClass);
    while (!pending_.empty()) {
      const FuncId next = pending_.back();
      pending_.pop_back();
      walk(module_.functions[next].body, [&](const Stmt& stmt) {
        if (const FuncId* function = functionOf(stmt.op)) reach(*function);
        if (const ClassId* made = classOf(stmt.op)) reach(*made);
        if (const auto* invoke = stmt.as<Invoke>()) reach(invoke->selector);
      });
    }
    return std::move(found_);
  }

private:
  void reach(FuncId function) {
    if (found_.functions.insert(function).second) pending_.push_back(function);
  }

  void reach(ClassId made) {
    if (!made || !found_.classes.insert(made).second) return;
    for (const auto& [selector, method] : module_.classes[made].methods) {
      if (found_.selectors.contains(selector))
        reach(method);
      else
        waiting_[selector].push_back(method);
    }
  }

  void reach(SelectorId selector) {
    if (!found_.selectors.insert(selector).second) return;
    for (const FuncId method : waiting_[selector]) reach(method);
  }

  const Module& module_;
  Reachable found_;
  std::vector<FuncId> pending_;
  std::unordered_map<SelectorId, std::vector<FuncId>> waiting_; ///< The methods whose class came first.
};

template <class Key, class Entity> std::set<Key> allOf(const Table<Key, Entity>& table) {
  const std::vector<Key> ids = table.ids();
  return {ids.begin(), ids.end()};
}

} // namespace

Reachable findReachable(const Module& module) {
  if (!module.entry) return {allOf(module.functions), allOf(module.classes), allOf(module.selectors)};
  return ReachabilitySearch(module).run();
}

} // namespace funarg::ir

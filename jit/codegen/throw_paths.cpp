#include "jit/codegen/throw_paths.h"

#include "ir/traverse.h"

namespace funarg::jit::codegen {

/// A fact that holds of some groups, and passes from each to others.
class ThrowPaths::Spread {
public:
  explicit Spread(unsigned groups) : edges_(groups) {}

  void holdsOf(unsigned group) { pending_.push_back(group); }
  void passes(unsigned from, unsigned to) { edges_[from].push_back(to); }

  llvm::BitVector solve() {
    llvm::BitVector holds(edges_.size());
    while (!pending_.empty()) {
      const unsigned group = pending_.back();
      pending_.pop_back();
      if (holds[group]) continue;
      holds.set(group);
      llvm::append_range(pending_, edges_[group]);
    }
    return holds;
  }

private:
  std::vector<std::vector<unsigned>> edges_;
  std::vector<unsigned> pending_;
};

/// Being guarded passes from callers to callees, and throwing the other way.
class ThrowPaths::CallGraph {
public:
  CallGraph(const ir::Module& module, const ThrowPaths& paths)
      : guarded(paths.groups_.getNumClasses()), throwing(paths.groups_.getNumClasses()), module_(module),
        paths_(paths) {
    for (const ir::FuncId id : module.functions.ids()) add(module.functions[id].body, {.caller = groupOf(id)});
  }

  Spread guarded, throwing;

private:
  struct Place {
    std::optional<unsigned> caller; ///< None in a filter, which neither sees the `Try`s outside it nor throws to them.
    bool hasHandler = false;
    bool hasFilter = false;
  };

  template <class Callee> unsigned groupOf(Callee callee) const { return paths_.groups_[paths_.nodeOf(callee)]; }

  void add(const ir::Block& block, Place place) {
    for (const ir::Stmt& stmt : block.stmts) {
      if (const auto* call = stmt.as<ir::Call>()) addCall(groupOf(call->callee), place);
      if (const auto* apply = stmt.as<ir::Apply>()) addCall(groupOf(module_.typeOf(apply->callee)), place);
      if (const auto* invoke = stmt.as<ir::Invoke>()) addCall(groupOf(invoke->selector), place);
      if (const auto* attempt = stmt.as<ir::Try>()) {
        add(attempt->body, {place.caller, true, place.hasFilter || attempt->filter});
        if (attempt->filter) add(*attempt->filter, {});
        add(attempt->handler, place);
      } else {
        ir::forEachBlock(stmt.op, [&](const ir::Block& inner) { add(inner, place); });
      }
    }
    if (std::holds_alternative<ir::Throw>(block.exit) && place.caller && !place.hasHandler)
      throwing.holdsOf(*place.caller);
  }

  void addCall(unsigned callee, Place place) {
    if (place.hasFilter) guarded.holdsOf(callee);
    if (!place.caller) return;
    guarded.passes(*place.caller, callee);
    if (!place.hasHandler) throwing.passes(callee, *place.caller);
  }

  const ir::Module& module_;
  const ThrowPaths& paths_;
};

ThrowPaths::ThrowPaths(const ir::Module& module, const Survey& survey)
    : firstSelector_(module.functions.size()), firstType_(firstSelector_ + module.selectors.size()) {
  if (survey.filterCaptures.empty()) return;
  groups_.grow(firstType_ + module.types.ids().size());
  for (const auto& [type, ofClass] : survey.classedTypes)
    for (const auto& [selector, method] : module.classes[ofClass].methods)
      groups_.join(nodeOf(selector), nodeOf(method));
  for (const ir::Function& function : module.functions)
    ir::walk(function.body, [&](const ir::Stmt& stmt) {
      if (const auto* bind = stmt.as<ir::Bind>()) groups_.join(nodeOf(module.typeOf(stmt.result)), nodeOf(bind->code));
    });
  groups_.compress();

  CallGraph graph(module, *this);
  guarded_ = graph.guarded.solve();
  throwing_ = graph.throwing.solve();
}

} // namespace funarg::jit::codegen

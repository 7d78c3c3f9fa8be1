#include "frontend/csharp/lowering/dead_stores.h"

#include "ir/visit.h"

#include <llvm/ADT/MapVector.h>

namespace funarg::frontend::csharp {
namespace {

/// The operand that `expr` evaluates before all others, or null.
const Expr* firstOperandOf(const Expr& expr) {
  const auto firstOf = [](const Exprs& operands) { return operands.empty() ? nullptr : operands.front(); };
  if (const auto* call = expr.as<Call>()) return call->receiver ? call->receiver : firstOf(call->arguments);
  if (const auto* steps = expr.as<Sequence>()) return steps->effects.empty() ? steps->result : steps->effects.front();
  if (const auto* store = expr.as<Assignment>()) {
    const auto* field = store->target->as<FieldAccess>();
    return store->target->variable() || (field && !field->receiver) ? store->value : nullptr;
  }
  if (const auto* invoke = expr.as<Invoke>()) return invoke->delegate;
  if (const auto* operation = expr.as<Operation>()) return operation->operands.front();
  if (const auto* conversion = expr.as<Conversion>()) return conversion->operand;
  if (const auto* test = expr.as<TypeTest>()) return test->operand;
  return expr.as<Conditional>() ? expr.as<Conditional>()->condition : nullptr;
}

class StoreWalk {
public:
  void walk(const Stmt& stmt) {
    ir::dispatch(
        stmt.node, [&](const Evaluate& node) { evaluate(*node.expression); },
        [&](const Block& block) {
          for (const Stmt* inner : block.statements) walk(*inner);
          if (block.end) latest_ = nullptr;
        },
        [&](const If& node) {
          noteRead(node.condition);
          for (const Stmt* branch : {node.then, node.otherwise}) walkNested(branch);
        },
        [&](const Loop& loop) { walkNested(loop.body); }, [&](const Return& node) { noteRead(node.value); },
        [&](const Arrival&) { latest_ = nullptr; },
        [&](const TryCatch& node) {
          walkNested(node.body);
          for (const Catch& clause : node.catches) walkNested(clause.body);
        },
        [&](const TryFinally& node) {
          for (const Stmt* part : {node.body, node.cleanup}) walkNested(part);
        },
        [](const Jump&) {}, [](const DeadEnd&) {});
  }

  void mark() const {
    for (const auto& [variable, uses] : locals_)
      if (uses.readsFromStack == variable->reads && !variable->isCaptured && variable->refKind == RefKind::None)
        for (Assignment* store : uses.stores) store->isDead = !read_.contains(store);
  }

private:
  struct Uses {
    std::vector<Assignment*> stores;
    unsigned readsFromStack = 0;
  };

  /// Inside, the stack holds nothing of ours. Afterwards it does again, unless the same local was assigned there.
  void walkNested(const Stmt* stmt) {
    if (!stmt) return;
    Assignment* const outer = std::exchange(latest_, nullptr);
    const auto storeCount = [&] { return outer ? locals_[outer->target->variable()].stores.size() : 0; };
    const size_t before = storeCount();
    walk(*stmt);
    latest_ = storeCount() == before ? outer : nullptr;
  }

  void evaluate(Expr& expr) {
    if (const auto* steps = expr.as<Sequence>()) {
      for (Expr* effect : steps->effects) evaluate(*effect);
      if (steps->result) evaluate(*steps->result);
      return;
    }
    noteRead(&expr);
    auto* store = expr.as<Assignment>();
    const Variable* variable = store ? store->target->variable() : nullptr;
    if (!variable || variable->kind != VariableKind::Local) return;
    locals_[variable].stores.push_back(store);
    latest_ = store;
  }

  void noteRead(const Expr* expr) {
    while (expr && !expr->variable()) expr = firstOperandOf(*expr);
    if (!expr || !latest_ || expr->variable() != latest_->target->variable()) return;
    ++locals_[expr->variable()].readsFromStack;
    read_.insert(latest_);
  }

  llvm::MapVector<const Variable*, Uses> locals_;
  std::set<const Assignment*> read_;
  Assignment* latest_ = nullptr; ///< The assignment whose value is on top of the stack.
};

} // namespace

void markDeadStores(const Function& function) {
  StoreWalk walk;
  for (const Stmt* stmt : function.body) walk.walk(*stmt);
  walk.mark();
}

} // namespace funarg::frontend::csharp

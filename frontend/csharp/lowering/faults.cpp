#include "frontend/csharp/lowering/faults.h"

#include "ir/builder.h"
#include "ir/traverse.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace funarg::frontend::csharp {
namespace {

/// Finds the statements that can run while a `Try` is under way. A function value is taken to be any of its type.
class GuardedCode {
public:
  explicit GuardedCode(const ir::Module& module) : module_(module) {
    for (const ir::Function& function : module.functions) noteSuspensions(function.body, function.body);
    for (const ir::Function& function : module.functions)
      ir::walk(function.body, [&](const ir::Stmt& stmt) {
        if (const auto* guard = stmt.as<ir::Try>()) pending_.insert(pending_.end(), {&guard->body, &*guard->filter});
        if (const auto* lambda = stmt.as<ir::Lambda>())
          bodiesByType_[module.typeOf(stmt.result)].push_back(&lambda->body);
        if (stmt.as<ir::FunctionRef>() || stmt.as<ir::Bind>())
          bodiesByType_[module.typeOf(stmt.result)].push_back(&module.functions[*ir::functionOf(stmt.op)].body);
      });
    for (const ir::Class& each : module.classes)
      for (const auto& [selector, method] : each.methods)
        bodiesBySelector_[selector].push_back(&module.functions[method].body);
    std::set<const ir::Block*> seen;
    while (!pending_.empty()) {
      const ir::Block* block = pending_.back();
      pending_.pop_back();
      if (!seen.insert(block).second) continue;
      for (const ir::Stmt& stmt : block->stmts) visit(stmt);
    }
  }

  bool contains(const ir::Stmt& stmt) const { return statements_.contains(stmt.result); }

private:
  using Bodies = std::vector<const ir::Block*>;

  void noteSuspensions(const ir::Block& block, const ir::Block& body) {
    for (const ir::Stmt& stmt : block.stmts) {
      if (const auto* suspension = stmt.as<ir::Suspend>())
        bodiesByType_[module_.typeOf(suspension->holder)].push_back(&body);
      ir::forEachBlock(stmt.op,
                       [&](const ir::Block& inner) { noteSuspensions(inner, stmt.as<ir::Lambda>() ? inner : body); });
    }
  }

  void visit(const ir::Stmt& stmt) {
    statements_.insert(stmt.result);
    if (const auto* call = stmt.as<ir::Call>()) pending_.push_back(&module_.functions[call->callee].body);
    if (const auto* apply = stmt.as<ir::Apply>())
      llvm::append_range(pending_, std::exchange(bodiesByType_[module_.typeOf(apply->callee)], {}));
    if (const auto* resume = stmt.as<ir::Resume>())
      llvm::append_range(pending_, std::exchange(bodiesByType_[module_.typeOf(resume->holder)], {}));
    if (const auto* invoke = stmt.as<ir::Invoke>())
      llvm::append_range(pending_, std::exchange(bodiesBySelector_[invoke->selector], {}));
    if (!stmt.as<ir::Lambda>()) ir::forEachBlock(stmt.op, [&](const ir::Block& inner) { pending_.push_back(&inner); });
  }

  const ir::Module& module_;
  std::map<ir::TypeId, Bodies> bodiesByType_; ///< By the type of a function value or of a state machine.
  std::map<ir::SelectorId, Bodies> bodiesBySelector_;
  Bodies pending_;
  std::unordered_set<ir::VarId> statements_;
};

void throwIf(ir::Builder& builder, ir::Atom condition, ir::FuncId thrower) {
  ir::Block throwing{.where = builder.where};
  throwing.exit = ir::Fail{ir::Builder(builder.module, throwing, builder.where).call(thrower, {}), builder.where};
  builder.perform(ir::If{condition, std::move(throwing), {.where = builder.where}});
}

ir::Atom isOutOfRange(ir::Builder& builder, ir::Atom sequence, ir::Atom index) {
  const auto asUnsigned = [&](ir::Atom number) { return builder.prim(ir::uint64Type, ir::PrimOp::Convert, {number}); };
  const ir::Atom length = asUnsigned(builder.prim(ir::intType, ir::PrimOp::Length, {sequence}));
  return builder.prim(ir::boolType, ir::PrimOp::Ge, {asUnsigned(index), length});
}

/// Gives whether the check stands in place of the statement.
bool addCheck(const ir::Stmt& stmt, ir::Builder& builder, const FaultThrowers& throwers) {
  std::visit(
      [&](const auto& node) {
        if constexpr (requires { node.sequence; })
          throwIf(builder, isOutOfRange(builder, node.sequence, node.index), throwers.indexOutOfRange);
      },
      stmt.op);
  if (const auto* array = stmt.as<ir::NewArray>())
    throwIf(builder, builder.prim(ir::boolType, ir::PrimOp::Lt, {array->length, ir::Atom::ofInt(0)}),
            throwers.negativeLength);
  const auto* prim = stmt.as<ir::Prim>();
  if (!prim) return false;
  const ir::TypeId type = builder.module.typeOf(stmt.result);
  const ir::Constant* divisor = prim->args.empty() ? nullptr : prim->args.back().constant();
  if ((prim->op == ir::PrimOp::Div || prim->op == ir::PrimOp::Rem) && ir::isInteger(type) &&
      (!divisor || divisor->bits == 0))
    throwIf(builder, builder.prim(ir::boolType, ir::PrimOp::Eq, {prim->args.back(), ir::Atom::zero(type)}),
            throwers.divideByZero);
  if (prim->op != ir::PrimOp::CheckNotNull) return false;
  throwIf(builder, builder.prim(ir::boolType, ir::PrimOp::IsNull, prim->args), throwers.nullReference);
  return true;
}

} // namespace

void throwOnFaults(ir::Module& module, const FaultThrowers& throwers) {
  const GuardedCode guarded(module);
  for (ir::Function& function : module.functions)
    ir::rewrite(module, function.body, [&](ir::Stmt& stmt, ir::Builder& builder) {
      builder.where = stmt.where;
      return guarded.contains(stmt) && addCheck(stmt, builder, throwers);
    });
}

} // namespace funarg::frontend::csharp

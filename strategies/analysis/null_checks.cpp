#include "strategies/analysis/null_checks.h"

#include "ir/traverse.h"
#include "strategies/analysis/call_graph.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace funarg::strategies {

using namespace ir;

/// Goes through one function in order, with the references that have been checked on the way to the current statement.
class NullChecks::Scan {
public:
  Scan(const NullChecks& checks, const Block& body, std::unordered_set<const Atom*>* found)
      : checks_(checks), body_(body), found_(found), checksParam_(body.params.size(), true) {}

  /// Gives, for each parameter, whether it has been checked wherever the function returns.
  std::vector<bool> run() {
    scan(body_);
    return std::move(checksParam_);
  }

private:
  /// A bool that shows a reference not to be null when it has the value `shownBy`.
  struct Test {
    VarId reference;
    bool shownBy;
  };

  /// The variable that an operand is a cast of, or else its own.
  VarId sourceOf(const Atom& operand) const {
    const auto cast = sources_.find(operand.var());
    return cast == sources_.end() ? operand.var() : cast->second;
  }

  void check(VarId reference) {
    if (reference) checked_.insert(reference.index);
  }

  void use(const Atom& operand) {
    if (const VarId source = sourceOf(operand); found_ && source && checked_.contains(source.index))
      found_->insert(&operand);
  }

  void scan(const Block& block, VarId checkedOnEntry = {}) {
    const size_t outerCount = checked_.size();
    check(checkedOnEntry);
    for (const Stmt& stmt : block.stmts) {
      forEachOperand(stmt.op, [&](const Atom& operand) { use(operand); });
      if (const auto* branch = stmt.as<If>())
        scan(*branch);
      else
        forEachBlock(stmt.op, [&](const Block& inner) { scan(inner); });
      learn(stmt);
    }
    if (const Atom* value = operandOf(block.exit)) use(*value);
    if (std::holds_alternative<Return>(block.exit) || (&block == &body_ && yields(block)))
      for (const auto [index, param] : llvm::enumerate(body_.params))
        if (!checked_.contains(param.index)) checksParam_[index] = false;
    while (checked_.size() > outerCount) checked_.pop_back();
  }

  void scan(const If& branch) {
    const auto entry = tests_.find(branch.condition.var());
    const Test test = entry == tests_.end() ? Test{} : entry->second;
    const Block& unchecked = test.shownBy ? branch.otherwise : branch.then;
    scan(unchecked);
    scan(test.shownBy ? branch.then : branch.otherwise, test.reference);
    if (!yields(unchecked)) check(test.reference);
  }

  void learn(const Stmt& stmt) {
    if (const auto* cast = stmt.as<Cast>()) sources_[stmt.result] = sourceOf(cast->object);
    if (const auto* test = stmt.as<IsInstance>()) tests_[stmt.result] = {sourceOf(test->object), true};
    if (const auto* call = stmt.as<Call>())
      for (const auto [index, isChecked] : llvm::enumerate(checks_.checksParam_[call->callee.index]))
        if (isChecked) check(sourceOf(call->args[index]));
    const auto* prim = stmt.as<Prim>();
    if (!prim) return;
    if (prim->op == PrimOp::CheckNotNull) check(sourceOf(prim->args[0]));
    if (prim->op == PrimOp::IsNull) tests_[stmt.result] = {sourceOf(prim->args[0]), false};
    if (const auto negated = prim->op == PrimOp::Not ? tests_.find(prim->args[0].var()) : tests_.end();
        negated != tests_.end())
      tests_.emplace(stmt.result, Test{negated->second.reference, !negated->second.shownBy});
  }

  static bool yields(const Block& block) { return std::holds_alternative<Yield>(block.exit); }

  const NullChecks& checks_;
  const Block& body_;
  std::unordered_set<const Atom*>* found_; ///< May be null.
  std::vector<bool> checksParam_;
  llvm::SetVector<uint32_t> checked_; ///< The indices of variables, outermost first.
  std::unordered_map<VarId, VarId> sources_;
  std::unordered_map<VarId, Test> tests_;
};

NullChecks::NullChecks(const Module& module) : checksParam_(module.functions.size()) {
  for (const uint32_t index : postOrder(findReferences(module), module.entry.index))
    checksParam_[index] = Scan(*this, module.functions[FuncId{index}].body, nullptr).run();
}

void NullChecks::findCheckedOperands(const Block& body, std::unordered_set<const Atom*>& checked) const {
  Scan(*this, body, &checked).run();
}

} // namespace funarg::strategies

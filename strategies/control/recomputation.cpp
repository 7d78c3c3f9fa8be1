// No field can hold an address, and a constant needs none. So their uses compute them again from their operands.
//   before: let p = &a[i]; @suspend ...; *p = 1
//   after:  let p = &a[i]; @suspend ...; *&a[i] = 1
// The first statement stays, since it checks the index.
#include "ir/builder.h"
#include "ir/layout.h"
#include "ir/predicates.h"
#include "ir/source.h"
#include "ir/traverse.h"
#include "strategies/control/control_flow.h"
#include "strategies/control/preparation.h"

#include <algorithm>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Whether `var` is an address that follows from variables that are none.
bool canBeTakenAgain(const Module& module, const ControlFlow& flow, VarId var) {
  const Stmt* stmt = flow.variables().at(var).declaration;
  if (!stmt || module.variables[var].isMutable) return false;
  if (!stmt->as<VariableAddress>() && !stmt->as<GlobalAddress>() && !stmt->as<FieldAddress>() &&
      !stmt->as<ElementAddress>() && !stmt->as<Copy>())
    return false;
  bool can = true;
  forEachOperand(stmt->op, [&](const Atom& operand) {
    if (operand.var() && isAddress(module.types, module.typeOf(operand)))
      can &= canBeTakenAgain(module, flow, operand.var());
  });
  return can;
}

class Chooser {
public:
  Chooser(const Module& module, const Block& body, Retention retention)
      : module_(module), flow_(body), retention_(retention) {
    walk(body, [&](const Stmt& stmt) {
      if (const auto* get = stmt.as<GetElement>()) indices_.insert(get->index.var());
      if (const auto* set = stmt.as<SetElement>()) indices_.insert(set->index.var());
      if (const auto* address = stmt.as<ElementAddress>()) indices_.insert(address->index.var());
    });
  }

  /// How to compute each variable that will not be saved.
  std::unordered_map<VarId, Op> run() {
    for (const auto& [var, mentions] : flow_.variables())
      if (isRecomputed(var) && !flow_.pointsWhereLive(var).empty()) choose(var);
    return std::move(recipes_);
  }

private:
  void choose(VarId var) {
    const bool isUnit = module_.typeOf(var) == unitType;
    const auto [recipe, isNew] = recipes_.try_emplace(var, isUnit ? Copy{} : flow_.variables().at(var).declaration->op);
    if (!isNew) return;
    forEachOperand(std::as_const(recipe->second), [&](const Atom& operand) {
      if (operand.var() && isRecomputed(operand.var())) choose(operand.var());
    });
  }

  bool isRecomputed(VarId var) const {
    const Variable& variable = module_.variables[var];
    if (variable.isMutable) return false;
    if (variable.type == unitType) return true;
    if (isAddress(module_.types, variable.type)) return canBeTakenAgain(module_, flow_, var);
    const Stmt* stmt = flow_.variables().at(var).declaration;
    if (!stmt) return false;
    // The C# compiler gives a field to every variable of the source, whatever it holds.
    if (retention_ == Retention::Scope && !variable.name.empty()) return false;

    const bool onlyLive = retention_ == Retention::Live;
    if (const auto* copy = stmt->as<Copy>()) return copy->value.constant() || (onlyLive && outlives(copy->value, var));
    if (const auto* get = stmt->as<GetField>()) return isLink(*get) && (!onlyLive || outlives(get->object, var));
    const auto* prim = stmt->as<Prim>();
    if (prim && prim->op == PrimOp::Length) return outlives(prim->args.front(), var);
    // The C# compiler keeps an index narrow, and any other number as it is.
    return prim && prim->op == PrimOp::Convert && variable.type == intType &&
           isInteger(module_.typeOf(prim->args[0])) && (onlyLive || indices_.contains(var));
  }

  bool isLink(const GetField& get) const {
    const auto* record = module_.types.as<RecordType>(module_.typeOf(get.object));
    return record && record->kind == ObjectKind::Environment && record->fields[get.field].role == FieldRole::Link;
  }

  /// Whether `operand` is saved anyway wherever `var` would be.
  bool outlives(const Atom& operand, VarId var) const {
    return !operand.var() || std::ranges::includes(flow_.pointsWhereLive(operand.var()), flow_.pointsWhereLive(var));
  }

  const Module& module_;
  const ControlFlow flow_;
  const Retention retention_;
  std::unordered_set<VarId> indices_;
  std::unordered_map<VarId, Op> recipes_;
};

void recompute(const std::unordered_map<VarId, Op>& recipes, Atom& operand, Builder& builder) {
  const auto recipe = recipes.find(operand.var());
  if (recipe == recipes.end()) return;
  Op op = recipe->second;
  forEachOperand(op, [&](Atom& inner) { recompute(recipes, inner, builder); });
  if (const auto* copy = std::get_if<Copy>(&op))
    operand = copy->value;
  else
    operand = builder.emit(builder.module.typeOf(operand), std::move(op));
}

} // namespace

void recomputeAcrossSuspensions(Module& module, Block& body, Retention retention) {
  const std::unordered_map<VarId, Op> recipes = Chooser(module, body, retention).run();
  rewrite(module, body, [&](Stmt& stmt, Builder& builder) {
    forEachOperand(stmt.op, [&](Atom& operand) { recompute(recipes, operand, builder); });
    return false;
  });
  walkBlocks(body, [&](Block& block) {
    Builder builder(module, block, block.where);
    if (Atom* operand = operandOf(block.exit)) recompute(recipes, *operand, builder);
  });
}

llvm::Error checkAddressesAcrossSuspensions(const Module& module, const Block& body) {
  const ControlFlow flow(body);
  for (const auto& [var, mentions] : flow.variables()) {
    if (!isAddress(module.types, module.typeOf(var)) || canBeTakenAgain(module, flow, var)) continue;
    if (flow.pointsWhereLive(var).empty()) continue;
    return llvm::make_error<Diagnostic>(
        mentions.declaration ? mentions.declaration->where : module.variables[var].where,
        "this address is used after a suspension, but can be neither saved nor taken again");
  }
  return llvm::Error::success();
}

} // namespace funarg::strategies

#include "strategies/counting/derivations.h"

#include "ir/failures.h"
#include "ir/predicates.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/effects.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {

using namespace ir;

namespace {

/// All but those that only one statement sets, which runs once: what those hold lasts to the end.
std::unordered_set<GlobalId> findReplacedGlobals(const Module& module) {
  std::unordered_set<GlobalId> replaced, set;
  bool entryRunsOnce = true;
  for (const Function& function : module.functions)
    walk(function.body,
         [&](const Stmt& stmt) { entryRunsOnce &= !functionOf(stmt.op) || *functionOf(stmt.op) != module.entry; });
  for (const Function& function : module.functions)
    walkBlocks(function.body, [&](const Block& block) {
      const bool runsOnce = entryRunsOnce && module.entry && &block == &module.functions[module.entry].body;
      for (const Stmt& stmt : block.stmts)
        if (const GlobalId* global = globalOf(stmt.op); global && !stmt.as<GetGlobal>())
          if (!runsOnce || !stmt.as<SetGlobal>() || !set.insert(*global).second) replaced.insert(*global);
    });
  return replaced;
}

} // namespace

/// Divides each path into epochs, at the statements that may replace a reference or run other code. A value is steady
/// if it is used only in the epoch that it was read in.
class Derivations::SteadinessCheck {
public:
  explicit SteadinessCheck(Derivations& derivations) : all_(derivations), module_(derivations.module_) {}

  void check(const Block& block, uint32_t epoch) {
    for (const VarId param : block.params) epochs_[param] = epoch;
    for (const Stmt& stmt : block.stmts) {
      forEachOperand(stmt.op, [&](const Atom& operand) { use(operand, epoch, runsOtherCode(stmt)); });
      const bool entersLater = stmt.as<Try>() || (isLoop(stmt) && disturbs(stmt));
      forEachBlock(stmt.op, [&](const Block& inner) { check(inner, entersLater ? ++lastEpoch_ : epoch); });
      if (disturbs(stmt)) epoch = ++lastEpoch_;
      epochs_[stmt.result] = epoch;
    }
    if (const Atom* operand = operandOf(block.exit)) use(*operand, epoch, false);
  }

private:
  /// A callee may replace anything but its caller's variables.
  void use(const Atom& operand, uint32_t epoch, bool lastsThroughCall) {
    const VarId source = all_.sourceOf(operand);
    if (!source) return;
    Derivation& derivation = all_.derivations_[source.index];
    derivation.isSteady &= epochs_[source] == epoch && (!lastsThroughCall || derivation.kind == Kind::Read);
  }

  bool disturbs(const Stmt& stmt) {
    if (const auto known = disturbing_.find(&stmt); known != disturbing_.end()) return known->second;
    const auto* prim = stmt.as<Prim>();
    const std::optional<Atom> stored = storedBy(stmt);
    bool found = runsOtherCode(stmt) || stmt.as<Try>() || (prim && prim->op == PrimOp::LiveBytes) ||
                 (stored && all_.refersToObjects(module_.typeOf(*stored)));
    forEachBlock(stmt.op, [&](const Block& inner) {
      found = found ||
              (llvm::any_of(inner.stmts, [&](const Stmt& each) { return disturbs(each); }) && !onlyFails(stmt, inner));
    });
    return disturbing_[&stmt] = found;
  }

  Derivations& all_;
  const Module& module_;
  std::unordered_map<VarId, uint32_t> epochs_;
  std::unordered_map<const Stmt*, bool> disturbing_;
  uint32_t lastEpoch_ = 0;
};

std::optional<Atom> storedBy(const Stmt& stmt) {
  return std::visit(
      []<class Node>(const Node& op) -> std::optional<Atom> {
        if constexpr (OneOf<Node, Assign, SetGlobal, SetField, SetElement, Store>) return op.value;
        return std::nullopt;
      },
      stmt.op);
}

VarId projectedBy(const Stmt& stmt) {
  const auto* match = stmt.as<Match>();
  if (!match || match->arms.size() != 1) return {};
  const Block& arm = match->arms.front().body;
  const auto* yield = std::get_if<Yield>(&arm.exit);
  return yield && arm.stmts.empty() && llvm::is_contained(arm.params, yield->value.var()) ? yield->value.var()
                                                                                          : VarId{};
}

Derivations::Derivations(const Module& module)
    : module_(module), layouts_(module.types, Layout::Compact), records_(module),
      replacedGlobals_(findReplacedGlobals(module)), derivations_(module.variables.size()) {
  for (const Function& function : module.functions) {
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* address = stmt.as<VariableAddress>()) pinned_.insert(address->var);
      if (const auto* attempt = stmt.as<Try>(); attempt && attempt->filter)
        walkUses(*attempt->filter, [&](VarId var) { pinned_.insert(var); });
    });
    for (const VarId param : function.body.params) define(param, {Kind::Parameter});
    derive(function.body);
    SteadinessCheck(*this).check(function.body, 0);
  }
}

bool Derivations::refersToObjects(TypeId type) const {
  return llvm::is_contained(layouts_.value(type).slots, Slot::Pointer);
}

VarId Derivations::sourceOf(const Atom& value) const {
  if (!value.var() || (*this)[value.var()].kind == Kind::Uncounted) return {};
  return (*this)[value.var()].kind == Kind::Alias ? (*this)[value.var()].from : value.var();
}

bool Derivations::isReplaced(const Stmt& made, uint32_t field) const {
  return made.as<ArrayOf>() || (made.as<New>() && records_.isAssigned(module_.typeOf(made.result), field));
}

bool Derivations::stores(const Stmt& stmt, size_t index) const {
  if (const Placement* placement = placementOf(stmt.op))
    return *placement == Placement::Stack ? isReplaced(stmt, index) : (*this)[stmt.result].kind == Kind::Fresh;
  if (const auto* prim = stmt.as<Prim>()) return prim->op == PrimOp::Opaque || prim->op == PrimOp::NewWeak;
  if (stmt.as<Copy>()) return module_.variables[stmt.result].isMutable;
  size_t operands = 0;
  forEachOperand(stmt.op, [&](const Atom&) { ++operands; });
  return storedBy(stmt) && index + 1 == operands;
}

void Derivations::define(VarId var, Derivation derivation) {
  if (derivation.kind == Kind::Uncounted || !refersToObjects(module_.typeOf(var))) return;
  derivations_[var.index] = derivation;
  order_.push_back(var);
}

void Derivations::derive(const Block& block) {
  for (const Stmt& stmt : block.stmts) {
    deriveParameters(stmt);
    forEachBlock(stmt.op, [&](const Block& inner) { derive(inner); });
    define(stmt.result, derive(stmt));
  }
}

void Derivations::deriveParameters(const Stmt& stmt) {
  if (const auto* test = stmt.as<IfBound>()) define(test->then.params.front(), aliasOf(test->function));
  if (const auto* attempt = stmt.as<Try>()) {
    if (attempt->filter) define(attempt->filter->params.front(), {Kind::Given});
    define(attempt->handler.params.front(), {Kind::Fresh});
  }
  const auto* match = stmt.as<Match>();
  if (!match) return;
  const VariantType& variant = module_.types.variant(module_.typeOf(match->subject));
  for (const Arm& arm : match->arms)
    for (const VarId param : arm.body.params)
      define(param, variant.form == VariantForm::Union ? aliasOf(match->subject)
                                                       : partOf(match->subject, variant.cases[*arm.caseIndex].payload));
}

Derivation Derivations::aliasOf(const Atom& value) const {
  const VarId source = sourceOf(value);
  return {source ? Kind::Alias : Kind::Uncounted, source};
}

/// A tuple, or any other value that is no object.
Derivation Derivations::valueMadeOf(const Op& op) const {
  Derivation value;
  forEachOperand(op, [&](const Atom& operand) {
    if (sourceOf(operand)) value = value.kind == Kind::Uncounted ? aliasOf(operand) : Derivation{Kind::Fresh};
  });
  return value;
}

Derivation Derivations::partOf(const Atom& whole, const std::vector<TypeId>& parts) const {
  const VarId source = sourceOf(whole);
  if (module_.types.isReference(module_.typeOf(whole))) return {source ? Kind::Part : Kind::Load, source};
  const bool isAllOfIt = llvm::count_if(parts, [&](TypeId part) { return refersToObjects(part); }) == 1;
  return isAllOfIt || !source ? aliasOf(whole) : Derivation{Kind::Part, source};
}

Derivation Derivations::derive(const Stmt& stmt) const {
  if (!refersToObjects(module_.typeOf(stmt.result))) return {};
  if (module_.variables[stmt.result].isMutable) return {pinned_.contains(stmt.result) ? Kind::Pinned : Kind::Fresh};
  if (const VarId projected = projectedBy(stmt)) return (*this)[projected];
  return dispatch(
      stmt.op, [&](const Copy& op) { return aliasOf(op.value); }, [&](const Bind& op) { return aliasOf(op.closure); },
      [&](const OneOf<Cast, FieldAddress> auto& op) { return aliasOf(op.object); },
      [&](const ElementAddress& op) { return aliasOf(op.sequence); },
      [&](const Read& op) {
        return pinned_.contains(op.var) ? Derivation{Kind::Load} : Derivation{Kind::Read, op.var};
      },
      [&](const GetElement& op) { return Derivation{Kind::Load, sourceOf(op.sequence)}; },
      [&](const Load& op) { return Derivation{Kind::Load, sourceOf(op.address)}; },
      [&](const GetField& op) {
        const TypeId type = module_.typeOf(op.object);
        if (!module_.types.isReference(type)) return partOf(op.object, module_.types.components(type));
        return records_.isAssigned(type, op.field) ? Derivation{Kind::Load, sourceOf(op.object)}
                                                   : partOf(op.object, {});
      },
      [&](const Prim& op) {
        if (op.op == PrimOp::Convert && module_.typeOf(op.args[0]) == strType) return aliasOf(op.args[0]);
        return Derivation{op.op == PrimOp::ReadWeak ? Kind::Load : Kind::Fresh};
      },
      [&](const OneOf<New, Construct, ArrayOf> auto& op) {
        if (!allocatedKind(module_, stmt)) return valueMadeOf(stmt.op);
        return Derivation{op.placement == Placement::Heap ? Kind::Fresh : Kind::Uncounted};
      },
      [&](const GetGlobal& op) { return Derivation{replacedGlobals_.contains(op.global) ? Kind::Load : Kind::Given}; },
      anyOf<NewArray, Call, Apply, Invoke, If, IfBound, Match, Nested, Loop, Try>(Derivation{Kind::Fresh}),
      anyOf<Assign, SetGlobal, SetField, SetElement, VariableAddress, GlobalAddress, Store, IsInstance, Lambda,
            FunctionRef, For, Search, Suspend, Resume, CopyStart>(Derivation{}));
}

} // namespace funarg::strategies

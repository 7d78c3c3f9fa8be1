#include "strategies/analysis/flow.h"

#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/graph.h"

#include <algorithm>
#include <utility>

namespace funarg::strategies {

using namespace ir;

FunctionHolders::FunctionHolders(const TypeTable& types) : holds_(types.size() + 1) {
  const uint32_t root = types.size();
  Graph containers(root + 1);
  for (const TypeId type : types.ids()) {
    const auto* record = types.as<RecordType>(type);
    if (types.as<FunctionType>(type) || (record && record->holdsCode())) containers[root].push_back(type.index);
    for (const TypeId component : types.components(type)) containers[component.index].push_back(type.index);
  }
  for (const uint32_t index : postOrder(containers, root)) holds_[index] = true;
  holds_.pop_back();
}

/// Unifies the classes that one function's statements connect.
class Flow::Constraints {
public:
  explicit Constraints(Flow& flow) : flow_(flow), module_(flow.module_) {}

  void add(FuncId function) {
    returned_ = flow_.resultOf(function);
    add(module_.functions[function].body, returned_);
  }

private:
  FlowId of(const Atom& atom) {
    if (atom.var()) return flow_.of(atom.var());
    const FlowId zero = flow_.classFor(atom.constant()->type);
    markZero(zero);
    return zero;
  }

  void markZero(FlowId id) {
    if (!id) return;
    Class& zero = flow_.classes_[flow_.find(id)];
    zero.mayBeNull = true;
    if (module_.types.isReference(zero.type)) return;
    const auto* variant = module_.types.as<VariantType>(zero.type);
    const std::vector<TypeId> inner = variant ? variant->cases.front().payload : module_.types.components(zero.type);
    for (uint32_t index = 0; index < inner.size(); ++index) markZero(flow_.part(id, {0, index}, inner[index]));
  }

  void connect(FlowId place, const Atom& value) { flow_.unify(place, of(value)); }
  void connect(FlowId whole, PartKey key, const Atom& value) {
    connect(flow_.part(whole, key, module_.typeOf(value)), value);
  }
  template <class Values> void connectAll(FlowId whole, uint32_t group, const Values& values, size_t first = 0) {
    for (size_t index = first; index < values.size(); ++index)
      connect(whole, {group, static_cast<uint32_t>(index - first)}, values[index]);
  }

  /// Connects a function's parameters after its closure, and its result, to parts of `whole`.
  void connectSignature(FlowId whole, uint32_t group, FuncId code) {
    const Function& function = module_.functions[code];
    connectAll(whole, group, function.body.params, 1);
    flow_.unify(flow_.part(whole, {group + 1, 0}, function.result), flow_.resultOf(code));
  }

  void addMember(FlowId set, FuncId code) {
    const FlowId closure = flow_.of(module_.functions[code].body.params.front());
    flow_.classes_[flow_.find(set)].members.push_back(code);
    flow_.classes_[closure].members.push_back(code);
    connectSignature(set, 0, code);
    // Copies of one function that share a closure class will share one type of closure, and so one code pointer.
    connectSignature(closure, 1, code);
  }

  void add(const Block& block, FlowId yielded) {
    for (const Stmt& stmt : block.stmts) add(stmt);
    dispatch(
        block.exit, [&](const Yield& exit) { connect(yielded, exit.value); },
        [&](const Return& exit) { connect(returned_, exit.value); },
        [&](const Break& exit) { connect(labels_[exit.label], exit.value); }, ignoring<Continue, Fail, Unreachable>());
  }

  void add(const Prim& prim, const Stmt& stmt) {
    switch (effectOf(prim.op)) {
    case PrimEffect::Compares:
      if (const FlowId compared = of(prim.args[0])) {
        flow_.classes_[compared].isComparedByIdentity = true;
        connect(compared, prim.args[1]);
      }
      return;
    case PrimEffect::Hides: {
      const TypeId type = module_.typeOf(stmt.result);
      connect(flow_.lookUp(opaque_[type], type), prim.args[0]);
      return connect(opaque_[type], stmt.result);
    }
    case PrimEffect::TestsNull:
    case PrimEffect::RequiresValue:
      if (const FlowId tested = of(prim.args[0])) flow_.classes_[tested].isTestedForNull = true;
      return;
    // These take no function value, and give only numbers and strings.
    case PrimEffect::None:
    case PrimEffect::Divides:
    case PrimEffect::Hashes:
    case PrimEffect::ReadsCounter:
    case PrimEffect::Collects:
    case PrimEffect::Acts: return;
    }
  }

  void add(const Stmt& stmt) {
    const FlowId result = flow_.of(stmt.result);
    if (const LabelId* label = labelOf(stmt.op)) labels_[*label] = result;
    dispatch(
        stmt.op, [&](const Copy& op) { connect(result, op.value); }, [&](const Read& op) { connect(result, op.var); },
        [&](const Assign& op) { connect(flow_.of(op.var), op.value); },
        [&](const GetGlobal& op) { flow_.unify(result, flow_.of(op.global)); },
        [&](const SetGlobal& op) { connect(flow_.of(op.global), op.value); }, [&](const Prim& op) { add(op, stmt); },
        [&](const New& op) { connectAll(result, 0, op.fields); },
        [&](const GetField& op) { connect(of(op.object), {0, op.field}, stmt.result); },
        [&](const SetField& op) { connect(of(op.object), {0, op.field}, op.value); },
        [&](const Construct& op) { connectAll(result, op.caseIndex, op.payload); },
        [&](const NewArray& op) { connect(result, {0, 0}, op.fill); },
        [&](const ArrayOf& op) {
          for (const Atom& element : op.elements) connect(result, {0, 0}, element);
        },
        [&](const GetElement& op) { connect(of(op.sequence), {0, 0}, stmt.result); },
        [&](const SetElement& op) { connect(of(op.sequence), {0, 0}, op.value); },
        [&](const Bind& op) {
          connect(flow_.of(module_.functions[op.code].body.params.front()), op.closure);
          addMember(result, op.code);
        },
        [&](const IfBound& op) {
          connect(flow_.of(module_.functions[op.code].body.params.front()), op.then.params.front());
          connectSignature(of(op.function), 0, op.code);
        },
        [&](const Call& op) {
          const std::vector<VarId>& params = module_.functions[op.callee].body.params;
          for (size_t index = 0; index < params.size(); ++index) connect(flow_.of(params[index]), op.args[index]);
          flow_.unify(result, flow_.resultOf(op.callee));
        },
        [&](const Apply& op) {
          const FlowId set = of(op.callee);
          connectAll(set, 0, op.args);
          connect(set, resultKey, stmt.result);
        },
        [&](const Match& op) {
          const FlowId subject = of(op.subject);
          for (const Arm& arm : op.arms)
            if (arm.caseIndex) connectAll(subject, *arm.caseIndex, arm.body.params);
        },
        // These move values only through their blocks, and a converted module has none of the first two.
        ignoring<Lambda, FunctionRef, If, Nested, Loop, For>());
    forEachBlock(stmt.op, [&](const Block& inner) { add(inner, result); });
  }

  Flow& flow_;
  const Module& module_;
  FlowId returned_;
  std::unordered_map<LabelId, FlowId> labels_;
  std::unordered_map<TypeId, FlowId> opaque_;

  friend Flow;
};

Flow::Flow(const Module& module, NominalTypes nominalTypes)
    : module_(module), nominalTypes_(nominalTypes), holders_(module.types), variables_(module.variables.size()),
      globals_(module.globals.size()), results_(module.functions.size()) {
  Constraints constraints(*this);
  for (const GlobalId global : module.globals.ids()) constraints.markZero(of(global));
  for (const FuncId function : module.functions.ids()) constraints.add(function);
  for (Class& each : classes_) {
    std::ranges::sort(each.members);
    each.members.erase(std::unique(each.members.begin(), each.members.end()), each.members.end());
  }
}

FlowId Flow::of(VarId var) { return lookUp(variables_[var.index], module_.variables[var].type); }
FlowId Flow::of(GlobalId global) { return lookUp(globals_[global.index], module_.globals[global].type); }
FlowId Flow::resultOf(FuncId function) { return lookUp(results_[function.index], module_.functions[function].result); }

FlowId Flow::part(FlowId whole, PartKey key, TypeId type) {
  if (!whole || !holders_.contains(type)) return {};
  whole = find(whole);
  // A list's tail is the same kind of list. Otherwise a literal list would get a type for each of its cells.
  if (type == classes_[whole].type) return whole;
  return lookUp(classes_[whole].parts[key], type);
}

FlowId Flow::find(FlowId id) {
  while (parents_[id.index] != id) id = parents_[id.index] = parents_[parents_[id.index].index];
  return id;
}

FlowId Flow::lookUp(FlowId& slot, TypeId type) {
  if (!slot) slot = classFor(type);
  return slot ? find(slot) : slot;
}

bool Flow::isShared(TypeId type) const {
  return nominalTypes_ == NominalTypes::Shared &&
         (module_.types.as<RecordType>(type) || module_.types.as<VariantType>(type));
}

FlowId Flow::classFor(TypeId type) {
  if (!holders_.contains(type)) return {};
  if (isShared(type) && nominals_[type]) return nominals_[type];
  parents_.push_back(classes_.add({type}));
  if (isShared(type)) nominals_[type] = parents_.back();
  return parents_.back();
}

void Flow::unify(FlowId first, FlowId second) {
  if (!first || !second) return;
  std::vector<std::pair<FlowId, FlowId>> pending{{first, second}};
  while (!pending.empty()) {
    FlowId kept = find(pending.back().first), merged = find(pending.back().second);
    pending.pop_back();
    if (kept == merged) continue;
    const auto weight = [&](FlowId id) { return classes_[id].parts.size() + classes_[id].members.size(); };
    if (weight(kept) < weight(merged)) std::swap(kept, merged);
    parents_[merged.index] = kept;

    Class& into = classes_[kept];
    const Class from = std::exchange(classes_[merged], {into.type});
    into.members.insert(into.members.end(), from.members.begin(), from.members.end());
    into.mayBeNull |= from.mayBeNull;
    into.isTestedForNull |= from.isTestedForNull;
    into.isComparedByIdentity |= from.isComparedByIdentity;
    for (const auto& [key, inner] : from.parts)
      if (const auto [entry, isNew] = into.parts.try_emplace(key, inner); !isNew)
        pending.emplace_back(entry->second, inner);
  }
}

} // namespace funarg::strategies

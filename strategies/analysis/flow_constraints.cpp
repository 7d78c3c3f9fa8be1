#include "strategies/analysis/flow_constraints.h"

#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/hierarchy.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace funarg::strategies {

using namespace ir;

void FlowConstraints::addProgram() {
  for (const GlobalId global : module_.globals.ids()) markZero(flow_.of(global));
  for (const FuncId function : module_.functions.ids()) add(module_.functions[function].body, function, {});
  if (module_.textClass) addReceivers(Atom::zero(textType), module_.textClass);
  // Passing an argument to a method may bring new classes to the receiver of another call.
  do {
    mergeEqualCalls();
    flow_.propagate();
  } while (linkNewTargets());
}

// ---- Places ----
FlowId FlowConstraints::of(const Atom& atom) {
  if (atom.var()) return flow_.of(atom.var());
  const FlowId zero = flow_.classFor(atom.constant()->type);
  markZero(zero);
  return zero;
}

void FlowConstraints::markZero(FlowId id) {
  if (!id) return;
  Flow::Class& zero = flow_.classes_[flow_.find(id)];
  if (zero.type == objectType) return; // Its null looks the same whatever the set holds.
  zero.mayBeNull = true;
  if (module_.types.isReference(zero.type)) return;
  const auto* variant = module_.types.as<VariantType>(zero.type);
  const std::vector<TypeId> inner = variant ? variant->cases.front().payload : module_.types.components(zero.type);
  for (uint32_t index = 0; index < inner.size(); ++index) markZero(flow_.part(id, {0, index}, inner[index]));
}

void FlowConstraints::connect(FlowId place, const Atom& value) { flow_.unify(place, of(value)); }
void FlowConstraints::connect(FlowId whole, PartKey key, const Atom& value) {
  connect(flow_.part(whole, key, module_.typeOf(value)), value);
}
template <class Values>
void FlowConstraints::connectAll(FlowId whole, uint32_t group, const Values& values, size_t first) {
  for (size_t index = first; index < values.size(); ++index)
    connect(whole, {group, static_cast<uint32_t>(index - first)}, values[index]);
}

void FlowConstraints::store(FlowId place, const Atom& value) { flow_.move(of(value), place); }
void FlowConstraints::store(FlowId whole, PartKey key, const Atom& value) {
  store(flow_.part(whole, key, module_.typeOf(value)), value);
}

FlowId FlowConstraints::fieldOf(const Atom& aggregate, uint32_t field) {
  const TypeId type = module_.typeOf(aggregate);
  return flow_.part(of(aggregate), flow_.fieldKey(type, field), module_.types.fieldType(type, field));
}

FlowId FlowConstraints::targetOf(const Atom& address) {
  return flow_.part(of(address), {0, 0}, module_.types.as<AddressType>(module_.typeOf(address))->target);
}

void FlowConstraints::addFieldAddress(const FieldAddress& op, VarId address) {
  View whole{of(op.object), module_.typeOf(op.object)};
  if (const auto* outer = module_.types.as<AddressType>(whole.type)) whole = {targetOf(op.object), outer->target};
  const TypeId type = module_.types.fieldType(whole.type, op.field);
  flow_.unify(flow_.part(whole.id, flow_.fieldKey(whole.type, op.field), type), targetOf(address));
}

/// The one place through which `Opaque`, weak references and `Resume` pass all values of a type.
FlowId FlowConstraints::hidden(TypeId type) { return flow_.lookUp(hidden_[type], type); }
FlowId FlowConstraints::exceptions() { return flow_.lookUp(exceptions_, objectType); }

// ---- Closures ----

/// Connects a function's parameters after its closure, and its result, to parts of `whole`.
void FlowConstraints::connectSignature(FlowId whole, uint32_t group, FuncId code) {
  const Function& function = module_.functions[code];
  connectAll(whole, group, function.body.params, 1);
  flow_.unify(flow_.part(whole, {group + 1, 0}, function.result), flow_.resultOf(code));
}

void FlowConstraints::addMember(FlowId set, FuncId code) {
  const FlowId closure = flow_.of(module_.functions[code].body.params.front());
  flow_.classes_[flow_.find(set)].members.push_back(code);
  flow_.classes_[closure].members.push_back(code);
  connectSignature(set, 0, code);
  // Copies of one function that share a closure class will share one type of closure, and so one code pointer.
  connectSignature(closure, 1, code);
}

// ---- Objects with classes ----

FlowConstraints::View FlowConstraints::viewOf(const Atom& atom) { return {of(atom), module_.typeOf(atom)}; }

void FlowConstraints::addCast(View from, View to) {
  if ((from.type == objectType) == (to.type == objectType)) return flow_.unify(from.id, to.id);
  const auto [set, object] = to.type == objectType ? std::pair(to, from) : std::pair(from, to);
  const PartKey key{0, rootOf(module_.types, object.type).index};
  flow_.unify(flow_.part(set.id, key, object.type), object.id);
  if (to.type != objectType) return;
  if (object.id)
    flow_.addSource(set.id, key);
  else
    for (const ClassId only : flow_.holders_.classesOf(object.type)) flow_.addInstance(set.id, only);
}

void FlowConstraints::addInstance(VarId object, ClassId made) {
  const FlowId place = flow_.of(object);
  if (!place) return;
  flow_.holders_.addClass(module_.types, module_.typeOf(object), made);
  flow_.addInstance(place, made);
}

void FlowConstraints::addReceiver(const Atom& object, FuncId method) {
  addCast(viewOf(object), viewOf(module_.functions[method].body.params.front()));
}

void FlowConstraints::addReceivers(const Atom& object, ClassId made) {
  if (object.var()) addInstance(object.var(), made);
  for (const auto& [selector, method] : module_.classes[made].methods) addReceiver(object, method);
}

std::vector<FlowId> FlowConstraints::signatureOf(const Stmt& call) {
  std::vector<FlowId> signature;
  for (const Atom& argument : llvm::drop_begin(call.as<Invoke>()->args))
    store(signature.emplace_back(flow_.classFor(module_.typeOf(argument))), argument);
  signature.push_back(flow_.of(call.result));
  return signature;
}

void FlowConstraints::link(const std::vector<FlowId>& signature, FuncId method) {
  const std::vector<VarId>& params = module_.functions[method].body.params;
  for (size_t index = 1; index < params.size(); ++index) flow_.move(signature[index - 1], flow_.of(params[index]));
  flow_.move(flow_.resultOf(method), signature.back());
}

void FlowConstraints::addTarget(const Stmt& call, FuncId method) { link(signatureOf(call), method); }

/// Calls of one selector on one set have the same targets, so one can stand for all.
void FlowConstraints::mergeEqualCalls() {
  std::map<std::tuple<FlowId, TypeId, SelectorId>, size_t> positions;
  for (VirtualCall& call : std::exchange(virtualCalls_, {})) {
    const View receiver = viewOf(call.node->args.front());
    const auto [position, isNew] =
        positions.try_emplace({receiver.id, receiver.type, call.node->selector}, virtualCalls_.size());
    if (isNew)
      virtualCalls_.push_back(std::move(call));
    else
      for (size_t index = 0; index < call.signature.size(); ++index)
        flow_.unify(virtualCalls_[position->second].signature[index], call.signature[index]);
  }
}

bool FlowConstraints::linkNewTargets() {
  bool found = false;
  for (VirtualCall& call : virtualCalls_)
    for (const MethodTarget& target : flow_.targetsOf(*call.node)) {
      if (!call.linked.insert(target.method).second) continue;
      found = true;
      link(call.signature, target.method);
    }
  return found;
}

// ---- Statements ----

void FlowConstraints::add(const Block& block, FuncId function, VarId owner) {
  for (const Stmt& stmt : block.stmts) {
    add(stmt);
    if (const auto* call = stmt.as<Invoke>()) virtualCalls_.push_back({call, signatureOf(stmt)});
    forEachBlock(stmt.op, [&](const Block& inner) { add(inner, function, stmt.result); });
  }
  addExit(block.exit, function, owner);
}

void FlowConstraints::addExit(const Exit& anyExit, FuncId function, VarId owner) {
  dispatch(
      anyExit, [&](const Yield& exit) { store(owner ? flow_.of(owner) : flow_.resultOf(function), exit.value); },
      [&](const Return& exit) { store(flow_.resultOf(function), exit.value); },
      [&](const Break& exit) { store(labels_[exit.label], exit.value); },
      [&](const Throw& exit) { store(exceptions(), exit.exception); }, ignoring<Continue, Fail, Unreachable>());
}

void FlowConstraints::add(const Prim& prim, const Stmt& stmt) {
  switch (effectOf(prim.op)) {
  case PrimEffect::Compares:
    if (module_.typeOf(prim.args[0]) == objectType) return; // Its type never changes, so the two need not agree.
    if (const FlowId compared = of(prim.args[0])) {
      flow_.classes_[compared].isComparedByIdentity = true;
      connect(compared, prim.args[1]);
    }
    return;
  case PrimEffect::Hides:
    store(hidden(module_.typeOf(stmt.result)), prim.args[0]);
    return connect(hidden(module_.typeOf(stmt.result)), stmt.result);
  case PrimEffect::Weakens:
    if (const FlowId watched = of(prim.args[0])) flow_.classes_[watched].isComparedByIdentity = true;
    return store(hidden(module_.typeOf(prim.args[0])), prim.args[0]);
  case PrimEffect::ReadsWeak:
    markZero(flow_.of(stmt.result));
    return connect(hidden(module_.typeOf(stmt.result)), stmt.result);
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

void FlowConstraints::add(const Stmt& stmt) {
  const FlowId result = flow_.of(stmt.result);
  if (const LabelId* label = labelOf(stmt.op)) labels_[*label] = result;
  if (const ClassId* made = classOf(stmt.op); made && *made) addReceivers(stmt.result, *made);
  dispatch(
      stmt.op, [&](const Copy& op) { store(result, op.value); }, [&](const Read& op) { connect(result, op.var); },
      [&](const Assign& op) { store(flow_.of(op.var), op.value); },
      [&](const GetGlobal& op) { flow_.unify(result, flow_.of(op.global)); },
      [&](const SetGlobal& op) { store(flow_.of(op.global), op.value); }, [&](const Prim& op) { add(op, stmt); },
      [&](const New& op) {
        for (uint32_t index = 0; index < op.fields.size(); ++index)
          store(fieldOf(stmt.result, index), op.fields[index]);
      },
      [&](const GetField& op) { connect(fieldOf(op.object, op.field), stmt.result); },
      [&](const SetField& op) { store(fieldOf(op.object, op.field), op.value); },
      [&](const Construct& op) { connectAll(result, op.caseIndex, op.payload); },
      [&](const NewArray& op) { store(result, {0, 0}, op.fill); },
      [&](const ArrayOf& op) {
        for (const Atom& element : op.elements) store(result, {0, 0}, element);
      },
      [&](const GetElement& op) { connect(of(op.sequence), {0, 0}, stmt.result); },
      [&](const SetElement& op) { store(of(op.sequence), {0, 0}, op.value); },
      [&](const VariableAddress& op) { connect(targetOf(stmt.result), op.var); },
      [&](const GlobalAddress& op) { flow_.unify(targetOf(stmt.result), flow_.of(op.global)); },
      [&](const FieldAddress& op) { addFieldAddress(op, stmt.result); },
      [&](const ElementAddress& op) {
        const TypeId element = module_.types.elementType(module_.typeOf(op.sequence));
        flow_.unify(flow_.part(of(op.sequence), {0, 0}, element), targetOf(stmt.result));
      },
      [&](const Load& op) { connect(targetOf(op.address), stmt.result); },
      [&](const Store& op) { store(targetOf(op.address), op.value); },
      [&](const Cast& op) { addCast(viewOf(op.object), viewOf(stmt.result)); },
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
        for (size_t index = 0; index < params.size(); ++index) store(flow_.of(params[index]), op.args[index]);
        flow_.unify(result, flow_.resultOf(op.callee));
      },
      [&](const Apply& op) {
        const FlowId set = of(op.callee);
        for (uint32_t index = 0; index < op.args.size(); ++index) store(set, {0, index}, op.args[index]);
        connect(set, Flow::resultKey, stmt.result);
      },
      [](const Invoke&) {}, // It is linked to each target as that is found.
      [&](const Try& op) {
        if (op.filter) connect(exceptions(), op.filter->params.front());
        connect(exceptions(), op.handler.params.front());
      },
      [&](const Search& op) { store(exceptions(), op.exception); },
      [&](const OneOf<Suspend, Resume> auto& op) { connect(hidden(module_.typeOf(op.holder)), op.holder); },
      [](const CopyStart&) {}, // What it copies goes back into the variables that it came from.
      [&](const Match& op) {
        const FlowId subject = of(op.subject);
        for (const Arm& arm : op.arms)
          if (arm.caseIndex) connectAll(subject, *arm.caseIndex, arm.body.params);
      },
      // These move values only through their blocks, and a converted module has none of the first two.
      ignoring<Lambda, FunctionRef, IsInstance, If, Nested, Loop, For>());
}

} // namespace funarg::strategies

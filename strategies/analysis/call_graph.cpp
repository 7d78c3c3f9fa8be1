#include "strategies/analysis/call_graph.h"

#include "ir/traverse.h"
#include "ir/units.h"
#include "ir/verifier.h"
#include "strategies/analysis/open_places.h"

namespace funarg::strategies {

using namespace ir;

Graph findReferences(const Module& module) {
  Graph references(module.functions.size());
  const auto mentionMethods = [&](FuncId function, ClassId made) {
    for (const auto& [selector, method] : module.classes[made].methods)
      references[function.index].push_back(method.index);
  };
  for (const FuncId function : module.functions.ids())
    walk(module.functions[function].body, [&](const Stmt& stmt) {
      if (const FuncId* named = functionOf(stmt.op)) references[function.index].push_back(named->index);
      if (const ClassId* made = classOf(stmt.op); made && *made) mentionMethods(function, *made);
    });
  if (module.entry && module.textClass) mentionMethods(module.entry, module.textClass);
  return references;
}

CallGraph::CallGraph(const Module& module) {
  if (findUnconverted(module))
    findSetsByType(module);
  else
    findSetsByFlow(module);
  findTailCycles(module);
}

void CallGraph::findSetsByFlow(const Module& module) {
  Flow flow(module, Flow::NominalTypes::Split);
  const OpenPlaces open(module, flow);
  std::map<std::tuple<FlowId, TypeId, SelectorId>, uint32_t> indices;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      const auto* invoke = stmt.as<Invoke>();
      if (!invoke && !stmt.as<Apply>()) return;
      const Atom callee = invoke ? invoke->args.front() : stmt.as<Apply>()->callee;
      const FlowId set = callee.var() ? flow.of(callee.var()) : FlowId{};
      const auto [entry, isNew] =
          indices.try_emplace({set, module.typeOf(callee), invoke ? invoke->selector : SelectorId{}}, sets_.size());
      setOfCall_[stmt.result] = entry->second;
      if (!isNew) return;
      std::vector<const Block*>& bodies = sets_.emplace_back(TargetSet{.isOpen = open.contains(callee)}).bodies;
      if (invoke)
        for (const MethodTarget& target : flow.targetsOf(*invoke))
          bodies.push_back(&module.functions[target.method].body);
      else if (set)
        for (const FuncId member : flow[set].members) bodies.push_back(&module.functions[member].body);
    });
}

void CallGraph::findSetsByType(const Module& module) {
  // A set for each type, and then one for each selector.
  const auto setFor = [&](SelectorId selector) { return module.types.size() + selector.index; };
  sets_.resize(module.types.size(), {.takesClosure = false});
  sets_.resize(module.types.size() + module.selectors.size());
  for (const Class& each : module.classes)
    for (const auto& [selector, method] : each.methods)
      sets_[setFor(selector)].bodies.push_back(&module.functions[method].body);
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      std::vector<const Block*>& bodies = sets_[module.typeOf(stmt.result).index].bodies;
      if (const auto* lambda = stmt.as<Lambda>()) bodies.push_back(&lambda->body);
      if (stmt.as<FunctionRef>() || stmt.as<Bind>()) bodies.push_back(&module.functions[*functionOf(stmt.op)].body);
      if (const auto* apply = stmt.as<Apply>()) setOfCall_[stmt.result] = module.typeOf(apply->callee).index;
      if (const auto* invoke = stmt.as<Invoke>()) setOfCall_[stmt.result] = setFor(invoke->selector);
    });
}

void CallGraph::findTailCycles(const Module& module) {
  // The vertices are the sets, one for other units, and then the bodies of functions and lambdas.
  const uint32_t elsewhere = sets_.size();
  Graph graph(elsewhere + 1);
  std::unordered_map<const Block*, uint32_t> vertices;
  const auto vertexOf = [&](const Block& body) {
    const auto [entry, isNew] = vertices.try_emplace(&body, graph.size());
    if (isNew) graph.emplace_back();
    return entry->second;
  };
  for (uint32_t set = 0; set < sets_.size(); ++set)
    for (const Block* body : sets_[set].bodies) {
      const uint32_t member = vertexOf(*body);
      graph[set].push_back(member);
    }
  for (uint32_t set = 0; set < sets_.size(); ++set) {
    if (!sets_[set].isOpen) continue;
    graph[set].push_back(elsewhere);
    graph[elsewhere].push_back(set);
  }
  for (const FuncId id : Exports(module).functions) {
    const uint32_t exported = vertexOf(module.functions[id].body);
    graph[elsewhere].push_back(exported);
  }

  FuncId current;
  struct TailCall {
    VarId result;
    uint32_t from, to;
  };
  std::vector<TailCall> calls;
  const auto collect = [&](const auto& self, const Block& block, uint32_t caller) -> void {
    for (const Stmt& stmt : block.stmts) {
      if (isTailCall(stmt.op)) {
        const auto* call = stmt.as<Call>();
        calls.push_back({stmt.result, caller, call ? vertexOf(module.functions[call->callee].body) : setOf(stmt)});
        if (call && module.areApart(current, call->callee)) calls.back().to = elsewhere;
        graph[caller].push_back(calls.back().to);
      }
      forEachBlock(stmt.op,
                   [&](const Block& inner) { self(self, inner, stmt.as<Lambda>() ? vertexOf(inner) : caller); });
    }
  };
  for (current = {0}; current.index < module.functions.size(); ++current.index)
    collect(collect, module.functions[current].body, vertexOf(module.functions[current].body));

  const std::vector<uint32_t> component = findComponents(graph);
  for (const TailCall& call : calls)
    if (component[call.from] == component[call.to]) onTailCycle_.insert(call.result);
}

} // namespace funarg::strategies

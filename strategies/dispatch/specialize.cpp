// Lambda-set specialisation: one copy of a function or a data type for each combination of sets that it is used with.
//   before: map(double, xs); map(negate, ys)       one `map`, whose `f` may be either function
//   after:  map(double, xs); map_2(negate, ys)     each `f` has one possible target
//
// It copies first and merges afterwards. For `map(double, xs); map(negate, ys); map(double, zs)`:
//   1. Unfold. Each mention of a higher-order function gets its own copy: map_1, map_2 and map_3. Functions that call
//      each other recursively are copied together, and call within their own copy.
//   2. Analyse. Flow runs once, and finds f = {double} in map_1 and map_3, and f = {negate} in map_2.
//   3. Merge. Copies of one original that have the same sets everywhere, and call merged copies, become one. So map_3
//      becomes map_1. Data types that hold functions are merged likewise, and each that is left gets a type.
//
// An object with methods is treated as a closure is. Each allocation gets a copy of its class, with copies of the
// methods, and these merge by the same rule. So in `Take(Double(Range(n)))` each object has a record type of its own,
// whose methods know the class of the object that it wraps. A copy gets only the methods that are called on it, and
// only the branches that its arguments' classes and constants can take: see exploration.cpp.
//
// What it must guarantee:
// - The program computes and allocates the same. Only callees, classes and types change, and code that cannot run goes.
// - Each closure type still has one code function, so copies that are bound to one closure type are merged.
// - An `IfBound` still finds its function, so a function that is tested for is never copied.
// - An `IsInstance` still finds its classes, so it tests for all their copies.
// - It ends. An argument that grows with each recursive call makes a recursive set, not more copies. Past the budget,
//   further mentions share one copy.
#include "strategies/dispatch/specialize.h"

#include "ir/editing.h"
#include "ir/traverse.h"
#include "strategies/analysis/graph.h"
#include "strategies/dispatch/retyping.h"
#include "strategies/dispatch/unfolding.h"
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

constexpr Option baseBudgetOption{"budget", 20'000, "how many statements all copies may hold"};
constexpr Option budgetPerStatementOption{"budget-per-statement", 2, "how many more, for each of the program's", 100};

/// Merges equivalent copies and classes, and gives each class that is left its own type.
class Merger : Retyper {
public:
  explicit Merger(Module& module) : Retyper(module, Flow::NominalTypes::Split) {}

  /// Gives the number of distinct copies of each original, by its first copy.
  std::map<FuncId, size_t> run(const Originals& originals) {
    equivalents_ = findEquivalents(describe(originals));
    for (Function& function : module_.functions) walk(function.body, [&](Stmt& stmt) { redirect(stmt); });
    for (Class& each : module_.classes)
      for (auto& [selector, method] : each.methods) method = FuncId{equivalents_[method.index]};
    if (module_.textClass) module_.textClass = representative(module_.textClass);
    retypePlaces();

    std::map<FuncId, size_t> copyCounts;
    std::unordered_map<FuncId, FuncId> firstCopies;
    for (const FuncId copy : module_.functions.ids())
      if (equivalents_[copy.index] == copy.index)
        ++copyCounts[firstCopies.try_emplace(originals.functions[copy.index], copy).first->second];
    return copyCounts;
  }

private:
  // The vertices are the functions, then the classes of objects, and then the flow classes.
  enum class VertexKind : uint8_t { Function, Class, Place };
  static uint64_t makeLabel(VertexKind kind, uint64_t number) { return number << 2 | static_cast<uint64_t>(kind); }
  uint32_t firstPlace() const { return module_.functions.size() + module_.classes.size(); }
  uint32_t vertexOf(ClassId id) const { return module_.functions.size() + id.index; }
  uint32_t vertexOf(FlowId place) { return firstPlace() + flow_.find(place).index; }

  std::vector<LabelledVertex> describe(const Originals& originals) {
    std::vector<LabelledVertex> vertices;
    for (const FuncId id : module_.functions.ids()) vertices.push_back(describe(id, originals.texts[id.index]));
    std::map<std::pair<ClassId, std::vector<SelectorId>>, uint64_t> tables;
    for (const ClassId id : module_.classes.ids()) {
      LabelledVertex& vertex = vertices.emplace_back();
      std::vector<SelectorId> selectors;
      for (const auto& [selector, method] : module_.classes[id].methods) {
        selectors.push_back(selector);
        vertex.sequence.push_back(method.index);
      }
      const uint64_t table = tables.try_emplace({originals.classes[id.index], selectors}, tables.size()).first->second;
      vertex.label = makeLabel(VertexKind::Class, table);
    }
    std::map<std::tuple<TypeId, bool, bool, std::vector<Flow::PartKey>, std::set<Flow::PartKey>>, uint64_t> shapes;
    for (FlowId id{0}; id.index < flow_.size(); ++id.index) {
      LabelledVertex& vertex = vertices.emplace_back();
      std::vector<Flow::PartKey> keys;
      for (const auto& [key, part] : flow_[id].parts) {
        keys.push_back(key);
        vertex.sequence.push_back(vertexOf(part));
      }
      for (const FuncId member : flow_[id].members) vertex.set.push_back(member.index);
      for (const ClassId instance : flow_[id].instances) vertex.set.push_back(vertexOf(instance));
      // Unification empties the class that it merges away. Label it, or it would pass for a set with no members.
      const bool isMerged = flow_.find(id) != id;
      const uint64_t shape =
          shapes.try_emplace({flow_[id].type, flow_[id].mayBeNull, isMerged, keys, flow_[id].sources}, shapes.size())
              .first->second;
      vertex.label = makeLabel(VertexKind::Place, shape);
    }
    return vertices;
  }

  LabelledVertex describe(FuncId id, uint32_t text) {
    LabelledVertex vertex{makeLabel(VertexKind::Function, text)};
    const auto addClass = [&](FlowId place) {
      if (place) vertex.sequence.push_back(vertexOf(place));
    };
    addClass(flow_.resultOf(id));
    walkBlocks(module_.functions[id].body, [&](const Block& block) {
      for (const VarId param : block.params) addClass(flow_.of(param));
      for (const Stmt& stmt : block.stmts) {
        addClass(flow_.of(stmt.result));
        if (const FuncId* named = functionOf(stmt.op)) vertex.sequence.push_back(named->index);
        if (const ClassId* made = classOf(stmt.op); made && *made) vertex.sequence.push_back(vertexOf(*made));
      }
    });
    return vertex;
  }

  ClassId representative(ClassId id) const { return ClassId{equivalents_[vertexOf(id)] - module_.functions.size()}; }

  void redirect(Stmt& stmt) {
    if (ClassId* made = classOf(stmt.op); made && *made) *made = representative(*made);
    if (auto* test = stmt.as<IsInstance>()) {
      for (ClassId& each : test->classes) each = representative(each);
      llvm::sort(test->classes);
      test->classes.erase(llvm::unique(test->classes), test->classes.end());
    }
    FuncId* named = functionOf(stmt.op);
    if (!named) return;
    // A type of closure has one code pointer, so the copies that are bound to one class must agree on it.
    if (const auto* bind = stmt.as<Bind>())
      *named = flow_[representative(flow_.of(bind->closure.var()))].members.front();
    *named = FuncId{equivalents_[named->index]};
  }

  FlowId representative(FlowId place) override { return FlowId{equivalents_[vertexOf(place)] - firstPlace()}; }
  TypeId typeOfSet(FlowId set) override { return signatureOf(set); }

  TypeId nominalFor(TypeId original) override {
    if (const auto* record = module_.types.as<RecordType>(original)) return module_.types.add(*record);
    return module_.types.add(module_.types.variant(original));
  }

  FlowId partOf(FlowId whole, Flow::PartKey key, TypeId type) override {
    return flow_.hasPart(whole, key, type) ? flow_.part(whole, key, type) : FlowId{};
  }

  std::vector<uint32_t> equivalents_;
};

/// Whether a function value is in the signature, or in what that holds without a cast.
bool takesFunctions(const Module& module, const Function& function) {
  std::vector<TypeId> pending{function.result};
  for (const VarId param : function.body.params) pending.push_back(module.typeOf(param));
  std::set<TypeId> seen;
  while (!pending.empty()) {
    const TypeId type = pending.back();
    pending.pop_back();
    if (module.types.as<FunctionType>(type)) return true;
    if (seen.insert(type).second) std::ranges::copy(module.types.components(type), std::back_inserter(pending));
  }
  return module.classes.size() == 0;
}

} // namespace

void specializeLambdaSets(Module& module, Journal& journal, const Settings& settings) {
  if (!module.entry) return;
  removeUnreachableFunctions(module); // So that no allocation copies a method that is never invoked.
  const Originals originals = unfold(module, journal, settings[baseBudgetOption], settings[budgetPerStatementOption]);
  for (const auto& [id, count] : Merger(module).run(originals))
    if (const Function& function = module.functions[id]; count > 1)
      journal.record(function.where, Specialized{function.name, count, takesFunctions(module, function)});
  removeUnreachableFunctions(module);
}

std::vector<Option> specializeOptions() { return {baseBudgetOption, budgetPerStatementOption}; }

} // namespace funarg::strategies

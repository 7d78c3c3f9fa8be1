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
// What it must guarantee:
// - The program computes and allocates the same. Only the callees that statements name, and types, change.
// - Each closure type still has one code function, so copies that are bound to one closure type are merged.
// - An `IfBound` still finds its function, so a function that is tested for is never copied.
// - It ends. An argument that grows with each recursive call makes a recursive set, not more copies. Past the budget,
//   further mentions share one copy.
#include "strategies/dispatch/specialize.h"

#include "ir/editing.h"
#include "ir/traverse.h"
#include "strategies/analysis/call_graph.h"
#include "strategies/dispatch/retyping.h"

#include <algorithm>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

constexpr Option baseBudgetOption{"budget", 20'000, "how many statements all copies may hold"};
constexpr Option budgetPerStatementOption{"budget-per-statement", 2, "how many more, for each of the program's", 100};

/// Replaces the module's functions with a tree of copies, nearest to the entry function first.
class Unfolder {
public:
  Unfolder(Module& module, Journal& journal, const Settings& settings)
      : module_(module), journal_(journal), holders_(module.types), groupOf_(findComponents(findReferences(module))),
        originals_(std::exchange(module.functions, {})), groups_(originals_.size()), positions_(originals_.size()),
        budget_(settings[baseBudgetOption]) {
    for (const FuncId id : originals_.ids()) {
      Group& group = groups_[groupOf_[id.index]];
      positions_[id.index] = group.functions.size();
      group.functions.push_back(id);
      const size_t size = sizeOf(originals_[id].body) + 1;
      group.size += size;
      budget_ += size * settings[budgetPerStatementOption];
      // A test for one function would miss its copies.
      walk(originals_[id].body, [&](const Stmt& stmt) {
        if (const auto* test = stmt.as<IfBound>()) groups_[groupOf_[test->code.index]].isPinned = true;
      });
    }
  }

  /// Gives the original of each new function.
  std::vector<FuncId> run() {
    module_.entry = copyFor(module_.entry);
    for (FuncId copy{0}; copy.index < module_.functions.size(); ++copy.index) {
      const FuncId original = originalOfCopy_[copy.index];
      walk(module_.functions[copy].body, [&](Stmt& stmt) {
        FuncId* named = functionOf(stmt.op);
        if (!named) return;
        const bool isRecursive = groupOf_[named->index] == groupOf_[original.index];
        *named =
            isRecursive ? FuncId{copy.index - positions_[original.index] + positions_[named->index]} : copyFor(*named);
      });
    }
    return std::move(originalOfCopy_);
  }

private:
  struct Group {
    std::vector<FuncId> functions;
    size_t size = 0;
    bool isPinned = false;
    bool isOverBudget = false;
    FuncId shared; ///< The first function of the copy that mentions share.
  };

  bool passesFunctions(const Function& function) const {
    const auto holdsFunctions = [&](TypeId type) { return holders_.contains(type); };
    return holdsFunctions(function.result) || std::ranges::any_of(function.body.params, [&](VarId param) {
             const TypeId type = module_.typeOf(param);
             const auto* record = module_.types.as<RecordType>(type);
             return record && record->holdsCode() ? std::ranges::any_of(module_.types.components(type), holdsFunctions)
                                                  : holdsFunctions(type);
           });
  }

  FuncId copyFor(FuncId original) {
    Group& group = groups_[groupOf_[original.index]];
    const bool wantsCopy = !group.isPinned && passesFunctions(originals_[original]);
    FuncId first;
    if (wantsCopy && group.size <= budget_) {
      budget_ -= group.size;
      first = copyGroup(group);
    } else {
      if (wantsCopy && !std::exchange(group.isOverBudget, true))
        journal_.record(originals_[original].where, NotSpecialized{originals_[original].name});
      if (!group.shared) group.shared = copyGroup(group);
      first = group.shared;
    }
    return FuncId{first.index + positions_[original.index]};
  }

  FuncId copyGroup(const Group& group) {
    const FuncId first{module_.functions.size()};
    for (const FuncId id : group.functions) {
      const Function& original = originals_[id];
      module_.functions.add(
          {original.name, original.result, cloneBody(module_, original.body), original.where, original.isNeverInlined});
      originalOfCopy_.push_back(id);
    }
    return first;
  }

  Module& module_;
  Journal& journal_;
  FunctionHolders holders_;
  std::vector<uint32_t> groupOf_;
  Table<FuncId, Function> originals_;
  std::vector<Group> groups_;
  std::vector<uint32_t> positions_; ///< Of each original within its group.
  std::vector<FuncId> originalOfCopy_;
  size_t budget_;
};

/// Merges equivalent copies and classes, and gives each class that is left its own type.
class Merger : Retyper {
public:
  explicit Merger(Module& module) : Retyper(module, Flow::NominalTypes::Split) {}

  /// Gives the number of distinct copies of each original, by its first copy.
  std::map<FuncId, size_t> run(const std::vector<FuncId>& originals) {
    equivalents_ = findEquivalents(describe(originals));
    for (Function& function : module_.functions) walk(function.body, [&](Stmt& stmt) { redirect(stmt); });
    retypePlaces();

    std::map<FuncId, size_t> copyCounts;
    std::unordered_map<FuncId, FuncId> firstCopies;
    for (const FuncId copy : module_.functions.ids())
      if (equivalents_[copy.index] == copy.index)
        ++copyCounts[firstCopies.try_emplace(originals[copy.index], copy).first->second];
    return copyCounts;
  }

private:
  // The vertices are the functions, and then the classes.
  uint32_t vertexOf(FlowId place) { return module_.functions.size() + flow_.find(place).index; }

  std::vector<LabelledVertex> describe(const std::vector<FuncId>& originals) {
    std::vector<LabelledVertex> vertices;
    for (const FuncId id : module_.functions.ids()) vertices.push_back(describe(id, originals[id.index]));
    std::map<std::tuple<TypeId, bool, bool, std::vector<Flow::PartKey>>, uint64_t> shapes;
    for (FlowId id{0}; id.index < flow_.size(); ++id.index) {
      LabelledVertex& vertex = vertices.emplace_back();
      std::vector<Flow::PartKey> keys;
      for (const auto& [key, part] : flow_[id].parts) {
        keys.push_back(key);
        vertex.sequence.push_back(vertexOf(part));
      }
      for (const FuncId member : flow_[id].members) vertex.set.push_back(member.index);
      // Unification empties the class that it merges away. Label it, or it would pass for a set with no members.
      const bool isMerged = flow_.find(id) != id;
      const uint64_t shape =
          shapes.try_emplace({flow_[id].type, flow_[id].mayBeNull, isMerged, keys}, shapes.size()).first->second;
      vertex.label = shape << 1 | 1;
    }
    return vertices;
  }

  LabelledVertex describe(FuncId id, FuncId original) {
    LabelledVertex vertex{uint64_t{original.index} << 1};
    const auto addClass = [&](FlowId place) {
      if (place) vertex.sequence.push_back(vertexOf(place));
    };
    addClass(flow_.resultOf(id));
    walkBlocks(module_.functions[id].body, [&](const Block& block) {
      for (const VarId param : block.params) addClass(flow_.of(param));
      for (const Stmt& stmt : block.stmts) {
        addClass(flow_.of(stmt.result));
        if (const FuncId* named = functionOf(stmt.op)) vertex.sequence.push_back(named->index);
      }
    });
    return vertex;
  }

  void redirect(Stmt& stmt) {
    FuncId* named = functionOf(stmt.op);
    if (!named) return;
    // A type of closure has one code pointer, so the copies that are bound to one class must agree on it.
    if (const auto* bind = stmt.as<Bind>())
      *named = flow_[representative(flow_.of(bind->closure.var()))].members.front();
    *named = FuncId{equivalents_[named->index]};
  }

  FlowId representative(FlowId place) override {
    return FlowId{equivalents_[vertexOf(place)] - module_.functions.size()};
  }
  TypeId typeOfSet(FlowId set) override { return signatureOf(set); }

  TypeId nominalFor(FlowId place) override {
    const TypeId original = flow_[place].type;
    if (const auto* record = module_.types.as<RecordType>(original)) return module_.types.add(*record);
    return module_.types.add(module_.types.variant(original));
  }

  FlowId partOf(FlowId whole, Flow::PartKey key, TypeId type) override {
    const bool exists = flow_[whole].parts.contains(key) || type == flow_[whole].type;
    return exists ? flow_.part(whole, key, type) : FlowId{};
  }

  std::vector<uint32_t> equivalents_;
};

} // namespace

void specializeLambdaSets(Module& module, Journal& journal, const Settings& settings) {
  if (!module.entry) return;
  const std::vector<FuncId> originals = Unfolder(module, journal, settings).run();
  for (const auto& [function, count] : Merger(module).run(originals))
    if (count > 1)
      journal.record(module.functions[function].where, Specialized{module.functions[function].name, count});
  removeUnreachableFunctions(module);
}

std::vector<Option> specializeOptions() { return {baseBudgetOption, budgetPerStatementOption}; }

} // namespace funarg::strategies

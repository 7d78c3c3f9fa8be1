#include "strategies/dispatch/unfolding.h"

#include "ir/editing.h"
#include "ir/failures.h"
#include "ir/traverse.h"
#include "strategies/analysis/call_graph.h"
#include "strategies/analysis/holders.h"
#include "strategies/dispatch/exploration.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Who mentions whom, among the functions and then the classes. A class may be said to mention its methods.
Graph findMentions(const Module& module, bool includesMethods) {
  Graph mentions(module.functions.size() + module.classes.size());
  const auto vertexOf = [&](ClassId id) { return module.functions.size() + id.index; };
  for (const FuncId id : module.functions.ids())
    walk(module.functions[id].body, [&](const Stmt& stmt) {
      if (const FuncId* named = functionOf(stmt.op)) mentions[id.index].push_back(named->index);
      if (const ClassId* made = classOf(stmt.op); made && *made) mentions[id.index].push_back(vertexOf(*made));
    });
  if (includesMethods)
    for (const ClassId id : module.classes.ids())
      for (const auto& [selector, method] : module.classes[id].methods) mentions[vertexOf(id)].push_back(method.index);
  return mentions;
}

/// Removes what cannot be reached from a block, and appends a description of what is left to `kept`.
void prune(Block& block, const ReachedBlocks& reached, std::vector<uint32_t>& kept) {
  const auto entry = reached.find(&block);
  const size_t count = entry == reached.end() ? 0 : entry->second;
  kept.push_back(entry == reached.end() ? 0 : count + 1);
  if (entry == reached.end() || count < block.stmts.size()) {
    block.stmts.resize(count);
    block.exit = Unreachable{};
  }
  for (Stmt& stmt : block.stmts) {
    forEachBlock(stmt.op, [&](Block& inner) { prune(inner, reached, kept); });
    auto* branch = stmt.as<If>();
    if (branch && !(reached.contains(&branch->then) && reached.contains(&branch->otherwise)))
      stmt.op = Nested{{}, std::move(reached.contains(&branch->then) ? branch->then : branch->otherwise)};
  }
}

class Unfolder final : public Unfolding {
public:
  Unfolder(Module& module, Journal& journal, size_t baseBudget, size_t budgetPerStatement)
      : module_(module), journal_(journal), holders_(module),
        groupOf_(findComponents(findMentions(module, /*includesMethods=*/false))),
        cycleOf_(findComponents(findMentions(module, /*includesMethods=*/true))), groups_(groupOf_.size()),
        positions_(module.functions.size()), copiesOfClass_(module.classes.size()), budget_(baseBudget) {
    for (const FuncId id : module.functions.ids()) {
      Group& group = groups_[groupOf_[id.index]];
      positions_[id.index] = group.functions.size();
      group.functions.push_back(id);
      group.isPinned |= module.areApart(id, group.functions.front());
      units_.push_back(module.unitOf(id));
      const size_t size = sizeOf(module.functions[id].body) + 1;
      group.size += size;
      budget_ += size * budgetPerStatement;
      // A test for one function would miss its copies.
      walk(module.functions[id].body, [&](const Stmt& stmt) {
        if (const auto* test = stmt.as<IfBound>()) groups_[groupOf_[test->code.index]].isPinned = true;
      });
    }
  }

  Originals run() {
    const ReachedBlocks reached = explore(module_, *this);
    std::map<std::vector<uint32_t>, uint32_t> texts;
    for (const FuncId copy : module_.functions.ids()) {
      Block& body = module_.functions[copy].body;
      std::vector<uint32_t> text{result_.functions[copy.index].index};
      prune(body, reached, text);
      result_.texts.push_back(texts.try_emplace(std::move(text), texts.size()).first->second);
      walk(body, [&](Stmt& stmt) { testForCopies(stmt); });
    }
    return std::move(result_);
  }

  /// An original class keeps its id, as the copy that allocations share.
  FuncId begin() override {
    originals_ = std::exchange(module_.functions, {});
    classes_ = module_.classes;
    for (Class& each : module_.classes) each.methods.clear();
    result_.classes = classes_.ids();
    familyOfClass_.resize(classes_.size());
    if (module_.textClass) sharedCopyOf(module_.textClass);
    return copyFor(module_.entry, nullptr, /*isWanted=*/true);
  }

  void redirect(Stmt& stmt, FuncId function) override {
    const bool isWanted = !forFailureAlone_.contains(stmt.result);
    const auto isAtHand = [&](FuncId original) { return units_[original.index] == module_.unitOf(function); };
    if (FuncId* named = functionOf(stmt.op)) *named = copyFor(*named, function, isWanted && isAtHand(*named));
    if (ClassId* made = classOf(stmt.op); made && *made)
      *made = isWanted && llvm::all_of(llvm::make_second_range(classes_[*made].methods), isAtHand)
                  ? copyFor(*made, familyOfFunction_[function.index])
                  : sharedCopyOf(*made);
  }

  FuncId methodOf(ClassId copy, SelectorId selector) override {
    const std::map<SelectorId, FuncId>& methods = classes_[originalOf(copy)].methods;
    if (!methods.contains(selector)) return {};
    FuncId& method = module_.classes[copy].methods[selector];
    if (!method) method = copyFor(methods.at(selector), familyOfClass_[copy.index], /*isWanted=*/true);
    return method;
  }

  ClassId originalOf(ClassId copy) const override { return result_.classes[copy.index]; }

private:
  /// One copy of some classes whose methods make each other's objects. Those allocations stay within the family.
  struct Family {
    uint32_t cycle;
    std::map<ClassId, ClassId> copies;
  };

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

  /// Functions that call each other recursively do so within their own copy.
  FuncId copyFor(FuncId original, FuncId mentioner, bool isWanted) {
    const FuncId from = result_.functions[mentioner.index];
    if (groupOf_[original.index] != groupOf_[from.index])
      return copyFor(original, familyOfFunction_[mentioner.index], isWanted);
    return FuncId{mentioner.index - positions_[from.index] + positions_[original.index]};
  }

  /// An allocation needs a class of its own if it may get a method of its own.
  ClassId copyFor(ClassId original, Family* family) {
    const auto isWorthCopying = [&](FuncId method) { return passesFunctions(originals_[method]); };
    if (isOverBudget_ || llvm::none_of(llvm::make_second_range(classes_[original].methods), isWorthCopying))
      return sharedCopyOf(original);
    const uint32_t cycle = cycleOf_[originals_.size() + original.index];
    if (!family || family->cycle != cycle) family = &families_.emplace_back(Family{cycle});
    ClassId& copy = family->copies[original];
    if (copy) return copy;
    copy = module_.classes.add({classes_[original].name});
    result_.classes.push_back(original);
    familyOfClass_.push_back(family);
    copiesOfClass_[original.index].insert(copy);
    return copy;
  }

  ClassId sharedCopyOf(ClassId original) {
    copiesOfClass_[original.index].insert(original);
    return original;
  }

  void testForCopies(Stmt& stmt) const {
    auto* test = stmt.as<IsInstance>();
    if (!test) return;
    for (const ClassId original : std::exchange(test->classes, {}))
      llvm::append_range(test->classes, copiesOfClass_[original.index]);
    llvm::sort(test->classes);
    if (test->classes.empty()) stmt.op = Copy{Atom::ofBool(false)};
  }

  FuncId copyFor(FuncId original, Family* family, bool isWanted) {
    Group& group = groups_[groupOf_[original.index]];
    const bool wantsCopy = isWanted && !group.isPinned && passesFunctions(originals_[original]);
    FuncId first;
    if (wantsCopy && group.size <= budget_) {
      budget_ -= group.size;
      first = copyGroup(group, family);
    } else {
      isOverBudget_ |= wantsCopy;
      if (wantsCopy && !std::exchange(group.isOverBudget, true))
        journal_.record(originals_[original].where, NotSpecialized{originals_[original].name});
      if (!group.shared) group.shared = copyGroup(group, nullptr);
      first = group.shared;
    }
    return FuncId{first.index + positions_[original.index]};
  }

  FuncId copyGroup(const Group& group, Family* family) {
    const FuncId first{module_.functions.size()};
    for (const FuncId id : group.functions) {
      const Function& original = originals_[id];
      const FuncId copy = module_.functions.add(
          {original.name, original.result, cloneBody(module_, original.body), original.where, original.isNeverInlined});
      result_.functions.push_back(id);
      familyOfFunction_.push_back(family);
      walk(module_.functions[copy].body, [&](const Stmt& stmt) {
        forEachBlock(stmt.op, [&](const Block& inner) {
          if (onlyFails(stmt, inner)) noteFailure(inner);
        });
      });
    }
    return first;
  }

  /// What builds and throws an exception needs no copies, as long as it is given no object from outside.
  void noteFailure(const Block& failure) {
    walk(failure, [&](const Stmt& stmt) {
      bool isApart = true;
      forEachUse(stmt.op, [&](VarId var) {
        isApart &= !holders_.contains(module_.typeOf(var)) || forFailureAlone_.contains(var);
      });
      if (isApart) forFailureAlone_.insert(stmt.result);
    });
  }

  Module& module_;
  Journal& journal_;
  FunctionHolders holders_;
  std::vector<uint32_t> groupOf_, cycleOf_; ///< By the vertices of `findMentions`.
  Table<FuncId, Function> originals_;
  Table<ClassId, Class> classes_;
  std::vector<Group> groups_;
  std::vector<uint32_t> positions_; ///< Of each original within its group.
  std::vector<uint32_t> units_;     ///< Of each original.
  std::vector<std::set<ClassId>> copiesOfClass_;
  std::deque<Family> families_;
  /// For each copy, the family whose method it is or is mentioned by, at any remove. May be null.
  std::vector<Family*> familyOfFunction_, familyOfClass_;
  std::unordered_set<VarId> forFailureAlone_;
  Originals result_;
  size_t budget_;
  bool isOverBudget_ = false;
};

} // namespace

Originals unfold(Module& module, Journal& journal, size_t baseBudget, size_t budgetPerStatement) {
  return Unfolder(module, journal, baseBudget, budgetPerStatement).run();
}

} // namespace funarg::strategies

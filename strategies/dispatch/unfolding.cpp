#include "strategies/dispatch/unfolding.h"

#include "ir/editing.h"
#include "ir/traverse.h"
#include "strategies/analysis/call_graph.h"
#include "strategies/analysis/holders.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

class Unfolder {
public:
  Unfolder(Module& module, Journal& journal, size_t baseBudget, size_t budgetPerStatement)
      : module_(module), journal_(journal), holders_(module), groupOf_(findComponents(findReferences(module))),
        originals_(std::exchange(module.functions, {})), classes_(std::exchange(module.classes, {})),
        groups_(originals_.size()), positions_(originals_.size()), copiesOfClass_(classes_.size()),
        budget_(baseBudget) {
    for (const FuncId id : originals_.ids()) {
      Group& group = groups_[groupOf_[id.index]];
      positions_[id.index] = group.functions.size();
      group.functions.push_back(id);
      const size_t size = sizeOf(originals_[id].body) + 1;
      group.size += size;
      budget_ += size * budgetPerStatement;
      // A test for one function would miss its copies.
      walk(originals_[id].body, [&](const Stmt& stmt) {
        if (const auto* test = stmt.as<IfBound>()) groups_[groupOf_[test->code.index]].isPinned = true;
      });
    }
  }

  Originals run() {
    module_.entry = copyFor(module_.entry);
    if (module_.textClass) module_.textClass = copyFor(module_.textClass, module_.entry);
    for (FuncId copy{0}; copy.index < module_.functions.size(); ++copy.index)
      walk(module_.functions[copy].body, [&](Stmt& stmt) {
        if (FuncId* named = functionOf(stmt.op)) *named = copyFor(*named, copy);
        if (ClassId* made = classOf(stmt.op); made && *made) *made = copyFor(*made, copy);
      });
    for (Function& function : module_.functions) walk(function.body, [&](Stmt& stmt) { testForCopies(stmt); });
    return std::move(result_);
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

  /// Functions that call each other recursively do so within their own copy.
  FuncId copyFor(FuncId original, FuncId mentioner) {
    const FuncId from = result_.functions[mentioner.index];
    if (groupOf_[original.index] != groupOf_[from.index]) return copyFor(original);
    return FuncId{mentioner.index - positions_[from.index] + positions_[original.index]};
  }

  /// An allocation mentions each method of its class, and needs a class of its own if it gets a method of its own.
  ClassId copyFor(ClassId original, FuncId maker) {
    Class copy = classes_[original];
    for (auto& [selector, method] : copy.methods) method = copyFor(method, maker);
    ClassId& id = copiesOfClass_[original.index][copy.methods];
    if (!id) {
      id = module_.classes.add(std::move(copy));
      result_.classes.push_back(original);
    }
    return id;
  }

  void testForCopies(Stmt& stmt) const {
    auto* test = stmt.as<IsInstance>();
    if (!test) return;
    for (const ClassId original : std::exchange(test->classes, {}))
      llvm::append_range(test->classes, llvm::make_second_range(copiesOfClass_[original.index]));
    llvm::sort(test->classes);
    if (test->classes.empty()) stmt.op = Copy{Atom::ofBool(false)};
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
      result_.functions.push_back(id);
    }
    return first;
  }

  Module& module_;
  Journal& journal_;
  FunctionHolders holders_;
  std::vector<uint32_t> groupOf_;
  Table<FuncId, Function> originals_;
  Table<ClassId, Class> classes_;
  std::vector<Group> groups_;
  std::vector<uint32_t> positions_; ///< Of each original within its group.
  /// For each original, its copies by their tables.
  std::vector<std::map<std::map<SelectorId, FuncId>, ClassId>> copiesOfClass_;
  Originals result_;
  size_t budget_;
};

} // namespace

Originals unfold(Module& module, Journal& journal, size_t baseBudget, size_t budgetPerStatement) {
  return Unfolder(module, journal, baseBudget, budgetPerStatement).run();
}

} // namespace funarg::strategies

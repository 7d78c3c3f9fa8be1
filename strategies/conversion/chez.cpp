// The `chez` conversion, after Keep, Hearn and Dybvig's "Optimizing Closures in O(0) Time" (2012).
//
// A function is *well known* if it is only ever called. Its *carrier* is what a call passes in place of its closure,
// and what another function captures in order to call it.
//
//   variables needed    well known                              used as a value
//   none                nothing                                 a static closure, which nobody captures
//   one                 that variable                           a closure
//   more                a closure in scope with just those,     a closure
//                       or else a record with no code pointer
//
// Functions that call each other live equally long, so the well-known ones all use one closure of their group.
#include "strategies/conversion/chez.h"

#include "ir/builder.h"
#include "ir/predicates.h"
#include "ir/traverse.h"
#include "strategies/analysis/graph.h"
#include "strategies/conversion/cells.h"
#include "strategies/conversion/conversions.h"

#include <llvm/ADT/STLExtras.h>

#include <set>
#include <span>

namespace funarg::strategies {
namespace {

using namespace ir;

class NeedPlanner {
public:
  NeedPlanner(const Module& module, const ScopeTree& tree, EscapingGroups escapingGroups, Journal& journal)
      : module_(module), tree_(tree), escapingGroups_(escapingGroups), journal_(journal) {}

  ClosurePlan run() && {
    for (const VarId lambda : tree_.lambdas())
      if (!carriers_.contains(lambda)) llvm::for_each(cyclesFrom(lambda), [&](const Members& cycle) { plan(cycle); });
    return std::move(plan_);
  }

private:
  using Form = Represented::Form;
  using Members = std::vector<VarId>;
  using Needs = std::set<VarId>;

  /// The strongly connected sets of the group that `first` begins, each after those that it mentions.
  std::vector<Members> cyclesFrom(VarId first) const {
    if (!tree_.isLocalFunction(first)) return {{first}};
    const Stmt* const start = tree_.lambda(first).stmt;
    const std::span group(
        start, std::find_if_not(start, std::to_address(tree_[tree_.variable(first).scope].block->stmts.end()),
                                isLocalFunction));
    std::unordered_map<VarId, uint32_t> positions;
    for (const Stmt& member : group) positions.emplace(member.result, positions.size());
    Graph mentions(group.size());
    for (const auto [member, mentioned] : llvm::zip_equal(group, mentions))
      for (const VarId var : tree_.lambda(member.result).captures)
        if (positions.contains(var)) mentioned.push_back(positions.at(var));
    const std::vector<uint32_t> components = findComponents(mentions);
    std::vector<Members> cycles(std::ranges::max(components) + 1);
    for (const auto [member, component] : llvm::zip_equal(group, components))
      cycles[component].push_back(member.result);
    return cycles;
  }

  bool isWellKnown(VarId lambda) const { return tree_.variable(lambda).reads == tree_.variable(lambda).calls; }
  VarId identityOf(VarId lambda) const {
    return isWellKnown(lambda) ? VarId{} : tree_.lambda(lambda).node().identity.var();
  }

  /// Leaves out the functions that have no carrier yet, which are those of the cycle that is being planned.
  Needs needsOf(const Members& lambdas) const {
    Needs needs;
    for (const VarId lambda : lambdas) {
      needs.insert(identityOf(lambda));
      for (const VarId var : tree_.lambda(lambda).captures)
        needs.insert(!tree_.isLambda(var) ? var : carriers_.contains(var) ? carriers_.at(var) : VarId{});
    }
    needs.erase(VarId{});
    return needs;
  }

  void plan(const Members& cycle) {
    Members known, escaping;
    for (const VarId member : cycle) (isWellKnown(member) ? known : escaping).push_back(member);
    const Needs needs = needsOf(cycle);
    if (needs.empty()) return planClosed(known, escaping);
    if (escaping.empty()) return planWellKnown(known, needs);
    const bool isCompared = llvm::any_of(escaping, [&](VarId member) { return static_cast<bool>(identityOf(member)); });
    if (escaping.size() == 1 || escapingGroups_ == EscapingGroups::HoldEachOther || isCompared)
      return planEscaping(known, escaping);
    addRecord(cycle.front(), needs).holdsCode = false;
    for (const VarId member : llvm::drop_begin(cycle)) addMethod(member, cycle.front());
    for (const VarId member : escaping) record(member, Form::SharedEnvironment);
  }

  void planClosed(const Members& known, const Members& escaping) {
    for (const VarId member : known) {
      addMethod(member, {});
      record(member, Form::Nothing);
    }
    for (const VarId member : escaping) {
      addRecord(member, {}).placement = Placement::Static;
      carriers_[member] = {};
      record(member, Form::Static);
    }
  }

  void planWellKnown(const Members& known, const Needs& needs) {
    VarId carrier = needs.size() == 1 ? *needs.begin() : findLender(known.front(), needs);
    if (!carrier) {
      addRecord(carrier = known.front(), needs).holdsCode = false;
      record(carrier, Form::RecordWithoutCode);
    }
    share(known, carrier);
  }

  void planEscaping(const Members& known, const Members& escaping) {
    const VarId host = escaping.front();
    for (const VarId member : escaping) carriers_[member] = member;
    share(known, host);
    for (const VarId member : escaping) {
      Members users = member == host ? known : Members{};
      users.push_back(member);
      Needs needs = needsOf(users);
      needs.erase(member);
      addRecord(member, needs);
    }
  }

  void share(const Members& known, VarId carrier) {
    for (const VarId member : known) {
      if (member == carrier) continue;
      addMethod(member, carrier);
      record(member, tree_.isLambda(carrier) ? Form::SharedClosure : Form::Variable, carrier);
    }
  }

  /// A closure at hand that holds just `needs`, apart from itself, so that to use it keeps nothing more alive.
  VarId findLender(VarId borrower, const Needs& needs) const {
    const VarId maker = tree_.ownerOf(borrower);
    for (const VarId candidate : {maker ? carriers_.at(maker) : VarId{}, lastHolderOf(needs, borrower)})
      if (holdsJust(candidate, needs)) return candidate;
    const auto lender = llvm::find_if(needs, [&](VarId need) { return holdsJust(need, needs); });
    return lender == needs.end() ? VarId{} : *lender;
  }

  bool holdsJust(VarId lambda, const Needs& needs) const {
    const auto value = plan_.lambdas.find(lambda);
    return value != plan_.lambdas.end() &&
           llvm::equal(plan_.records[value->second.closure].variables,
                       llvm::make_filter_range(needs, [&](VarId need) { return need != lambda; }));
  }

  VarId lastHolderOf(const Needs& needs, VarId borrower) const {
    const auto holder = lastHolders_.find(needs);
    if (holder == lastHolders_.end() || tree_.ownerOf(holder->second) != tree_.ownerOf(borrower)) return {};
    for (ScopeId scope = tree_.variable(borrower).scope; scope; scope = tree_[scope].parent)
      if (scope == tree_.variable(holder->second).scope) return holder->second;
    return {};
  }

  RecordPlan& addRecord(VarId lambda, const Needs& needs) {
    carriers_[lambda] = lastHolders_[needs] = lambda;
    const RecordId id = plan_.records.add(
        {"Closure_" + codeName(module_, tree_, lambda), ObjectKind::Closure, {}, {needs.begin(), needs.end()}});
    plan_.lambdas[lambda] = {id};
    return plan_.records[id];
  }

  void addMethod(VarId lambda, VarId carrier) { plan_.methods[lambda].receiver = carriers_[lambda] = carrier; }

  void record(VarId lambda, Form form, VarId other = {}) {
    journal_.record(tree_.lambda(lambda).stmt->where, Represented{form, other ? module_.variables[other].name : ""});
  }

  const Module& module_;
  const ScopeTree& tree_;
  EscapingGroups escapingGroups_;
  Journal& journal_;
  ClosurePlan plan_;
  std::unordered_map<VarId, VarId> carriers_;
  std::map<Needs, VarId> lastHolders_;
};

} // namespace

void simplifyCaptures(Module& module, Journal& journal) {
  const ScopeTree tree(module);
  freezeCaptures(module, tree, journal);
  std::unordered_map<VarId, Atom> originals;
  const auto originalOf = [&](Atom atom) { return originals.contains(atom.var()) ? originals.at(atom.var()) : atom; };
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (!stmt.as<Copy>() || module.variables[stmt.result].isMutable) return;
      const Atom value = originalOf(stmt.as<Copy>()->value);
      const bool isReplaceable = value.var() || isPrimitiveOrUnit(module.typeOf(value));
      if (isReplaceable && (tree.variable(stmt.result).isCaptured || tree.isLambda(value.var())))
        originals[stmt.result] = value;
    });
  for (Function& function : module.functions) {
    rewrite(module, function.body, [&](Stmt& stmt, Builder&) { return originals.contains(stmt.result); });
    walkOperands(function.body, [&](Atom& operand) { operand = originalOf(operand); });
  }
}

void convertByNeed(Module& module, EscapingGroups escapingGroups, Journal& journal) {
  const ScopeTree tree(module);
  rewriteClosures(module, tree, NeedPlanner(module, tree, escapingGroups, journal).run(), journal);
}

void convertChez(Module& module, Journal& journal) {
  simplifyCaptures(module, journal);
  convertByNeed(module, EscapingGroups::HoldEachOther, journal);
}

} // namespace funarg::strategies

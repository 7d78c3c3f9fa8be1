// The `shared` conversion, after Shao and Appel's "Space-Efficient Closure Representations" (1994).
//   before: fn f(v, w, x, y) { () => { let u = head(v); () => u + w + x + y } }
//   after:  the outer closure is [ code | v | -> [ w | x | y ] ], and the inner one [ code | u | -> the same record ]
// Captures that the same later functions also need go into one record. A function points to a record only if it needs
// all that the record holds, so no link keeps anything alive that a flat closure would not.
// This file makes the records, as plain values that lambdas capture. The closures themselves are those of `chez`.
#include "ir/builder.h"
#include "ir/predicates.h"
#include "ir/traverse.h"
#include "strategies/conversion/chez.h"
#include "strategies/conversion/conversions.h"

#include <llvm/ADT/STLExtras.h>

#include <set>
#include <span>

namespace funarg::strategies {
namespace {

using namespace ir;

/// A record of two takes three words, and saves each closure one.
constexpr Option minSharedOption{"min-fields", 3, "the fewest captures that get a record of their own"};

struct SharedRecord {
  VarId holder;
  std::vector<VarId> contents;
  ScopeId scope;
  Origin where;
};

struct Sharing {
  std::deque<SharedRecord> records;
  std::unordered_map<VarId, std::vector<const SharedRecord*>> madeFor, linkedBy; ///< By lambda.
};

class SharingPlanner {
public:
  SharingPlanner(Module& module, const ScopeTree& tree, size_t minFields, Journal& journal)
      : module_(module), tree_(tree), minFields_(std::max<size_t>(minFields, 1)), journal_(journal),
        lastInside_(tree.scopes().size()) {
    for (const VarId lambda : tree.lambdas()) {
      identities_.insert(tree.lambda(lambda).node().identity.var());
      for (const VarId var : tree.lambda(lambda).captures) capturers_[var].push_back(tree.lambda(lambda).body);
    }
    const std::vector<ScopeId> scopes = tree.scopes().ids();
    for (const ScopeId id : llvm::reverse(scopes)) {
      if (!lastInside_[id.index]) lastInside_[id.index] = id;
      if (const ScopeId parent = tree[id].parent; parent && !lastInside_[parent.index])
        lastInside_[parent.index] = lastInside_[id.index];
    }
  }

  Sharing run() && {
    for (const VarId lambda : tree_.lambdas()) {
      std::set<VarId> unplaced;
      // A function's own variable stays in sight, so that it is still called directly.
      for (const VarId var : tree_.lambda(lambda).captures)
        if (!tree_.isLambda(var) && !identities_.contains(var)) unplaced.insert(var);
      linkToRecordsAtHand(lambda, unplaced);
      if (unplaced.size() >= minFields_) addRecords(lambda, unplaced);
    }
    return std::move(sharing_);
  }

private:
  void linkToRecordsAtHand(VarId lambda, std::set<VarId>& unplaced) {
    const VarId maker = tree_.ownerOf(lambda);
    std::vector<const SharedRecord*>& made = madeIn_[maker];
    while (!made.empty() && lastInside_[made.back()->scope.index] < tree_.lambda(lambda).body) made.pop_back();
    std::vector<const SharedRecord*> atHand = sharing_.linkedBy[maker];
    llvm::append_range(atHand, made);
    for (const SharedRecord* record : atHand) {
      if (!llvm::all_of(record->contents, [&](VarId var) { return unplaced.contains(var); })) continue;
      for (const VarId var : record->contents) unplaced.erase(var);
      link(lambda, *record);
    }
  }

  /// The bodies of the functions that capture `var`, and could see a record that is made for `lambda`.
  std::vector<ScopeId> laterUsersOf(VarId var, VarId lambda) const {
    const std::vector<ScopeId>& users = capturers_.at(var);
    return {llvm::upper_bound(users, tree_.lambda(lambda).body),
            llvm::upper_bound(users, lastInside_[tree_.variable(lambda).scope.index])};
  }

  void addRecords(VarId lambda, const std::set<VarId>& unplaced) {
    std::map<std::vector<ScopeId>, std::vector<VarId>> byUsers;
    for (const VarId var : unplaced) byUsers[laterUsersOf(var, lambda)].push_back(var);
    for (auto& [users, variables] : byUsers) {
      if (users.empty() || variables.size() < minFields_) continue;
      const Origin where = tree_.lambda(lambda).stmt->where;
      RecordType type{
          .name = "Shared_" + codeName(module_, tree_, lambda), .kind = ObjectKind::Environment, .where = where};
      for (const VarId var : variables) {
        const Variable& held = module_.variables[var];
        type.fields.push_back(
            {held.name, held.type, held.where, held.isReceiver ? FieldRole::Receiver : FieldRole::Value});
      }
      const VarId holder = module_.newVariable(module_.types.add(std::move(type)), "shared");
      sharing_.records.push_back({holder, std::move(variables), tree_.variable(lambda).scope, where});
      sharing_.madeFor[lambda].push_back(&sharing_.records.back());
      madeIn_[tree_.ownerOf(lambda)].push_back(&sharing_.records.back());
      link(lambda, sharing_.records.back());
    }
  }

  void link(VarId lambda, const SharedRecord& record) {
    sharing_.linkedBy[lambda].push_back(&record);
    for (const VarId var : record.contents)
      journal_.record(tree_.lambda(lambda).stmt->where,
                      StoredCapture{module_.variables[var].where.id, Storage::Environment, record.where});
  }

  Module& module_;
  const ScopeTree& tree_;
  size_t minFields_;
  Journal& journal_;
  std::vector<ScopeId> lastInside_; ///< For each scope, the last one that lies within it.
  std::unordered_set<VarId> identities_;
  std::unordered_map<VarId, std::vector<ScopeId>> capturers_;
  std::unordered_map<VarId, std::vector<const SharedRecord*>> madeIn_; ///< By the lambda whose body makes them.
  Sharing sharing_;
};

/// Makes the records of one function or lambda, and has it read from those that it points to.
class RecordSharer {
public:
  RecordSharer(Module& module, Sharing& sharing, RecordSharer* outer = nullptr, VarId lambda = {})
      : module_(module), sharing_(sharing), outer_(outer) {
    for (const SharedRecord* record : sharing.linkedBy[lambda])
      for (const auto [field, var] : llvm::enumerate(record->contents))
        places_[var] = {record->holder, static_cast<uint32_t>(field)};
  }

  /// All reads come first, since to keep a record for a later one would keep all of it alive.
  void rewriteBody(Block& body, Origin where) {
    reads_.where = where;
    rewriteBlock(body);
    body.stmts.insert(body.stmts.begin(), reads_.stmts.begin(), reads_.stmts.end());
  }

private:
  Atom valueOf(Atom atom) {
    const auto place = places_.find(atom.var());
    if (place == places_.end()) return outer_ ? outer_->valueOf(atom) : atom;
    VarId& copy = copies_[atom.var()];
    if (!copy)
      copy = Builder(module_, reads_, reads_.where)
                 .define(module_.variables.add(module_.variables[atom.var()]), place->second);
    return copy;
  }

  void rewriteBlock(Block& block) {
    std::vector<Stmt> stmts = std::exchange(block.stmts, {});
    for (auto next = stmts.begin(); next != stmts.end();) {
      // Nothing may come between the local functions of a group.
      const auto end = std::max(next + 1, std::find_if_not(next, stmts.end(), isLocalFunction));
      for (const Stmt& stmt : std::span(next, end))
        if (stmt.as<Lambda>()) makeRecordsFor(stmt.result, block);
      for (; next != end; ++next) rewriteStatement(block.stmts.emplace_back(std::move(*next)));
    }
    if (Atom* operand = operandOf(block.exit)) *operand = valueOf(*operand);
  }

  void makeRecordsFor(VarId lambda, Block& block) {
    for (const SharedRecord* record : sharing_.madeFor[lambda]) {
      New made;
      for (const VarId var : record->contents) made.fields.push_back(valueOf(var));
      Builder(module_, block, record->where).define(record->holder, std::move(made));
    }
  }

  void rewriteStatement(Stmt& stmt) {
    forEachOperand(stmt.op, [&](Atom& operand) { operand = valueOf(operand); });
    if (auto* lambda = stmt.as<Lambda>())
      return RecordSharer(module_, sharing_, this, stmt.result).rewriteBody(lambda->body, stmt.where);
    forEachBlock(stmt.op, [&](Block& inner) { rewriteBlock(inner); });
  }

  Module& module_;
  Sharing& sharing_;
  RecordSharer* outer_;
  std::unordered_map<VarId, GetField> places_;
  std::unordered_map<VarId, VarId> copies_;
  Block reads_;
};

} // namespace

void convertShared(Module& module, Journal& journal, const Settings& settings) {
  simplifyCaptures(module, journal);
  Sharing sharing = SharingPlanner(module, ScopeTree(module), settings[minSharedOption], journal).run();
  for (Function& function : module.functions) RecordSharer(module, sharing).rewriteBody(function.body, function.where);
  convertByNeed(module, EscapingGroups::ShareEnvironment, journal);
}

std::vector<Option> sharedOptions() { return {minSharedOption}; }

} // namespace funarg::strategies

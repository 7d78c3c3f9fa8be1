// Inserts retains and releases, in the manner of Reinking, Xie, de Moura and Leijen's "Perceus" (2021).
//
// An owner holds one count for exactly as long as it is live. So its last use moves the count if it can, and otherwise
// is followed by a release, and a branch begins by releasing the owners that only other branches need.
//   before: fn pair(a, b, c) { use(c); Pair(a, a) }
//   after:  fn pair(a, b, c) { use(c); @retain(a); Pair(a, a) }          b and c are borrowed: see ownership.cpp
// A stack object and a variable that others can reach are *pinned*: they release what they hold as their block ends.
// A call that may throw while this function holds counts gets a handler, which releases them and throws again.
#include "strategies/counting/counting.h"

#include "ir/builder.h"
#include "ir/predicates.h"
#include "ir/traverse.h"
#include "strategies/analysis/raisers.h"
#include "strategies/counting/ownership.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SparseBitVector.h>
#include <llvm/Support/SaveAndRestore.h>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Each element needs a count of its own, so the array starts empty and a loop fills it.
void expandFills(Module& module) {
  Layouts layouts(module.types, Layout::Compact);
  for (Function& function : module.functions)
    rewrite(module, function.body, [&](Stmt& stmt, Builder& builder) {
      const auto* made = stmt.as<NewArray>();
      if (!made || !made->fill.var() ||
          !llvm::is_contained(layouts.value(module.typeOf(made->fill)).slots, Slot::Pointer))
        return false;
      builder.define(stmt.result, NewArray{made->length, Atom::zero(module.typeOf(made->fill)), made->ofClass});
      const VarId index = module.newVariable(intType, "i");
      const auto fill = [&](Builder& turn) { return turn.perform(SetElement{stmt.result, index, made->fill}), Atom(); };
      builder.perform(For{module.newLabel(), Atom::ofInt(0), made->length, builder.makeBlock(fill, {index})});
      return true;
    });
}

/// Goes through each block from its end, so that it knows which owners are live.
class CountInserter {
public:
  explicit CountInserter(Module& module)
      : module_(module), ownership_(module), derivations_(ownership_.derivations()), raisers_(module) {}

  void run() {
    for (Function& function : module_.functions) {
      enclosing_ = function.where;
      enter(function.body, count(function.body, {}), {});
    }
  }

private:
  using Live = llvm::SparseBitVector<>;

  /// Where an exit leads: the owners that are live there, and how many pins outlast it.
  struct Target {
    Live live;
    size_t pins = 0;
  };
  struct Label {
    Target end, nextTurn;
  };

  void need(Live& live, const Atom& value) const {
    if (const VarId keeper = ownership_.keeperOf(value)) live.set(keeper.index);
  }

  // ---- What is emitted ----

  static void retain(Builder& out, Atom value) { out.prim(unitType, PrimOp::Retain, {value}); }
  static void release(Builder& out, Atom value) {
    const bool isMutable = out.module.variables[value.var()].isMutable;
    out.prim(unitType, PrimOp::Release, {isMutable ? out.read(value.var()) : value});
  }
  static void release(Builder& out, const Live& owners) {
    for (const uint32_t index : owners) release(out, VarId{index});
  }

  /// Gives each of `taken` a count, while the owners in `held` keep theirs. Returns what must be live beforehand.
  Live handOver(Builder& out, const std::vector<Atom>& taken, const Live& held) const {
    Live before = held, accountedFor = held;
    for (const Atom& value : taken) {
      need(before, value);
      const VarId owner = ownership_.ownerOf(value);
      if (!owner || !accountedFor.test_and_set(owner.index)) retain(out, value);
    }
    release(out, before - accountedFor);
    return before;
  }

  bool isPin(const Stmt& stmt) const {
    const Placement* placement = placementOf(stmt.op);
    return placement ? *placement == Placement::Stack : derivations_[stmt.result].kind == Derivation::Kind::Pinned;
  }

  void releasePins(Builder& out, size_t kept) const {
    for (const Stmt& pin : llvm::reverse(llvm::drop_begin(pins_, kept))) {
      if (pin.as<Copy>()) {
        release(out, pin.result);
        continue;
      }
      uint32_t next = 0;
      forEachOperand(pin.op, [&](const Atom& field) {
        const uint32_t index = next++;
        const TypeId type = module_.typeOf(field);
        if (derivations_.isReplaced(pin, index) && derivations_.refersToObjects(type))
          release(out, out.emit(type, pin.as<New>() ? Op(GetField{pin.result, index})
                                                    : GetElement{pin.result, Atom::ofInt(index)}));
        else if (ownership_.takes(pin, index, field))
          release(out, field);
      });
    }
  }

  /// Reads the value that a store is about to replace, if that holds counts which no owner accounts for.
  VarId loadReplaced(Builder& out, const Stmt& stmt) const {
    const std::optional<Atom> value = storedBy(stmt);
    if (!value || !derivations_.refersToObjects(module_.typeOf(*value))) return {};
    const TypeId type = module_.typeOf(*value);
    if (const auto* set = stmt.as<SetGlobal>()) return out.emit(type, GetGlobal{set->global});
    if (const auto* set = stmt.as<SetField>()) return out.emit(type, GetField{set->object, set->field});
    if (const auto* set = stmt.as<SetElement>()) return out.emit(type, GetElement{set->sequence, set->index});
    if (const auto* set = stmt.as<Store>()) return out.emit(type, Load{set->address});
    return ownership_.isOwner(stmt.as<Assign>()->var) ? VarId{} : out.read(stmt.as<Assign>()->var);
  }

  void releaseOnThrow(Stmt& call, const Live& held) {
    Block handler{.where = call.where};
    Builder out(module_, handler, call.where);
    release(out, held - thrownTo_->live);
    releasePins(out, thrownTo_->pins);
    if (handler.stmts.empty()) return;
    handler.exit = Throw{handler.params.emplace_back(module_.newVariable(objectType, "exception"))};
    const auto makeCall = [&](Builder& body) { return body.emit(module_.typeOf(call.result), std::move(call.op)); };
    Block body = out.makeBlock(makeCall);
    call.op = Try{std::move(body), std::nullopt, std::move(handler)};
  }

  // ---- Blocks ----

  /// Returns what is live as the block starts, its parameters included.
  Live count(Block& block, const Target& yield) {
    const size_t outerPins = pins_.size();
    llvm::copy_if(block.stmts, std::back_inserter(pins_), [&](const Stmt& stmt) { return isPin(stmt); });
    std::vector<Stmt> stmts = std::exchange(block.stmts, {}), backwards;
    const auto takeEmitted = [&] {
      std::move(block.stmts.rbegin(), block.stmts.rend(), std::back_inserter(backwards));
      block.stmts.clear();
    };
    Builder out(module_, block, stmts.empty() ? block.where : stmts.back().where);
    if (!out.where.id) out.where = enclosing_;

    Live live;
    if (stmts.empty() || !staysTailCall(stmts.back()))
      live = countExit(out, block.exit, yield);
    else if (!pins_.empty())
      block.exit = Return{stmts.back().result}; // Past the releases at the ends of the blocks around it.
    takeEmitted();
    for (Stmt& stmt : llvm::reverse(stmts)) {
      if (pins_.size() > outerPins && pins_.back().result == stmt.result) pins_.pop_back();
      out.where = stmt.where;
      bool hasBlocks = false;
      forEachBlock(stmt.op, [&](const Block&) { hasBlocks = !projectedBy(stmt); });
      live = hasBlocks ? countCompound(out, stmt, std::move(live)) : countSimple(out, stmt, std::move(live));
      takeEmitted();
    }
    block.stmts.assign(std::make_move_iterator(backwards.rbegin()), std::make_move_iterator(backwards.rend()));
    return live;
  }

  /// Starts a block that needs `live`, where `held` hold their counts.
  void enter(Block& block, const Live& live, Live held) {
    if (block.stmts.empty() &&
        (std::holds_alternative<Fail>(block.exit) || std::holds_alternative<Unreachable>(block.exit)) &&
        block.params.empty())
      return;
    std::vector<Stmt> stmts = std::exchange(block.stmts, {});
    Builder out(module_, block, block.where.id ? block.where : enclosing_);
    for (const VarId param : block.params) {
      if (!ownership_.isOwner(param)) continue;
      if (isBorrowedAtFirst(param)) retain(out, param);
      held.set(param.index);
    }
    release(out, held - live);
    std::ranges::move(stmts, std::back_inserter(block.stmts));
  }

  static Live withoutParameters(Live live, const Block& block) {
    for (const VarId param : block.params) live.reset(param.index);
    return live;
  }

  Live countExit(Builder& out, const Exit& exit, const Target& yield) {
    const Atom* value = operandOf(exit);
    if (std::holds_alternative<Fail>(exit) || std::holds_alternative<Unreachable>(exit)) {
      Live live;
      if (value) need(live, *value);
      return live;
    }
    Target target;
    if (std::holds_alternative<Yield>(exit)) target = yield;
    if (const auto* jump = std::get_if<Break>(&exit)) target = labels_.at(jump->label).end;
    if (const auto* jump = std::get_if<Continue>(&exit)) target = labels_.at(jump->label).nextTurn;
    if (std::holds_alternative<Throw>(exit)) target = thrownTo_.value_or(Target{{}, pins_.size()});
    Live live = value && ownership_.isCounted(*value) ? handOver(out, {*value}, target.live) : target.live;
    releasePins(out, target.pins);
    return live;
  }

  /// The owners from outside `block` that it uses, or that are live where it jumps to.
  Live neededBy(const Block& block) const {
    Live needed, own;
    walkUses(block, [&](VarId var) { need(needed, var); });
    walkBlocks(block, [&](const Block& each) {
      for (const VarId param : each.params) own.set(param.index);
      for (const Stmt& stmt : each.stmts) own.set(stmt.result.index);
      if (const auto* jump = std::get_if<Break>(&each.exit); jump && labels_.contains(jump->label))
        needed |= labels_.at(jump->label).end.live;
      if (const auto* jump = std::get_if<Continue>(&each.exit); jump && labels_.contains(jump->label))
        needed |= labels_.at(jump->label).nextTurn.live;
    });
    return needed - own;
  }

  // ---- Statements with blocks ----

  Live countCompound(Builder& out, Stmt& stmt, Live after) {
    const llvm::SaveAndRestore within(enclosing_, stmt.where);
    Live surplus;
    if (ownership_.isOwner(stmt.result) && !after.test(stmt.result.index)) surplus.set(stmt.result.index);
    after.reset(stmt.result.index);
    const Target end{after, pins_.size()};
    Live before = isLoop(stmt)     ? countLoop(stmt, end)
                  : stmt.as<Try>() ? countTry(*stmt.as<Try>(), end)
                                   : countBranches(stmt, end);
    if (stmt.as<For>()) surplus |= before - after;
    out.block.stmts.push_back(std::move(stmt));
    release(out, surplus);
    return before;
  }

  Live countBranches(Stmt& stmt, const Target& end) {
    if (const LabelId* label = labelOf(stmt.op); label && *label) labels_[*label] = {end};
    Live before;
    forEachOperand(stmt.op, [&](const Atom& subject) { need(before, subject); });
    std::vector<std::pair<Block*, Live>> branches;
    forEachBlock(stmt.op, [&](Block& branch) {
      branches.emplace_back(&branch, count(branch, end));
      before |= withoutParameters(branches.back().second, branch);
    });
    for (const auto& [branch, live] : branches) enter(*branch, live, before);
    return before;
  }

  /// All that the loop might need is live as each turn begins, which saves looking for a fixed point.
  Live countLoop(Stmt& stmt, const Target& end) {
    Block& body = stmt.as<For>() ? stmt.as<For>()->body : stmt.as<Loop>()->body;
    Target nextTurn{neededBy(body) | end.live, end.pins};
    if (thrownTo_) nextTurn.live |= thrownTo_->live;
    if (const LabelId label = *labelOf(stmt.op)) labels_[label] = {stmt.as<For>() ? nextTurn : end, nextTurn};
    enter(body, count(body, nextTurn), nextTurn.live);
    return nextTurn.live;
  }

  Live countTry(Try& attempt, const Target& end) {
    const Live handling = count(attempt.handler, end);
    const llvm::SaveAndRestore outerFilters(filtering_);
    const llvm::SaveAndRestore outerTarget(thrownTo_);
    if (attempt.filter) {
      const Live used = neededBy(*attempt.filter);
      const Live all = filtering_ | used;
      filtering_ = used;
      thrownTo_.reset();
      enter(*attempt.filter, count(*attempt.filter, {used, end.pins}), used);
      filtering_ = all;
    }
    thrownTo_ = {withoutParameters(handling, attempt.handler) | filtering_, end.pins};
    enter(attempt.handler, handling, thrownTo_->live);
    return count(attempt.body, end);
  }

  // ---- Other statements ----

  /// A call that is lent something of this function's has to come back for its release. None on a cycle is.
  bool staysTailCall(Stmt& stmt) const {
    if (!isTailCall(stmt.op)) return false;
    size_t index = 0;
    forEachOperand(stmt.op, [&](const Atom& operand) {
      if (!ownership_.takes(stmt, index++, operand) && ownership_.keeperOf(operand)) *tailFlagOf(stmt.op) = false;
    });
    return isTailCall(stmt.op);
  }

  bool isBorrowedAtFirst(VarId var) const {
    using enum Derivation::Kind;
    return llvm::is_contained({Part, Load, Read}, derivations_[var].kind);
  }

  Live countSimple(Builder& out, Stmt& stmt, Live after) {
    const VarId defined = stmt.as<Assign>() ? stmt.as<Assign>()->var : stmt.result;
    const bool isTail = isTailCall(stmt.op), isOwner = ownership_.isOwner(defined),
               isWanted = after.test(defined.index);
    after.reset(defined.index);
    const bool mayThrow = thrownTo_ && !isTail && raisers_.mayRaise(stmt);
    Live held = mayThrow ? after | thrownTo_->live : after;
    std::vector<Atom> taken;
    size_t index = 0;
    forEachOperand(stmt.op, [&](const Atom& operand) {
      ownership_.takes(stmt, index++, operand) ? taken.push_back(operand) : need(held, operand);
    });
    Live before = handOver(out, taken, held);
    // The last read of a mutable variable takes its count along.
    const bool isMoved = isOwner && derivations_[defined].kind == Derivation::Kind::Read &&
                         before.test_and_set(derivations_[defined].from.index);

    if (isTail) releasePins(out, 0);
    const VarId replaced = loadReplaced(out, stmt);
    if (mayThrow && !stmt.as<Search>()) releaseOnThrow(stmt, held);
    out.block.stmts.push_back(std::move(stmt));
    if (replaced) release(out, replaced);
    const bool hasCount = isMoved || !isBorrowedAtFirst(defined);
    if (isOwner && !isTail && hasCount != isWanted) isWanted ? retain(out, defined) : release(out, defined);
    release(out, held - after);
    return before;
  }

  Module& module_;
  const Ownership ownership_;
  const Derivations& derivations_;
  const Raisers raisers_;
  std::vector<Stmt> pins_; ///< Of the blocks around the current statement, up to that statement.
  std::unordered_map<LabelId, Label> labels_;
  std::optional<Target> thrownTo_ = Target{}; ///< None in a filter, where a throw ends the program.
  Live filtering_;                            ///< What the filters around the current statement use.
  Origin enclosing_;
};

} // namespace

void countReferences(Module& module, Journal& /*journal*/) {
  expandFills(module);
  CountInserter(module).run();
  module.isCounted = true;
}

} // namespace funarg::strategies

// Structured code cannot jump into a loop, so a resumed function skips its way in. The variable `at` says where to, and
// is -1 once it is there. The points are numbered in the order of the text, so `at <= k` means "running, or on the way
// to a point no later than k".
//
//   before: loop { let x = a; @suspend 1 {leave}; b; @suspend 2 {leave}; use(x) }
//   after:  loop { var x = 0;
//                  if at < 0  { x = a }
//                  if at <= 1 { if at < 0 {leave} else { restore; at = -1 }; b }
//                  if at < 0 {leave} else { restore; at = -1 }; use(x) }
//
// No statement is copied and loops stay loops. A block is cut into stretches, each from one statement that suspends to
// the next. A variable that is needed beyond its stretch is declared at the top of the block.
#include "strategies/control/reentry.h"

#include "ir/suspensions.h"
#include "ir/traverse.h"

#include <llvm/ADT/STLExtras.h>

#include <span>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

constexpr int32_t running = -1;

Atom int32(int32_t value) { return Atom::ofInt(value, int32Type); }

New* stackObjectOf(Stmt& stmt) {
  auto* made = stmt.as<New>();
  return made && made->placement == Placement::Stack ? made : nullptr;
}

class Rewriter {
public:
  Rewriter(Module& module, const Reentry& reentry) : module_(module), reentry_(reentry), hoisted_(reentry.restored) {}

  void run(Block& body) {
    Block whole{.where = body.where};
    Builder builder(module_, whole, body.where);
    at_ = builder.declare(numberPoints(body, builder), "at");
    std::unordered_set<VarId> mentioned = hoisted_;
    walkUses(body, [&](VarId var) { mentioned.insert(var); });
    for (const VarId param : std::exchange(body.params, {}))
      if (mentioned.contains(param)) slots_[param] = declareSlot(param, builder);
    walk(body, [&](Stmt& stmt) {
      if (const auto* address = stmt.as<VariableAddress>()) hoisted_.insert(address->var);
      if (stackObjectOf(stmt)) hoisted_.insert(stmt.result);
    });
    rewriteInto(builder, body, /*mayRun=*/false);
    body = std::move(whole);
  }

private:
  using Stretch = std::span<Stmt>;

  /// Gives the number of the point to enter at.
  Atom numberPoints(const Block& body, Builder& builder) {
    std::vector<int32_t> points;
    for (const Stmt* stmt : suspendsOf(body)) points.push_back(stmt->as<Suspend>()->point);
    const bool areInOrder = std::ranges::is_sorted(points);
    Atom number = reentry_.point;
    for (const auto [index, point] : llvm::enumerate(points)) {
      numbers_[point] = areInOrder ? point : static_cast<int32_t>(index);
      if (numbers_[point] == point) continue;
      const VarId isThis = builder.prim(boolType, PrimOp::Eq, {reentry_.point, int32(point)});
      number = builder.emit(int32Type, If{isThis, yielding(int32(numbers_[point])), yielding(number)});
    }
    return number;
  }

  static Block yielding(Atom value) { return {.exit = Yield{value}}; }

  std::optional<int32_t> lastNumberIn(const auto& code) const {
    const std::vector<const Stmt*> suspends = suspendsOf(code);
    return suspends.empty() ? std::nullopt : std::optional(numbers_.at(suspends.back()->as<Suspend>()->point));
  }

  VarId isAtMost(int32_t number, Builder& builder) const {
    return builder.prim(boolType, PrimOp::Le, {builder.read(at_), int32(number)});
  }

  // ---- Variables ----

  VarId declareSlot(VarId var, Builder& builder) {
    const VarId slot = builder.declare(Atom::zero(module_.typeOf(var)), module_.variables[var].name);
    module_.variables[slot].where = module_.variables[var].where;
    return slot;
  }

  void hoistWhatCrosses(const std::vector<Stretch>& stretches, const Exit& exit) {
    std::unordered_set<VarId> earlier;
    const auto mention = [&](VarId var) {
      if (earlier.contains(var)) hoisted_.insert(var);
    };
    for (const Stretch& stretch : stretches) {
      for (const Stmt& stmt : stretch) {
        forEachUse(stmt.op, mention);
        forEachBlock(stmt.op, [&](const Block& inner) { walkUses(inner, mention); });
      }
      if (&stretch != &stretches.back())
        for (const Stmt& stmt : stretch) earlier.insert(stmt.result);
    }
    if (const Atom* operand = operandOf(exit)) mention(operand->var());
  }

  /// Declares the statement's variable through `top`, and sets it where the statement was. An immutable one stays for
  /// the rest of its stretch, and gets a slot for later ones.
  void hoist(Stmt& stmt, Builder& top, Builder& here, std::vector<std::pair<VarId, VarId>>& slots) {
    const VarId var = stmt.result;
    top.where = stmt.where;
    if (New* made = stackObjectOf(stmt)) {
      for (const auto [index, field] : llvm::enumerate(made->fields))
        here.perform(
            SetField{var, static_cast<uint32_t>(index), std::exchange(field, Atom::zero(module_.typeOf(field)))});
      top.define(var, std::move(stmt.op));
      stackObjects_.insert(var);
    } else if (module_.variables[var].isMutable) {
      top.define(var, Copy{Atom::zero(module_.typeOf(var))});
      here.perform(Assign{var, stmt.as<Copy>()->value});
    } else {
      here.define(var, std::move(stmt.op));
      here.perform(Assign{slots.emplace_back(var, declareSlot(var, top)).second, var});
    }
  }

  void readSlot(Atom& operand, Builder& builder) const {
    if (const auto slot = slots_.find(operand.var()); slot != slots_.end()) operand = builder.read(slot->second);
  }

  void set(VarId var, Atom value, Builder& builder) const {
    if (!stackObjects_.contains(var))
      return builder.perform(Assign{slots_.contains(var) ? slots_.at(var) : var, value});
    for (uint32_t index = 0; index < module_.types.record(module_.typeOf(var)).fields.size(); ++index)
      builder.perform(SetField{var, index, builder.getField(value, index)});
  }

  // ---- Blocks ----

  /// `mayRun` is false if the block can only be reached on the way to one of its points.
  void rewriteBlock(Block& block, bool mayRun) {
    Block made{.params = block.params, .where = block.where};
    Builder builder(module_, made, block.where);
    rewriteInto(builder, block, mayRun);
    block = std::move(made);
  }

  void rewriteInto(Builder& builder, Block& block, bool mayRun) {
    std::vector<Stretch> stretches;
    std::vector<int32_t> lastNumbers{running};
    auto first = block.stmts.begin();
    for (auto stmt = first; stmt != block.stmts.end(); ++stmt)
      if (const std::optional<int32_t> last = lastNumberIn(*stmt)) {
        stretches.emplace_back(std::exchange(first, stmt), stmt);
        lastNumbers.push_back(*last);
      }
    stretches.emplace_back(first, block.stmts.end());
    if (stretches.size() > 1) hoistWhatCrosses(stretches, block.exit);

    for (size_t index = 0; index + 1 < stretches.size(); ++index) {
      Block skippable = rewriteSkippable(stretches[index], builder, mayRun || index != 1);
      if (skippable.stmts.empty() || (index == 0 && !mayRun)) continue;
      builder.perform(If{isAtMost(lastNumbers[index], builder), std::move(skippable), {.where = block.where}});
    }
    mayRun |= stretches.size() > 2;
    for (Stmt& stmt : stretches.back()) {
      rewriteStatement(stmt, builder, std::exchange(mayRun, true));
      builder.block.stmts.push_back(std::move(stmt));
    }
    builder.block.exit = block.exit;
    if (Atom* operand = operandOf(builder.block.exit)) readSlot(*operand, builder);
  }

  Block rewriteSkippable(Stretch stretch, Builder& top, bool mayRun) {
    Block skippable{.where = top.block.where};
    Builder builder(module_, skippable);
    std::vector<std::pair<VarId, VarId>> slots;
    for (Stmt& stmt : stretch) {
      rewriteStatement(stmt, builder, std::exchange(mayRun, true));
      if (hoisted_.contains(stmt.result))
        hoist(stmt, top, builder, slots);
      else
        skippable.stmts.push_back(std::move(stmt));
    }
    slots_.insert(slots.begin(), slots.end());
    return skippable;
  }

  // ---- Statements ----

  /// Emits what must come before `stmt`, and changes it in place.
  void rewriteStatement(Stmt& stmt, Builder& builder, bool mayRun) {
    builder.where = stmt.where;
    forEachOperand(stmt.op, [&](Atom& operand) { readSlot(operand, builder); });
    if (auto* suspend = stmt.as<Suspend>()) {
      stmt.op = rewriteSuspend(*suspend, builder, mayRun);
    } else if (stmt.as<If>() && lastNumberIn(stmt)) {
      stmt.op = rewriteIf(*stmt.as<If>(), builder, mayRun);
    } else {
      const auto* attempt = stmt.as<Try>();
      forEachBlock(stmt.op, [&](Block& inner) {
        rewriteBlock(inner, mayRun || stmt.as<Loop>() || (attempt && &inner != &attempt->body));
      });
    }
  }

  Op rewriteSuspend(Suspend& suspend, Builder& builder, bool mayRun) {
    Block arrive = builder.makeBlock([&](Builder& inner) {
      reentry_.restore(suspend.point, inner, [&](VarId var, Atom value) { set(var, value, inner); });
      inner.perform(Assign{at_, int32(running)});
      return reentry_.signal;
    });
    if (!mayRun) return Nested{{}, std::move(arrive)};
    rewriteBlock(suspend.leave, true);
    return If{isAtMost(running, builder), std::move(suspend.leave), std::move(arrive)};
  }

  Op rewriteIf(If& choice, Builder& builder, bool mayRun) {
    const std::optional<int32_t> lastInThen = lastNumberIn(choice.then);
    const bool areBothEntered = lastInThen && lastNumberIn(choice.otherwise);
    if (!mayRun && !areBothEntered) {
      Block& entered = lastInThen ? choice.then : choice.otherwise;
      rewriteBlock(entered, false);
      return Nested{{}, std::move(entered)};
    }
    Atom condition = areBothEntered ? isAtMost(*lastInThen, builder) : Atom::ofBool(lastInThen.has_value());
    if (mayRun)
      condition =
          builder.emit(boolType, If{isAtMost(running, builder), yielding(choice.condition), yielding(condition)});
    rewriteBlock(choice.then, mayRun);
    rewriteBlock(choice.otherwise, mayRun);
    return If{condition, std::move(choice.then), std::move(choice.otherwise)};
  }

  Module& module_;
  const Reentry& reentry_;
  VarId at_;
  std::map<int32_t, int32_t> numbers_;     ///< By point.
  std::unordered_set<VarId> hoisted_;      ///< To be declared at the top of the block, if their stretch can be skipped.
  std::unordered_map<VarId, VarId> slots_; ///< For the immutable variables of the stretches that are done.
  std::unordered_set<VarId> stackObjects_;
};

} // namespace

void makeReentrant(Module& module, Block& body, const Reentry& reentry) { Rewriter(module, reentry).run(body); }

} // namespace funarg::strategies

// Uncurrying through unknown functions: where a call's result is called at once, a copy of the first callee makes the
// second call itself, at each place where it returns. There the closure is known, and `simplify` removes it.
//   before: let g = apply(n, f); apply_2(g, x)     fn next(env, f) { Fn.Step(Step(f, env.n)) }
//   after:  apply_then(n, f, x)                    fn next_then(env, f, x) { step(Step(f, env.n), x) }
// Needs: a converted program, and finds its calls after `defunc` and `simplify`. Leaves: a simplified program.
#include "strategies/simplify/uncurry.h"

#include "ir/builder.h"
#include "ir/editing.h"
#include "ir/layout.h"
#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"
#include "strategies/analysis/record_uses.h"
#include "strategies/simplify/simplify.h"

#include <algorithm>

namespace funarg::strategies {
namespace {

using namespace ir;

constexpr Option maxCopiedSizeOption{"max-size", 100, "the most statements in a function that is copied", 10'000};
constexpr Option copyBudgetOption{"budget", 5000, "how many statements all copies may hold", 100'000};

class Uncurrier {
public:
  Uncurrier(Module& module, const Settings& settings) : module_(module), settings_(settings), records_(module) {}

  bool run() {
    for (FuncId id{0}; id.index < module_.functions.size(); ++id.index) {
      // A function may be copied while its own calls are being fused, so it stays whole until they all are.
      Block body = module_.functions[id].body;
      const UseCounts uses = countUses(body);
      exposesVariables_ = exposesVariables(body);
      walkBlocks(body, [&](Block& block) { fuseCalls(block, id, uses); });
      module_.functions[id].body = std::move(body);
    }
    return !copies_.empty();
  }

private:
  /// Whether a statement gives the same value, unnoticed, if it runs before a call instead of after it.
  bool commutesWithCalls(const Stmt& stmt) const {
    if (const auto* load = stmt.as<GetField>()) return !records_.isAssigned(module_.typeOf(load->object), load->field);
    const auto* prim = stmt.as<Prim>();
    const bool readsState = stmt.as<GetGlobal>() || stmt.as<Load>() || (stmt.as<Read>() && exposesVariables_) ||
                            (prim && readsMemoryCounter(prim->op));
    return isRemovable(module_, stmt) && !readsState;
  }

  void fuseCalls(Block& block, FuncId caller, const UseCounts& uses) {
    Stmt* first = nullptr;
    for (Stmt& stmt : block.stmts) {
      auto* second = stmt.as<Call>();
      if (first && second && dispatchOf(module_.functions[second->callee]) && second->args.front() == first->result &&
          uses.at(first->result) == 1 && !module_.areApart(caller, second->callee) &&
          isWorthCopying(first->as<Call>()->callee, caller)) {
        Call fused = *first->as<Call>();
        fused.callee = copyOf(fused.callee, second->callee);
        fused.args.insert(fused.args.end(), second->args.begin() + 1, second->args.end());
        fused.isTail = second->isTail;
        *second = std::move(fused);
        first->op = Copy{Atom::zero(module_.typeOf(first->result))};
      }
      if (second)
        first = &stmt;
      else if (!commutesWithCalls(stmt))
        first = nullptr;
    }
  }

  /// Whether a small function, or one that it reaches by tail calls, allocates a closure.
  bool isWorthCopying(FuncId id, FuncId caller) {
    if (module_.areApart(id, caller) || copiedSize_ > settings_[copyBudgetOption] ||
        module_.functions[id].isNeverInlined)
      return false;
    const auto [entry, isNew] = makesClosure_.try_emplace(id, false);
    const Block& body = module_.functions[id].body;
    // The second call is to be a tail call, which can neither leave a `Try` nor be given an address in the frame.
    if (!isNew || sizeOf(body) > settings_[maxCopiedSizeOption] || exposesVariables(body)) return entry->second;
    bool found = false;
    walk(body, [&](const Stmt& stmt) {
      const auto* call = stmt.as<Call>();
      found = found || (call && call->isTail ? isWorthCopying(call->callee, id)
                                             : allocatedKind(module_, stmt) == ObjectKind::Closure &&
                                                   *placementOf(stmt.op) == Placement::Heap);
    });
    return makesClosure_[id] = found;
  }

  /// A copy of `maker` that takes the dispatcher's further arguments too, and dispatches on what it would return.
  FuncId copyOf(FuncId maker, FuncId dispatcher) {
    if (const auto known = copies_.find({maker, dispatcher}); known != copies_.end()) return known->second;
    const Function &original = module_.functions[maker], &second = module_.functions[dispatcher];
    const FuncId copy = module_.functions.add({original.name + "_then", second.result, {}, original.where});
    copies_[{maker, dispatcher}] = copy;
    copiedSize_ += sizeOf(original.body);

    Block body = cloneBody(module_, original.body);
    Continuation next{dispatcher};
    for (size_t index = 1; index < second.body.params.size(); ++index) {
      body.params.push_back(module_.variables.add(module_.variables[second.body.params[index]]));
      next.args.emplace_back(body.params.back());
    }
    continueReturns(body, /*yieldReturns=*/true, next);
    module_.functions[copy].body = std::move(body);
    return copy;
  }

  struct Continuation {
    FuncId dispatcher;
    std::vector<Atom> args;
    std::unordered_set<LabelId> returningLabels;
  };

  void continueReturns(Block& block, bool yieldReturns, Continuation& next) {
    const auto* jump = std::get_if<Break>(&block.exit);
    const bool returns = std::holds_alternative<Return>(block.exit) ||
                         (yieldReturns && std::holds_alternative<Yield>(block.exit)) ||
                         (jump && next.returningLabels.contains(jump->label));
    const Atom value = returns ? *operandOf(block.exit) : Atom();
    Stmt* const last = !block.stmts.empty() && block.stmts.back().result == value.var() ? &block.stmts.back() : nullptr;
    const bool lastBranches = last && (last->as<If>() || last->as<Match>() || last->as<Nested>());
    if (lastBranches && last->as<Nested>()) next.returningLabels.insert(last->as<Nested>()->label);
    for (Stmt& stmt : block.stmts)
      forEachBlock(stmt.op, [&](Block& inner) { continueReturns(inner, lastBranches && &stmt == last, next); });
    if (lastBranches) block.exit = Unreachable{};
    if (!returns || lastBranches) return;

    Call call{next.dispatcher, {value}};
    if (const Call* tail = last ? last->as<Call>() : nullptr; tail && isWorthCopying(tail->callee, next.dispatcher)) {
      call = {copyOf(tail->callee, next.dispatcher), tail->args};
      block.stmts.pop_back();
    } else if (bool* isTail = last ? tailFlagOf(last->op) : nullptr) {
      *isTail = false;
    }
    call.args.insert(call.args.end(), next.args.begin(), next.args.end());
    Builder builder(module_, block, block.where.id ? block.where : module_.functions[next.dispatcher].where);
    block.exit = Return{builder.call(call.callee, std::move(call.args), /*isTail=*/true)};
  }

  Module& module_;
  const Settings& settings_;
  RecordUses records_;
  std::unordered_map<FuncId, bool> makesClosure_;
  std::map<std::pair<FuncId, FuncId>, FuncId> copies_;
  size_t copiedSize_ = 0;
  bool exposesVariables_ = false; ///< Of the function whose calls are being fused.
};

} // namespace

void uncurryCalls(Module& module, Journal& journal, const Settings& settings) {
  if (Uncurrier(module, settings).run()) simplify(module, journal, {});
}

std::vector<Option> uncurryOptions() { return {maxCopiedSizeOption, copyBudgetOption}; }

} // namespace funarg::strategies

// One forward pass suffices, since going round a loop can only assign more. A lambda is checked in the state in which
// it is made. A local function is summarised once, and the summary is applied wherever it is used.
#include "frontend/csharp/binding/flow.h"

#include "ir/visit.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallBitVector.h>
#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {
namespace {

/// The default is unreachable, where everything counts as assigned.
struct State {
  bool isReachable = false;
  llvm::SmallBitVector assigned;

  void join(const State& other) {
    if (!other.isReachable) return;
    if (isReachable)
      assigned &= other.assigned;
    else
      *this = other;
  }
};

struct Branches {
  State whenTrue;
  State whenFalse;
};

/// What a local function does to the variables that it captures.
struct Summary {
  llvm::SetVector<const Variable*> needs;
  State after; ///< From a state in which none is assigned.
};

class FlowAnalysis {
public:
  explicit FlowAnalysis(bool isChecking) : isChecking_(isChecking) {}

  /// Walks a body from the current state, and gives the state in which it returns.
  State walkBody(const Function& function) {
    const llvm::SaveAndRestore inside(function_, &function);
    const llvm::SaveAndRestore returns(returned_, State{});
    const llvm::SaveAndRestore noFinally(assignedOnLeaving_, llvm::SmallBitVector());
    for (const Stmt* stmt : function.body) walk(*stmt);
    if (!isChecking_) return state_;
    if (state_.isReachable && !function.result->is(TypeKind::Void) && !function.result->is(TypeKind::Unknown))
      throw missingReturnIn(function);
    leave(function.where);
    summarizeAll(function.scope);
    return returned_;
  }

private:
  unsigned slotOf(const Variable* variable) { return slots_.try_emplace(variable, slots_.size()).first->second; }

  bool isAssigned(const Variable* variable) {
    const unsigned slot = slotOf(variable);
    return !state_.isReachable || (slot < state_.assigned.size() && state_.assigned.test(slot));
  }

  static bool isTracked(const Variable* variable) {
    if (!variable->type) return false;
    const Type* type = variable->refKind == RefKind::Out ? variable->type->element() : variable->type;
    const auto isStatic = [](const Field* field) { return field->isStatic; };
    if (type->is(TypeKind::Struct) && !isSpan(type) &&
        (!type->symbol->members || llvm::all_of(type->symbol->members->fields, isStatic)))
      return false;
    return variable->kind == VariableKind::Local || variable->refKind == RefKind::Out;
  }

  /// The variable or the `out` parameter that `place` is, or is a field of. To assign any field counts for all of them.
  static const Variable* variableAt(const Expr* place) {
    while (enclosingValue(*place)) place = enclosingValue(*place);
    const auto* target = place->as<Dereference>();
    const Variable* parameter = target ? target->address->variable() : nullptr;
    return parameter && parameter->refKind == RefKind::Out ? parameter : place->variable();
  }

  void assign(const Variable* variable) {
    if (!isTracked(variable)) return;
    const unsigned slot = slotOf(variable);
    if (slot >= state_.assigned.size()) state_.assigned.resize(2 * slot + 1);
    state_.assigned.set(slot);
  }

  void read(const Variable* variable, SourceLoc where) {
    if (!isChecking_ || !isTracked(variable) || isAssigned(variable)) return;
    for (const Function* outer = summarized_ ? summarized_->parent : nullptr; outer; outer = outer->parent)
      if (outer == variable->function) return static_cast<void>(summaries_[summarized_].needs.insert(variable));
    if (lostBySuspending_.contains(variable))
      reject(where, variable->refKind == RefKind::None ? "CS4007" : "CS9217",
             quote(variable->name) + " refers to the stack, so it cannot be kept across an `await` or a `yield`");
    reject(where, variable->refKind == RefKind::Out ? "CS0269" : "CS0165",
           quote(variable->name) + " may be used before it is assigned");
  }

  void suspend() {
    for (const auto& [variable, slot] : slots_) {
      const bool isOnStack = variable->refKind != RefKind::None || (variable->type && isRefStruct(variable->type));
      if (!isOnStack || slot >= state_.assigned.size() || !state_.assigned.test(slot) ||
          variable->function != function_)
        continue;
      state_.assigned.reset(slot);
      lostBySuspending_.insert(variable);
    }
  }

  void leave(SourceLoc where) {
    state_.assigned |= assignedOnLeaving_;
    for (const Variable* parameter : function_->parameterVariables)
      if (isChecking_ && !function_->machineTag && parameter->refKind == RefKind::Out && isTracked(parameter) &&
          !isAssigned(parameter))
        reject(where, "CS0177", "the `out` parameter " + quote(parameter->name) + " may be left unassigned");
    returned_.join(std::exchange(state_, {}));
  }

  /// While a function is being summarised, a recursive use of it needs nothing and assigns everything.
  const Summary& summaryOf(const Function& function) {
    if (const auto [entry, isNew] = summaries_.try_emplace(&function); !isNew) return entry->second;
    const llvm::SaveAndRestore inside(summarized_, &function);
    const llvm::SaveAndRestore fresh(state_, State{true});
    State after = walkBody(function);
    summaries_[&function].after = std::move(after);
    return summaries_[&function];
  }

  void summarizeAll(const Scope* scope) {
    if (!scope || !isChecking_) return;
    for (const Function* function : scope->functions) summaryOf(*function);
  }

  void useFunction(const Function& function, bool isCall, SourceLoc where) {
    if (!function.isCapturingLocal() || !isChecking_) return;
    const Summary summary = summaryOf(function);
    for (const Variable* variable : summary.needs) read(variable, where);
    if (!isCall) return;
    if (summary.after.isReachable) return static_cast<void>(state_.assigned |= summary.after.assigned);
    for (const Variable* variable : function.captures) assign(variable);
  }

  void walk(const Stmt& stmt) {
    ir::dispatch(
        stmt.node, [&](const Evaluate& node) { walk(node.expression); },
        [&](const Block& block) {
          for (const Stmt* inner : block.statements) walk(*inner);
          arriveAt(block.end);
          summarizeAll(block.scope);
        },
        [&](const If& node) {
          branch(
              node.condition, [&] { walk(*node.then); },
              [&] {
                if (node.otherwise) walk(*node.otherwise);
              });
        },
        [&](const Loop& loop) { walk(loop); },
        [&](const Jump& jump) {
          state_.assigned |= assignedOnLeaving_;
          jumps_[jump.target].join(std::exchange(state_, {}));
        },
        [&](const Arrival& arrival) { arriveAt(arrival); },
        [&](const ir::OneOf<TryCatch, TryFinally> auto& node) { walk(node); },
        [&](const Return& node) {
          walk(node.value);
          leave(stmt.where);
        },
        [&](const DeadEnd& end) {
          if (isChecking_ && end.isChecked && state_.isReachable)
            reject(stmt.where, "CS0163", "control cannot run off the end of this section of the `switch`");
          state_ = {};
        });
  }

  void arriveAt(const Label* label) {
    if (auto arriving = jumps_.extract(label)) state_.join(arriving.mapped());
  }

  /// Where only a later jump arrives, all that is known is that control may: everything counts as assigned.
  void arriveAt(const Arrival& arrival) {
    arriveAt(arrival.label);
    if (arrival.label->isJumpedBackTo && !state_.isReachable)
      state_ = {true, llvm::SmallBitVector(slots_.size() + spareSlots, true)};
  }

  void walk(const TryCatch& node) {
    const State before = state_;
    walk(*node.body);
    for (const Catch& clause : node.catches) {
      const State after = std::exchange(state_, before);
      if (clause.named) assign(clause.named);
      if (clause.filter) state_ = split(clause.filter).whenTrue;
      walk(*clause.body);
      state_.join(after);
    }
  }

  void walk(const TryFinally& node) {
    const State before = state_;
    walk(*node.cleanup);
    const State cleaned = std::exchange(state_, before);
    const llvm::SaveAndRestore outer(assignedOnLeaving_);
    assignedOnLeaving_ |= cleaned.assigned;
    walk(*node.body);
    state_.assigned |= cleaned.assigned;
    state_.isReachable &= cleaned.isReachable;
  }

  void walk(const Loop& loop) {
    const auto test = [&] {
      if (!loop.condition) return;
      Branches branches = split(loop.condition);
      jumps_[loop.end].join(branches.whenFalse);
      state_ = std::move(branches.whenTrue);
    };
    if (!loop.testsAfterBody) test();
    walk(*loop.body);
    arriveAt(loop.next);
    walk(loop.steps);
    if (loop.testsAfterBody) test();
    state_ = {};
    arriveAt(loop.end);
  }

  void branch(const Expr* condition, llvm::function_ref<void()> then, llvm::function_ref<void()> otherwise) {
    Branches branches = split(condition);
    state_ = std::move(branches.whenTrue);
    then();
    const State afterThen = std::exchange(state_, std::move(branches.whenFalse));
    otherwise();
    state_.join(afterThen);
  }

  /// Walks a condition, and gives the states in which it is true and false.
  Branches split(const Expr* condition) {
    if (const auto* value = condition->constant<int64_t>()) return *value ? Branches{state_, {}} : Branches{{}, state_};
    if (const auto* operation = condition->as<Operation>(); operation && operation->op == ir::PrimOp::Not) {
      Branches inner = split(operation->operands.front());
      return {std::move(inner.whenFalse), std::move(inner.whenTrue)};
    }
    if (const auto* steps = condition->as<Sequence>(); steps && steps->result) {
      walk(steps->effects);
      return split(steps->result);
    }
    if (const auto* choice = condition->as<Conditional>()) {
      Branches all;
      const auto add = [&](const Expr* value) {
        const Branches some = split(value);
        all.whenTrue.join(some.whenTrue);
        all.whenFalse.join(some.whenFalse);
      };
      branch(choice->condition, [&] { add(choice->then); }, [&] { add(choice->otherwise); });
      return all;
    }
    walk(condition);
    return {state_, state_};
  }

  void walk(const Exprs& exprs) {
    for (const Expr* expr : exprs) walk(expr);
  }

  /// Walks what a place is made of, without reading it.
  void walkPlace(const Expr* place) {
    if (!variableAt(place)) walk(place);
  }

  void walkArguments(const Exprs& arguments, const std::vector<Parameter>& parameters) {
    std::vector<const Variable*> assigned;
    for (const auto& [argument, parameter] : llvm::zip(arguments, parameters)) {
      const auto* address = parameter.refKind == RefKind::Out ? argument->as<AddressOf>() : nullptr;
      if (address && variableAt(address->place))
        assigned.push_back(variableAt(address->place));
      else
        walk(argument);
    }
    for (const Variable* variable : assigned) assign(variable);
  }

  void walk(const Expr* expr) {
    if (!expr) return;
    // What is unknown may assign anything, and may never end.
    isChecking_ &= !expr->type || !expr->type->is(TypeKind::Unknown);
    ir::dispatch(
        expr->node, [](const ir::OneOf<Literal, Pending> auto&) {}, [&](const Suspension&) { suspend(); },
        [&](const Unknown&) { isChecking_ = false; }, [&](const Local& node) { read(node.variable, expr->where); },
        [&](const ir::OneOf<FieldAccess, ArrayElement, TupleElement, AddressOf, Dereference, PropertyAccess, NewArray,
                            NewTuple, Operation, Concatenation, Conversion, TypeTest, Sequence> auto&) {
          walk(operandsOf(*expr));
        },
        [&](const Call& node) {
          walk(node.receiver);
          walkArguments(node.arguments, node.callee.function->parameters);
          useFunction(*node.callee.function, true, expr->where);
        },
        [&](const Invoke& node) {
          walk(node.delegate);
          const Members& members = *node.delegate->type->symbol->members;
          walkArguments(node.arguments, members.byName.at("Invoke").methods.front()->parameters);
        },
        [&](const Conditional& node) {
          branch(node.condition, [&] { walk(node.then); }, [&] { walk(node.otherwise); });
        },
        [&](const Assignment& node) {
          // An `out` argument that is evaluated ahead of its turn has its address held.
          const auto* held =
              node.target->variable() && !node.target->variable()->scope ? node.value->as<AddressOf>() : nullptr;
          if (held && variableAt(held->place)) assign(variableAt(held->place));
          walkPlace(node.target);
          walk(node.value);
          if (const Variable* variable = variableAt(node.target)) assign(variable);
        },

        [&](const Closure& node) {
          const llvm::SaveAndRestore unchanged(state_);
          if (isChecking_) walkBody(*node.function);
        },
        [&](const MethodValue& node) {
          walk(node.receiver);
          useFunction(*node.method.function, false, expr->where);
        },
        [&](const Throw& node) {
          walk(node.message);
          state_ = {};
        });
  }

  /// Room for the variables that are first met after such a label.
  static constexpr unsigned spareSlots = 256;

  bool isChecking_;
  llvm::SmallBitVector assignedOnLeaving_; ///< By the `finally` blocks around the walk.
  State state_{true};
  State returned_;
  const Function* function_ = nullptr;
  const Function* summarized_ = nullptr; ///< The innermost local function around the walk.
  llvm::DenseMap<const Variable*, unsigned> slots_;
  std::set<const Variable*> lostBySuspending_;
  std::map<const Label*, State> jumps_;
  std::map<const Function*, Summary> summaries_;
};

} // namespace

void checkFlow(const Function& function) { FlowAnalysis(true).walkBody(function); }

bool reachesEnd(const Function& function) { return FlowAnalysis(false).walkBody(function).isReachable; }

CompileError missingReturnIn(const Function& function) {
  return makeError(function.where, function.isAnonymous() ? "CS1643" : "CS0161",
                   "not every path through " + (function.isAnonymous() ? "this function" : quote(function.name)) +
                       " returns a value");
}

} // namespace funarg::frontend::csharp

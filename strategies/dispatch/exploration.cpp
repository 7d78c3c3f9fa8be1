// A library picks an implementation by its argument's class:
//
//   fn where(source, test) {
//     if @is(source, List) { return ListWhere(@cast<List>(source), test); }
//     GeneralWhere(source, test)
//   }
//
// To flow analysis alone each copy of `where` gives both classes, the next link of a chain gives more, and no call is
// left with one target. So this runs flow analysis together with conditional constant propagation. It starts with no
// code, and adds a branch only once its condition can have that value, and a method only once a call can reach it.
//
// Each step notes the values and the flow classes that it has read, and is taken again when one of them grows.
#include "strategies/dispatch/exploration.h"

#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/flow_constraints.h"
#include "strategies/analysis/hierarchy.h"
#include "strategies/analysis/known_value.h"
#include "strategies/analysis/null_checks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <functional>

namespace funarg::strategies {
namespace {

using namespace ir;

/// The hierarchies in which some object is made with no class, each by its root.
std::set<TypeId> findClasslessTypes(const Module& module) {
  std::set<TypeId> roots;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (const ClassId* made = classOf(stmt.op); made && !*made)
        roots.insert(rootOf(module.types, module.typeOf(stmt.result)));
    });
  return roots;
}

class Explorer {
public:
  Explorer(Module& module, Unfolding& unfolding)
      : module_(module), unfolding_(unfolding), followsValues_(module.classes.size() > 0 && !module.isDivided()),
        nullChecks_(module), classlessTypes_(findClasslessTypes(module)),
        flow_(module, Flow::NominalTypes::Split, FunctionHolders(module, /*classesAreCopied=*/true)),
        constraints_(flow_) {}

  ReachedBlocks run() {
    module_.entry = unfolding_.begin();
    if (module_.textClass) allocations_[module_.textClass] = {Atom::zero(textType)};
    reach(module_.entry);
    // First in, first out, so that the code nearest to the entry function is the first to be copied.
    while (!agenda_.empty()) {
      const uint32_t next = agenda_.front();
      agenda_.pop_front();
      take(next);
      for (const uint32_t woken : flow_.takeWoken()) schedule(woken);
    }
    return std::move(reached_);
  }

private:
  struct Step {
    std::function<void()> action;
    bool isScheduled = false;
  };

  struct Cell {
    KnownValue value;
    std::vector<uint32_t> readers;
  };

  struct Position {
    FuncId function;
    Block* block;
    const Stmt* owner; ///< Null for the function's body.
    size_t index = 0;
  };

  // ---- Steps ----

  uint32_t addStep(std::function<void()> action) {
    steps_.push_back({std::move(action)});
    return steps_.size() - 1;
  }

  void schedule(uint32_t step) {
    if (!std::exchange(steps_[step].isScheduled, true)) agenda_.push_back(step);
  }

  void take(uint32_t step) {
    const llvm::SaveAndRestore outer(current_, step);
    steps_[step].isScheduled = false;
    steps_[step].action();
  }

  /// Runs `action` now, and again whenever something that it has read has grown.
  void keepUp(std::function<void()> action) { take(addStep(std::move(action))); }

  // ---- Values ----

  static Cell& cellAt(std::deque<Cell>& cells, uint32_t index) {
    if (index >= cells.size()) cells.resize(index + 1);
    return cells[index];
  }
  Cell& cellOf(VarId var) { return cellAt(variables_, var.index); }
  Cell& resultOf(FuncId function) { return cellAt(results_, function.index); }

  KnownValue read(Cell& cell) {
    if (!followsValues_) return KnownValue::any();
    if (cell.value != KnownValue::any()) cell.readers.push_back(current_);
    return cell.value;
  }

  KnownValue read(const Atom& operand) {
    if (operand.constant())
      return followsValues_ ? KnownValue::of(module_.types, *operand.constant()) : KnownValue::any();
    const KnownValue value = read(cellOf(operand.var()));
    return value.hasArrived() && checkedOperands_.contains(&operand) ? KnownValue::notNull() : value;
  }

  void widen(Cell& cell, const KnownValue& value) {
    if (!cell.value.widen(value)) return;
    for (const uint32_t reader : std::exchange(cell.readers, {})) schedule(reader);
  }
  void widen(VarId var, const KnownValue& value) { widen(cellOf(var), value); }

  void follow(Cell& cell, const Atom& operand) {
    keepUp([this, &cell, &operand] { widen(cell, read(operand)); });
  }

  std::set<ClassId> readClasses(const Atom& object) {
    flow_.watch(object, current_);
    return flow_.classesOf(object);
  }

  void answer(VarId question, bool mayBeTrue, bool mayBeFalse) {
    if (mayBeTrue) widen(question, KnownValue::ofBool(true));
    if (mayBeFalse) widen(question, KnownValue::ofBool(false));
  }

  void evaluate(const Prim& prim, VarId result) {
    if (prim.op == PrimOp::IsNull) {
      const KnownValue tested = read(prim.args[0]);
      return answer(result, tested.mayBeZero(), tested.mayBeNonZero());
    }
    Prim known{prim.op};
    for (const Atom& operand : prim.args) {
      const KnownValue value = read(operand);
      if (!value.hasArrived()) return;
      if (value.kind != KnownValue::Kind::Constant) return widen(result, KnownValue::any());
      known.args.emplace_back(value.constant);
    }
    const std::optional<Constant> folded = foldIntegers(known, module_.typeOf(result));
    widen(result, folded ? KnownValue::of(module_.types, *folded) : KnownValue::any());
  }

  void evaluate(const IsInstance& test, VarId result) {
    if (cellOf(result).value == KnownValue::any()) return;
    const KnownValue object = read(test.object);
    answer(result, false, object.mayBeZero() || mayBeClassless(test.object));
    if (!object.mayBeNonZero()) return;
    for (const ClassId each : readClasses(test.object)) {
      const bool passes = each && std::ranges::binary_search(test.classes, unfolding_.originalOf(each));
      answer(result, passes, !passes);
    }
  }

  bool mayBeClassless(const Atom& object) const {
    const TypeId type = module_.typeOf(object);
    return type == textType ? !module_.textClass : classlessTypes_.contains(rootOf(module_.types, type));
  }

  // ---- Calls ----

  void reach(FuncId function) {
    Block& body = module_.functions[function].body;
    if (!reached_.emplace(&body, 0).second) return;
    schedule(addStep([this, function, &body] {
      if (followsValues_) nullChecks_.findCheckedOperands(body, checkedOperands_);
      proceed({function, &body, nullptr});
    }));
  }

  void call(FuncId callee, const std::vector<Atom>& args, VarId result) {
    reach(callee);
    for (const auto [param, argument] : llvm::zip_equal(module_.functions[callee].body.params, args))
      follow(cellOf(param), argument);
    keepUp([this, callee, result] { widen(result, read(resultOf(callee))); });
  }

  void reachWithAnyArguments(FuncId function) {
    reach(function);
    for (const VarId param : module_.functions[function].body.params) widen(param, KnownValue::any());
  }

  void invoke(const Stmt& stmt) {
    const Invoke& node = *stmt.as<Invoke>();
    checkedOperands_.insert(&node.args.front());
    keepUp([this, &stmt, &node, seen = std::set<ClassId>(), linked = std::set<FuncId>()]() mutable {
      for (const ClassId each : readClasses(node.args.front())) {
        const FuncId method = each && seen.insert(each).second ? methodOf(each, node.selector) : FuncId{};
        if (!method || !linked.insert(method).second) continue;
        constraints_.addTarget(stmt, method);
        call(method, node.args, stmt.result);
      }
    });
  }

  FuncId methodOf(ClassId owner, SelectorId selector) {
    const bool isNew = !module_.classes[owner].methods.contains(selector);
    const FuncId method = unfolding_.methodOf(owner, selector);
    if (method && isNew)
      for (const Atom& object : allocations_[owner]) constraints_.addReceiver(object, method);
    return method;
  }

  // ---- Control ----

  void enter(Block& block, const Stmt& owner, FuncId function) {
    if (!reached_.emplace(&block, 0).second) return;
    for (const VarId param : block.params) widen(param, KnownValue::any());
    proceed({function, &block, &owner});
  }

  /// A statement with blocks has completed once it has a value. Any other is taken to complete.
  void proceed(Position at) {
    while (at.index < at.block->stmts.size()) {
      Stmt& stmt = at.block->stmts[at.index++];
      reached_[at.block] = at.index;
      add(stmt, at.function);
      if (followsValues_ && hasBlocks(stmt) && !cellOf(stmt.result).value.hasArrived())
        return keepUp([this, at, &stmt, isDone = false]() mutable {
          if (isDone || !read(cellOf(stmt.result)).hasArrived()) return;
          isDone = true;
          proceed(at);
        });
    }
    leave(at);
  }

  static bool hasBlocks(const Stmt& stmt) {
    bool found = false;
    forEachBlock(stmt.op, [&](const Block&) { found = true; });
    return found;
  }

  void leave(const Position& at) {
    constraints_.addExit(at.block->exit, at.function, at.owner ? at.owner->result : VarId{});
    dispatch(
        at.block->exit,
        [&](const Yield& exit) {
          if (!at.owner) return follow(resultOf(at.function), exit.value);
          if (!at.owner->as<Loop>()) follow(cellOf(at.owner->result), exit.value);
        },
        [&](const Return& exit) { follow(resultOf(at.function), exit.value); },
        [&](const Break& exit) { follow(cellOf(labels_.at(exit.label)), exit.value); },
        ignoring<Continue, Fail, Unreachable, Throw>());
  }

  void add(Stmt& stmt, FuncId function) {
    const VarId result = stmt.result;
    unfolding_.redirect(stmt, function);
    constraints_.add(stmt);
    if (const LabelId* label = labelOf(stmt.op)) labels_[*label] = result;
    if (const ClassId* made = classOf(stmt.op); made && *made) allocations_[*made].emplace_back(result);
    const auto enterAll = [&] { forEachBlock(stmt.op, [&](Block& inner) { enter(inner, stmt, function); }); };
    dispatch(
        stmt.op, [&](Copy& op) { follow(cellOf(result), op.value); },
        [&](Read& op) { keepUp([this, result, var = op.var] { widen(result, read(cellOf(var))); }); },
        [&](Assign& op) {
          follow(cellOf(op.var), op.value);
          widen(result, KnownValue::any());
        },
        [&](VariableAddress& op) {
          widen(op.var, KnownValue::any());
          widen(result, KnownValue::any());
        },
        [&](Cast& op) {
          if (module_.typeOf(result) == objectType && mayBeClassless(op.object)) constraints_.addInstance(result, {});
          follow(cellOf(result), op.object);
        },
        [&](OneOf<Prim, IsInstance> auto& op) { keepUp([this, &op, result] { evaluate(op, result); }); },
        [&](OneOf<New, NewArray, ArrayOf> auto&) { widen(result, KnownValue::notNull()); },
        [&](Bind& op) {
          reachWithAnyArguments(op.code);
          widen(result, KnownValue::notNull());
        },
        [&](Call& op) { call(op.callee, op.args, result); }, [&](Invoke&) { invoke(stmt); },
        [&](If& op) {
          keepUp([this, &op, &stmt, function] {
            const KnownValue condition = read(op.condition);
            if (condition.mayBeNonZero()) enter(op.then, stmt, function);
            if (condition.mayBeZero()) enter(op.otherwise, stmt, function);
          });
        },
        [&](OneOf<IfBound, Match, Nested, Loop, Try> auto&) { enterAll(); },
        [&](OneOf<For, GetGlobal, SetGlobal, GetField, SetField, Construct, GetElement, SetElement, GlobalAddress,
                  FieldAddress, ElementAddress, Load, Store, Lambda, FunctionRef, Apply, Search, Suspend, Resume,
                  CopyStart> auto&) {
          widen(result, KnownValue::any());
          enterAll();
        });
  }

  Module& module_;
  Unfolding& unfolding_;
  /// With no classes to choose among, to leave out branches would only keep copies from being merged. Nor do
  /// values pass between separate units.
  bool followsValues_;
  NullChecks nullChecks_;
  std::set<TypeId> classlessTypes_;
  Flow flow_;
  FlowConstraints constraints_;

  std::deque<Step> steps_;
  std::deque<uint32_t> agenda_;
  uint32_t current_ = 0;

  std::deque<Cell> variables_, results_;
  std::unordered_set<const Atom*> checkedOperands_;
  std::unordered_map<LabelId, VarId> labels_;
  std::unordered_map<ClassId, std::vector<Atom>> allocations_;
  ReachedBlocks reached_;
};

} // namespace

ReachedBlocks explore(Module& module, Unfolding& unfolding) { return Explorer(module, unfolding).run(); }

} // namespace funarg::strategies

// Escape analysis. For an object to be on the stack, it must prove three things:
// - No variable outside the object's block can refer to it, so it is not returned, nor carried into a loop's next turn.
// - No heap object, global or older frame's object can refer to it.
// - It is not passed to a tail call that has to stay one, since that call replaces the frame.
//
// Each variable gets a level: the depth of the outermost block that its value can reach, or one of three levels beyond
// the function's body (lifetimes.h). A lower level is a longer life. Levels flow backwards: from a variable to what is
// assigned to it, from an object to what it holds, and from a parameter to the arguments of every call.
//
//   fn each(f) { f(1) }               f is only called, so it keeps the level of the body
//   fn keep(f) { handler = f; }       f is stored in a global, so it falls to the heap's level
//   fn main() {
//     let sum = Cell(0);              held by a and by b, so it falls as far as b does: the heap
//     let a = Add(sum);  each(a);     nothing lowers it: the stack
//     let b = Get(sum);  keep(b);     lowered by the parameter of `keep`: the heap
//   }
//
// What is read out of an object is summarised by type and field: if any such read outlives its container, whatever is
// stored in that field is on the heap. Closures and environments each have a type of their own, so for them this is as
// sharp as following single objects.
//
// An address is another name for the object that it points into, as a cast is. What is loaded through one is summarised
// by the address's type, and that summary takes in every field, element and variable that such an address is made of.
//
// It does not follow a value that is thrown, or is stored in an array's element, through an address, or in an object
// that another function made. Those count as escaping.
//
// The variables of a function that suspends outlive its frame, so what they hold escapes. Its own cells and
// environments may stay on the stack as long as each has only one name, since the state machine saves their fields and
// makes them anew.
#include "strategies/analysis/escape.h"

#include "ir/layout.h"
#include "ir/predicates.h"
#include "ir/prim_traits.h"
#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/call_graph.h"
#include "strategies/analysis/effects.h"
#include "strategies/analysis/hierarchy.h"
#include "strategies/analysis/lifetimes.h"

#include <llvm/Support/SaveAndRestore.h>

#include <span>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;
using Node = Lifetimes::Node;
using Route = Escape::Route;

/// Turns the program into constraints on lifetimes.
class EscapeAnalysis {
public:
  EscapeAnalysis(const Module& module, const EscapeQuery& query)
      : module_(module), query_(query), calls_(module), lifetimes_(module.variables.size()),
        contentLevels_(module.variables.size(), unconstrained), holders_(module.variables.size() + 1) {}

  StackPlan run() {
    for (function_ = {0}; function_.index < module_.functions.size(); ++function_.index)
      addFunction(module_.functions[function_].body);
    lifetimes_.solve();
    StackPlan plan;
    for (const auto& [object, depth] : candidates_) {
      const Level level = lifetimes_.levelOf(object.index);
      if (level == heapLevel) {
        plan.onHeap[object] = lifetimes_.causeOf(object.index);
      } else {
        plan.onStack[object] = depth - level;
        holders_.back().push_back(object.index);
      }
    }
    for (const auto& [address, depth] : variableAddresses_)
      if (lifetimes_.levelOf(address.index) < depth)
        plan.danglingAddresses[address] = lifetimes_.causeOf(address.index);
    std::vector<bool> pointsIntoFrame(holders_.size());
    for (const uint32_t holder : postOrder(holders_, holders_.size() - 1)) pointsIntoFrame[holder] = true;
    for (const Stmt* call : releasableTailCalls_)
      forEachUse(call->op, [&](VarId operand) {
        if (pointsIntoFrame[operand.index]) plan.callsThatKeepFrame.insert(call->result);
      });
    return plan;
  }

private:
  struct Position {
    Level depth;
    Level turnDepth; ///< Of the innermost block that may run again, a loop's body or a filter, or else the function's.
    VarId yieldsTo;  ///< None in a function's own body.
  };

  /// The variable behind an operand, unless it is of a type that never refers to the stack.
  VarId tracked(const Atom& atom) const { return isPrimitiveOrUnit(module_.typeOf(atom)) ? VarId{} : atom.var(); }

  Node fieldNode(TypeId type, uint32_t group, uint32_t index) {
    const auto [entry, isNew] = fields_.try_emplace({declarerOf(module_.types, type, index), group, index});
    if (isNew) entry->second = lifetimes_.addNode();
    return entry->second;
  }

  void reach(const Atom& value, Level level, Route cause) {
    if (const VarId var = tracked(value)) lifetimes_.lengthen(var.index, level, {cause, where_});
  }

  void flow(const Atom& value, VarId holder) {
    if (!tracked(value)) return;
    lifetimes_.outlives(value.var().index, holder.index);
    holders_[value.var().index].push_back(holder.index);
  }

  void alias(const Atom& value, VarId name) {
    flow(value, name);
    if (value.var()) contentLevels_[name.index] = contentLevels_[value.var().index];
  }

  void store(const Atom& value, VarId object, uint32_t group, uint32_t index) {
    if (!tracked(value)) return;
    if (suspends_) reach(value, heapLevel, Route::Suspension);
    flow(value, object);
    lifetimes_.outlives(value.var().index, fieldNode(module_.typeOf(object), group, index));
  }

  void load(const Atom& object, uint32_t group, uint32_t index, VarId loaded) {
    if (!tracked(object) || !tracked(loaded)) return;
    const Level safeLevel = contentLevels_[loaded.index] = contentLevels_[object.var().index];
    lifetimes_.escapesIfBelow(loaded.index, safeLevel, fieldNode(module_.typeOf(object), group, index));
    holders_[object.var().index].push_back(loaded.index);
  }

  /// Whatever is stored in `place` can be loaded through `address`.
  void expose(Node place, VarId address) { lifetimes_.outlives(place, fieldNode(module_.typeOf(address), 0, 0)); }

  void pointInto(const Atom& whole, uint32_t index, VarId address) {
    if (suspends_ && whole.var())
      pointedInto_[address] = pointedInto_.contains(whole.var()) ? pointedInto_.at(whole.var()) : whole.var();
    alias(whole, address);
    const auto* outer = module_.types.as<AddressType>(module_.typeOf(whole));
    expose(fieldNode(outer ? outer->target : module_.typeOf(whole), 0, index), address);
  }

  void pointTo(VarId var, VarId address) {
    alias(var, address);
    expose(var.index, address);
    // A variable of an enclosing function is captured, and lives for as long as it is needed.
    if (const auto own = variableDepths_.find(var); own != variableDepths_.end())
      variableAddresses_.emplace_back(address, own->second);
  }

  void pass(const Atom& argument, Node param, VarId result) {
    if (!tracked(argument)) return;
    lifetimes_.escapesIfBelow(param, returnedLevel, argument.var().index);
    if (!tracked(result)) return;
    lifetimes_.outlivesIfReturned(param, argument.var().index, result.index);
    holders_[argument.var().index].push_back(result.index);
  }

  /// Another unit may keep all that it is given. No address is ever kept, but what it leads to may be.
  void passToOtherUnit(const Stmt& call) {
    forEachOperand(call.op, [&](const Atom& operand) {
      const TypeId type = module_.typeOf(operand);
      if (!isAddress(module_.types, type)) return reach(operand, heapLevel, Route::OtherUnit);
      lifetimes_.lengthen(fieldNode(type, 0, 0), heapLevel, {Route::OtherUnit, where_});
    });
  }

  /// Stands for one parameter of all the functions in a set, counted from 1 at the last.
  Node sharedParam(uint32_t set, uint32_t fromEnd, TypeId type) {
    const auto [entry, isNew] = sharedParams_.try_emplace({set, fromEnd});
    if (!isNew) return entry->second;
    const Node param = entry->second = lifetimes_.addNode();
    // A lambda may capture any parameter but an address.
    if (!calls_.sets()[set].takesClosure && !module_.types.as<AddressType>(type))
      lifetimes_.lengthen(param, heapLevel, {Route::Call, where_});
    else
      for (const Block* body : calls_.sets()[set].bodies)
        lifetimes_.outlives(param, body->params[body->params.size() - fromEnd].index);
    return param;
  }

  void addIndirectCall(const Stmt& call) {
    if (calls_.sets()[calls_.setOf(call)].isOpen) passToOtherUnit(call);
    uint32_t fromEnd = 0;
    forEachOperand(call.op, [&](const Atom&) { ++fromEnd; });
    forEachOperand(call.op, [&](const Atom& operand) {
      pass(operand, sharedParam(calls_.setOf(call), fromEnd--, module_.typeOf(operand)), call.result);
    });
  }

  void declare(VarId var, Level depth) {
    if (module_.variables[var].isMutable) variableDepths_[var] = depth;
    lifetimes_.lengthen(var.index, depth, {Route::Variable, module_.variables[var].where});
    contentLevels_[var.index] = std::min(contentLevels_[var.index], depth);
  }

  void addFunction(const Block& body) {
    // A parameter's contents belong to older frames, so even a tail call may have them.
    for (const VarId param : body.params) contentLevels_[param.index] = tailCallLevel;
    const llvm::SaveAndRestore suspends(suspends_, !suspendsOf(body).empty());
    auto outer = std::exchange(variableDepths_, {});
    add(body, {bodyLevel, bodyLevel, {}});
    variableDepths_ = std::move(outer);
  }

  void add(const Block& block, Position position) {
    where_ = block.where;
    for (const VarId param : block.params) {
      declare(param, position.depth);
      if (suspends_) addSaved(param);
    }
    for (const Stmt& stmt : block.stmts) {
      add(stmt, position);
      if (suspends_ && !canBeRemade(stmt)) addSaved(stmt.result);
      // A start may be resumed twice, and both runs must then share the objects that came before it.
      if (isStart(stmt))
        for (const Stmt& earlier : std::span(block.stmts.data(), &stmt)) addSaved(earlier.result);
    }
    const Atom* value = operandOf(block.exit);
    if (const auto* jump = std::get_if<Break>(&block.exit))
      flow(*value, labels_.at(jump->label));
    else if (std::holds_alternative<Yield>(block.exit) && position.yieldsTo)
      flow(*value, position.yieldsTo);
    else if (std::holds_alternative<Throw>(block.exit))
      reach(*value, heapLevel, Route::Throw);
    else if (value)
      reach(*value, returnedLevel, Route::Return);
  }

  void add(const Stmt& stmt, Position position) {
    where_ = stmt.where;
    declare(stmt.result, position.depth);
    if (const LabelId* label = labelOf(stmt.op)) labels_[*label] = stmt.result;
    if (allocatedKind(module_, stmt)) addAllocation(stmt, position);
    if (isTailCall(stmt.op)) addTailCall(stmt);
    addFlows(stmt);
    if (const auto* lambda = stmt.as<Lambda>()) return addLambda(*lambda);
    const Level depth = position.depth + 1;
    forEachBlock(stmt.op, [&](const Block& inner) {
      add(inner, {depth, mayRepeat(stmt, inner) ? depth : position.turnDepth, stmt.result});
    });
  }

  bool canBeRemade(const Stmt& stmt) const {
    const std::optional<ObjectKind> kind = allocatedKind(module_, stmt);
    return kind == ObjectKind::Environment || kind == ObjectKind::Cell;
  }

  /// An address is never saved, but is taken again.
  void addSaved(const Atom& value) {
    if (!isAddress(module_.types, module_.typeOf(value))) reach(value, heapLevel, Route::Suspension);
  }

  /// The block runs after the fields are saved, so what it wrote to an object on the stack would be lost.
  void addLeave(const Block& leave) {
    walkUses(leave, [&](VarId var) {
      if (!isAddress(module_.types, module_.typeOf(var))) return addSaved(var);
      if (const auto object = pointedInto_.find(var); object != pointedInto_.end()) addSaved(object->second);
    });
  }

  void addAllocation(const Stmt& stmt, Position position) {
    madeHere_[stmt.result] = stmt.result;
    if (!query_.isCandidate(stmt)) return reach(stmt.result, heapLevel, Route::HeapObject);
    candidates_.emplace_back(stmt.result, position.depth);
    const bool hoists = query_.mayHoist && stmt.as<New>();
    lifetimes_.escapesIfBelow(stmt.result.index, hoists ? position.turnDepth : position.depth, stmt.result.index);
  }

  void addTailCall(const Stmt& call) {
    const bool isKept =
        query_.keptTailCalls.contains(call.result) || (query_.keepsTailCycles && calls_.isOnTailCycle(call));
    if (!isKept) return releasableTailCalls_.push_back(&call);
    forEachOperand(call.op, [&](const Atom& operand) { reach(operand, tailCallLevel, Route::TailCycle); });
  }

  void addLambda(const Lambda& lambda) {
    // Variables are declared as they are reached, so those that are known already are the lambda's captures.
    walkUses(lambda.body, [&](VarId var) {
      if (contentLevels_[var.index] != unconstrained) reach(var, heapLevel, Route::Lambda);
    });
    addFunction(lambda.body);
  }

  bool isUnion(const Atom& value) const {
    return module_.types.variant(module_.typeOf(value)).form == VariantForm::Union;
  }

  void addFlows(const Stmt& stmt) {
    const VarId result = stmt.result;
    const auto escapes = [&](const Atom& value) { reach(value, heapLevel, Route::Store); };
    dispatch(
        stmt.op,
        [&](const Copy& op) { module_.variables[result].isMutable ? flow(op.value, result) : alias(op.value, result); },
        [&](const Read& op) { alias(op.var, result); }, [&](const Assign& op) { flow(op.value, op.var); },
        [&](const OneOf<GetGlobal, GlobalAddress> auto&) { contentLevels_[result.index] = heapLevel; },
        [&](const SetGlobal& op) { escapes(op.value); },
        [&](const Prim& op) {
          if (effectOf(op.op) == PrimEffect::Hides) reach(op.args[0], heapLevel, Route::Opaque);
          if (effectOf(op.op) == PrimEffect::Weakens) reach(op.args[0], heapLevel, Route::WeakReference);
        },
        [&](const New& op) {
          for (uint32_t index = 0; index < op.fields.size(); ++index) store(op.fields[index], result, 0, index);
        },
        [&](const GetField& op) { load(op.object, 0, op.field, result); },
        [&](const SetField& op) {
          const auto made = madeHere_.find(op.object.var());
          made != madeHere_.end() ? store(op.value, made->second, 0, op.field) : escapes(op.value);
        },
        [&](const Construct& op) {
          for (uint32_t index = 0; index < op.payload.size(); ++index)
            isUnion(result) ? alias(op.payload[index], result) : store(op.payload[index], result, op.caseIndex, index);
        },
        [&](const NewArray& op) { escapes(op.fill); },
        [&](const ArrayOf& op) {
          for (const Atom& element : op.elements) store(element, result, 0, 0);
        },
        [&](const GetElement& op) { load(op.sequence, 0, 0, result); },
        [&](const SetElement& op) { escapes(op.value); }, [&](const VariableAddress& op) { pointTo(op.var, result); },
        [&](const FieldAddress& op) { pointInto(op.object, op.field, result); },
        [&](const ElementAddress& op) { pointInto(op.sequence, 0, result); },
        [&](const Load& op) { load(op.address, 0, 0, result); }, [&](const Store& op) { escapes(op.value); },
        [&](const Cast& op) {
          alias(op.object, result);
          if (const auto made = madeHere_.find(op.object.var()); made != madeHere_.end())
            madeHere_.emplace(result, made->second);
        },
        [&](const Search& op) { reach(op.exception, heapLevel, Route::Throw); },
        [&](const Suspend& op) { addLeave(op.leave); }, [&](const Resume& op) { addSaved(op.holder); },
        [&](const CopyStart& op) { addSaved(op.to); },
        [&](const FunctionRef& op) { escapes(op.receiver.value_or(Atom())); },
        [&](const Bind& op) { alias(op.closure, result); },
        [&](const IfBound& op) { alias(op.function, op.then.params.front()); },
        [&](const Call& op) {
          if (module_.areApart(function_, op.callee)) passToOtherUnit(stmt);
          const std::vector<VarId>& params = module_.functions[op.callee].body.params;
          for (size_t index = 0; index < params.size(); ++index) pass(op.args[index], params[index].index, result);
        },
        [&](const OneOf<Apply, Invoke> auto&) { addIndirectCall(stmt); },
        [&](const Match& op) {
          for (const Arm& arm : op.arms)
            for (uint32_t index = 0; index < arm.body.params.size(); ++index) {
              const VarId param = arm.body.params[index];
              isUnion(op.subject) ? alias(op.subject, param) : load(op.subject, *arm.caseIndex, index, param);
            }
        },
        // These move values only through their blocks.
        ignoring<Lambda, IsInstance, If, Nested, Loop, For, Try>());
  }

  const Module& module_;
  const EscapeQuery& query_;
  CallGraph calls_;
  Lifetimes lifetimes_;
  /// For each variable, the level up to which the things that it refers to are sure to be alive.
  std::vector<Level> contentLevels_;
  /// For each variable, those of its function that may then refer to it. The last vertex leads to the stack objects.
  Graph holders_;
  std::map<std::tuple<TypeId, uint32_t, uint32_t>, Node> fields_;
  std::map<std::pair<uint32_t, uint32_t>, Node> sharedParams_;
  std::unordered_map<LabelId, VarId> labels_;
  std::unordered_map<VarId, VarId> madeHere_;       ///< Each allocation, by its own name and those of its casts.
  std::unordered_map<VarId, Level> variableDepths_; ///< Of the current function's mutable variables.
  std::vector<std::pair<VarId, Level>> candidates_, variableAddresses_;
  std::vector<const Stmt*> releasableTailCalls_;
  bool suspends_ = false;                        ///< Whether the current function does.
  std::unordered_map<VarId, VarId> pointedInto_; ///< For such a function, the object that each address leads into.
  FuncId function_;
  Origin where_;
};

} // namespace

StackPlan planStack(const Module& module, const EscapeQuery& query) { return EscapeAnalysis(module, query).run(); }

} // namespace funarg::strategies

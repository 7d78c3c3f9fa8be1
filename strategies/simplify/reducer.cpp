#include "strategies/simplify/reducer.h"

#include "ir/arithmetic.h"
#include "ir/builder.h"
#include "ir/layout.h"
#include "ir/traverse.h"
#include "ir/visit.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// The value of a statement or a block, or none if control does not get past it.
using Value = std::optional<Atom>;

/// An operation on constant integers or bools. It decides branches, and so what there is to inline.
Value foldIntegers(const Prim& prim, TypeId result) {
  const auto isExact = [](TypeId type) { return isInteger(type) || type == boolType; };
  const auto isKnown = [&](const Atom& atom) { return atom.constant() && isExact(atom.constant()->type); };
  if (prim.op > PrimOp::Convert || !isExact(result) || !std::ranges::all_of(prim.args, isKnown)) return std::nullopt;
  const Constant left = *prim.args.front().constant(), right = *prim.args.back().constant();
  const std::optional<int64_t> bits = prim.op == PrimOp::Convert ? convertNumber(left.bits, left.type, result)
                                                                 : calculate(prim.op, left.type, left.bits, right.bits);
  return bits ? Value(Constant{result, *bits}) : std::nullopt;
}

class Reducer {
public:
  Reducer(Module& module, const RecordUses& records, InliningPolicy& policy)
      : module_(module), records_(records), policy_(policy) {}

  Block run(const Block& body) {
    Frame frame;
    frame_ = &frame;
    return copy(body);
  }

private:
  /// One body being copied: the function's own, or that of an inlined call.
  struct Frame {
    std::unordered_map<VarId, Atom> values;
    std::unordered_map<LabelId, LabelId> labels;
    LabelId returnsTo;
    uint32_t depth = 0;
    std::optional<Origin> usersCall; ///< The innermost of the user's calls that were inlined on the way here.
  };

  /// How a variable was made. `epoch` dates it, since its assignable fields are known only until the next effect.
  struct Definition {
    Op op;
    uint64_t epoch = 0;
    bool holdsNewObject = false;
  };

  // ---- What is known ----

  Atom renamed(const Atom& atom) const { return atom.var() ? frame_->values.at(atom.var()) : atom; }

  /// Library code is reported at the user's call. Once that call is gone, the code itself must say so.
  Origin inlined(Origin where) const { return where.isLibrary() && frame_->usersCall ? *frame_->usersCall : where; }

  VarId rename(VarId var) {
    const VarId fresh = module_.variables.add(module_.variables[var]);
    frame_->values[var] = fresh;
    return fresh;
  }

  template <class Node> const Node* madeBy(const Atom& atom) const {
    const auto known = definitions_.find(atom.var());
    return known == definitions_.end() ? nullptr : std::get_if<Node>(&known->second.op);
  }

  bool holdsNewObject(const Atom& atom) const {
    const auto known = definitions_.find(atom.var());
    return known != definitions_.end() && known->second.holdsNewObject;
  }

  std::optional<bool> isNull(const Atom& atom) const {
    if (const Constant* constant = atom.constant()) return constant->bits == 0;
    if (madeBy<New>(atom) || madeBy<Bind>(atom)) return false;
    return std::nullopt;
  }

  Value knownValue(const GetField& load) const {
    const auto* made = madeBy<New>(load.object);
    if (!made) return std::nullopt;
    const bool isCurrent = definitions_.at(load.object.var()).epoch == epoch_;
    return isCurrent || !records_.isAssigned(module_.typeOf(load.object), load.field) ? Value(made->fields[load.field])
                                                                                      : std::nullopt;
  }

  Value knownValue(const Prim& prim, TypeId result) const {
    if (prim.op == PrimOp::IsNull && isNull(prim.args[0])) return Atom::ofBool(*isNull(prim.args[0]));
    if (prim.op == PrimOp::CheckNotNull && isNull(prim.args[0]) == false) return Atom();
    if (const auto* inner = prim.op == PrimOp::Not ? madeBy<Prim>(prim.args[0]) : nullptr) return inner->args[0];
    return foldIntegers(prim, result);
  }

  /// The case that `subject` holds. A zero value is the first, which after `defunc` is how a null delegate looks.
  std::optional<Construct> knownCase(const Atom& subject) const {
    if (const auto* made = madeBy<Construct>(subject)) return *made;
    const VariantType& variant = module_.types.variant(module_.typeOf(subject));
    const bool hasZeroCase =
        variant.form != VariantForm::Boxed && !variant.cases.empty() && variant.cases[0].payload.empty();
    return subject.constant() && hasZeroCase ? std::optional(Construct{0}) : std::nullopt;
  }

  Value knownValue(const Stmt& stmt) const {
    if (const auto* op = stmt.as<Copy>(); op && !module_.variables[stmt.result].isMutable) return op->value;
    if (const auto* op = stmt.as<GetField>()) return knownValue(*op);
    if (const auto* op = stmt.as<Prim>()) return knownValue(*op, module_.typeOf(stmt.result));
    return std::nullopt;
  }

  // ---- Blocks ----

  Block copy(const Block& source) {
    Block made{.where = inlined(source.where)};
    for (const VarId param : source.params) made.params.push_back(rename(param));
    fill(made, source);
    return made;
  }

  void fill(Block& made, const Block& source) {
    if (const Value value = splice(source, made)) made.exit = Yield{*value};
  }

  /// Appends the statements of `source`, whose parameters have their values already, to `out`.
  Value splice(const Block& source, Block& out) {
    for (const Stmt& stmt : source.stmts) {
      const Value value = reduce(stmt, out);
      if (!value) return std::nullopt;
      frame_->values[stmt.result] = *value;
    }
    Exit exit = source.exit;
    if (Atom* operand = operandOf(exit)) *operand = renamed(*operand);
    if (const auto* yield = std::get_if<Yield>(&exit)) return yield->value;
    if (auto* failure = std::get_if<Fail>(&exit)) failure->where = inlined(failure->where);
    if (auto* jump = std::get_if<Continue>(&exit)) jump->label = frame_->labels.at(jump->label);
    if (auto* jump = std::get_if<Break>(&exit)) jump->label = frame_->labels.at(jump->label);
    if (const auto* leave = std::get_if<Return>(&exit); leave && frame_->returnsTo)
      exit = Break{frame_->returnsTo, leave->value};
    if (const auto* jump = std::get_if<Break>(&exit)) ++breakCounts_[jump->label];
    out.exit = exit;
    return std::nullopt;
  }

  Value splice(const Block& source, const std::vector<Atom>& args, Block& out) {
    for (size_t index = 0; index < source.params.size(); ++index) frame_->values[source.params[index]] = args[index];
    return splice(source, out);
  }

  /// Splices a block that can be left through `label`, keeping it as a block only if something still does so.
  Value spliceLabelled(const Block& source, const std::vector<Atom>& args, LabelId label, const Stmt& owner,
                       Block& out) {
    Block inner;
    Value value = splice(source, args, inner);
    if (const auto* jump = std::get_if<Break>(&inner.exit); !value && jump && jump->label == label) {
      value = jump->value;
      --breakCounts_[label];
    }
    if (breakCounts_[label] == 0) {
      std::ranges::move(inner.stmts, std::back_inserter(out.stmts));
      if (!value) out.exit = inner.exit;
      return value;
    }
    if (value) inner.exit = Yield{*value};
    return emit(owner, Nested{label, std::move(inner)}, out);
  }

  // ---- Statements ----

  VarId emit(const Stmt& source, Op op, Block& out) {
    // A call that funarg made up, such as a dispatcher's, must also keep the library code below it at the user's call.
    const bool passesCallOn = tailFlagOf(op) && !source.where.isUsers() && frame_->usersCall;
    const Origin where = passesCallOn ? *frame_->usersCall : inlined(source.where);
    out.stmts.push_back({module_.variables.add(module_.variables[source.result]), std::move(op), where});
    return out.stmts.back().result;
  }

  LabelId rename(LabelId label) { return frame_->labels[label] = module_.newLabel(); }

  Value reduce(const Stmt& stmt, Block& out) {
    return dispatch(
        stmt.op,
        [&](const If& op) -> Value {
          const Atom condition = renamed(op.condition);
          if (condition.constant()) return splice(condition.constant()->bits ? op.then : op.otherwise, out);
          return emit(stmt, If{condition, copy(op.then), copy(op.otherwise)}, out);
        },
        [&](const IfBound& op) -> Value {
          const Atom function = renamed(op.function);
          if (const auto* bind = madeBy<Bind>(function))
            return splice(bind->code == op.code ? op.then : op.otherwise, {bind->closure}, out);
          return emit(stmt, IfBound{function, op.code, copy(op.then), copy(op.otherwise)}, out);
        },
        [&](const Match& op) { return reduceMatch(op, stmt, out); },
        [&](const Nested& op) { return spliceLabelled(op.body, {}, rename(op.label), stmt, out); },
        [&](const Loop& op) -> Value {
          ++epoch_;
          return emit(stmt, Loop{rename(op.label), copy(op.body)}, out);
        },
        [&](const For& op) -> Value {
          ++epoch_;
          return emit(stmt, For{rename(op.label), renamed(op.low), renamed(op.high), copy(op.body)}, out);
        },
        [&](const OneOf<Copy, Read, Assign, GetGlobal, SetGlobal, Prim, New, GetField, SetField, Construct, NewArray,
                        ArrayOf, GetElement, SetElement, Lambda, FunctionRef, Bind, Call, Apply> auto&) {
          return reduceSimple(stmt, out);
        });
  }

  Value reduceMatch(const Match& match, const Stmt& stmt, Block& out) {
    const Atom subject = renamed(match.subject);
    if (match.arms.size() == 1 && !match.arms.front().caseIndex) return splice(match.arms.front().body, out);
    if (match.arms.size() == 1 && !madeBy<Construct>(subject)) {
      // With one case there is nothing to branch on. Taking the payload out first keeps the arm's results known.
      Construct only{*match.arms.front().caseIndex};
      Builder builder(module_, out, inlined(stmt.where));
      for (size_t index = 0; index < match.arms.front().body.params.size(); ++index)
        only.payload.emplace_back(projectPayload(subject, match.arms.front(), index, builder));
      return splice(match.arms.front().body, only.payload, out);
    }
    if (const std::optional<Construct> known = knownCase(subject)) {
      const auto taken = std::ranges::find_if(
          match.arms, [&](const Arm& arm) { return !arm.caseIndex || arm.caseIndex == known->caseIndex; });
      return splice(taken->body, known->payload, out);
    }
    Match made{subject};
    for (const Arm& arm : match.arms) made.arms.push_back({arm.caseIndex, copy(arm.body)});
    return emit(stmt, std::move(made), out);
  }

  VarId projectPayload(const Atom& subject, const Arm& arm, size_t index, Builder& builder) {
    Block select;
    for (const VarId param : arm.body.params) select.params.push_back(module_.variables.add(module_.variables[param]));
    select.exit = Yield{select.params[index]};
    const Variable& selected = module_.variables[select.params[index]];
    return builder.emit(selected.type, Match{subject, {{arm.caseIndex, std::move(select)}}}, selected.name);
  }

  /// A statement with no blocks.
  Value reduceSimple(Stmt stmt, Block& out) {
    forEachOperand(stmt.op, [&](Atom& operand) { operand = renamed(operand); });
    if (auto* read = stmt.as<Read>()) read->var = renamed(read->var).var();
    if (auto* assign = stmt.as<Assign>()) assign->var = renamed(assign->var).var();
    if (bool* isTail = tailFlagOf(stmt.op)) *isTail = false;
    if (const Value known = knownValue(stmt)) return known;

    if (auto* apply = stmt.as<Apply>())
      if (const auto* bind = madeBy<Bind>(apply->callee)) {
        apply->args.insert(apply->args.begin(), bind->closure);
        stmt.op = Call{bind->code, std::move(apply->args)};
      }
    bool usesNewObject = false;
    forEachOperand(stmt.op, [&](const Atom& operand) { usesNewObject |= holdsNewObject(operand); });
    if (const auto* call = stmt.as<Call>()) {
      const bool knowsFirstCase = !call->args.empty() && madeBy<Construct>(call->args.front());
      if (policy_.accept({call->callee, frame_->depth, usesNewObject, knowsFirstCase}))
        return inlineCall(*call, stmt, out);
    }

    if (stmt.as<Call>() || stmt.as<Apply>() || stmt.as<SetField>()) ++epoch_;
    const VarId result = emit(stmt, stmt.op, out);
    if (stmt.as<New>() || stmt.as<Construct>() || stmt.as<Bind>()) {
      const bool isNew = usesNewObject || allocatedKind(module_, stmt);
      definitions_[result] = {std::move(stmt.op), epoch_, isNew};
    } else if (const auto* prim = stmt.as<Prim>(); prim && prim->op == PrimOp::Not) {
      definitions_[result] = {*prim};
    }
    return result;
  }

  Value inlineCall(const Call& call, const Stmt& stmt, Block& out) {
    Frame callee{.returnsTo = module_.newLabel(),
                 .depth = frame_->depth + 1,
                 .usersCall = stmt.where.isUsers() ? stmt.where : frame_->usersCall};
    Frame* const caller = std::exchange(frame_, &callee);
    const Value value = spliceLabelled(module_.functions[call.callee].body, call.args, callee.returnsTo, stmt, out);
    frame_ = caller;
    return value;
  }

  Module& module_;
  const RecordUses& records_;
  InliningPolicy& policy_;
  Frame* frame_ = nullptr;
  std::unordered_map<VarId, Definition> definitions_;
  std::unordered_map<LabelId, uint32_t> breakCounts_;
  uint64_t epoch_ = 0;
};

} // namespace

Block reduce(Module& module, FuncId function, const RecordUses& records, InliningPolicy& policy) {
  return Reducer(module, records, policy).run(module.functions[function].body);
}

} // namespace funarg::strategies

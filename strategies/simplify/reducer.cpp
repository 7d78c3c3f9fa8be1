#include "strategies/simplify/reducer.h"

#include "ir/builder.h"
#include "ir/failures.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/effects.h"
#include "strategies/simplify/shortcuts.h"
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// The value of a statement or a block, or none if control does not get past it.
using Value = std::optional<Atom>;

class Reducer {
public:
  Reducer(Module& module, const RecordUses& records, const Raisers& raisers, InliningPolicy& policy)
      : module_(module), known_(module, records), raisers_(raisers), policy_(policy) {}

  Block run(const Block& body) {
    Frame frame{.exposed = findExposedVariables(body)};
    frame_ = &frame;
    return copy(body);
  }

private:
  /// One body being copied: the function's own, or that of an inlined call.
  struct Frame {
    std::unordered_set<VarId> exposed;
    std::unordered_map<VarId, Atom> values;
    std::unordered_map<LabelId, LabelId> labels;
    LabelId returnsTo;
    uint32_t depth = 0;
    std::optional<Origin> usersCall; ///< The innermost of the user's calls that were inlined on the way here.
  };

  /// Where the paths through a statement's blocks meet again.
  struct Join {
    VarId firstInner; ///< It and all later variables are bound within the statement.
    std::optional<Contents> contents;

    void add(const Contents& arriving) {
      if (contents) return contents->intersect(arriving);
      contents = arriving;
      contents->forgetFrom(firstInner);
    }
  };

  // ---- Names ----

  Atom renamed(const Atom& atom) const { return atom.var() ? frame_->values.at(atom.var()) : atom; }

  /// Library code is reported at the user's call. Once that call is gone, the code itself must say so.
  Origin inlined(Origin where) const { return where.isLibrary() && frame_->usersCall ? *frame_->usersCall : where; }

  VarId rename(VarId var) {
    const VarId fresh = module_.variables.add(module_.variables[var]);
    frame_->values[var] = fresh;
    return fresh;
  }

  // ---- Blocks ----

  Block copy(const Block& source) {
    Block made{.where = inlined(source.where)};
    for (const VarId param : source.params) made.params.push_back(rename(param));
    fill(made, source);
    return made;
  }

  VarId nextVariable() const { return VarId{module_.variables.size()}; }

  /// Copies one of the blocks that `owner` chooses among, and leaves the contents as they were for the next.
  Block copyBranch(const Block& source, const Stmt& owner, Join& join) {
    const llvm::SaveAndRestore before(known_.contents);
    const llvm::SaveAndRestore outer(firstInFailure_);
    if (!firstInFailure_ && onlyFails(owner, source)) firstInFailure_ = nextVariable();
    Block made = copy(source);
    if (std::holds_alternative<Yield>(made.exit)) join.add(known_.contents);
    return made;
  }

  VarId emitJoined(const Stmt& source, Op op, const Join& join, Block& out) {
    known_.contents = join.contents.value_or(Contents());
    return emit(source, std::move(op), out);
  }

  void forgetVariablesAssignedBy(const Block& source) {
    walk(source, [&](const Stmt& stmt) {
      const auto* assignment = stmt.as<Assign>();
      if (assignment && frame_->values.contains(assignment->var))
        known_.contents.forgetVariable(renamed(assignment->var).var());
    });
  }

  Block copyLoopBody(const Block& source) {
    forgetVariablesAssignedBy(source);
    known_.forgetFieldsStoredBy(source);
    const llvm::SaveAndRestore throughout(known_.contents);
    return copy(source);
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
    if (const auto* jump = std::get_if<Break>(&exit)) {
      ++breakCounts_[jump->label];
      if (const auto join = joins_.find(jump->label); join != joins_.end()) join->second.add(known_.contents);
    }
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
    joins_[label] = {nextVariable()};
    Value value = splice(source, args, inner);
    Join join = std::move(joins_.extract(label).mapped());
    if (value) join.add(known_.contents);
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
    return emitJoined(owner, Nested{label, std::move(inner)}, join, out);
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
        stmt.op, [&](const If& op) { return reduceIf(op, stmt, out); },
        [&](const IfBound& op) -> Value {
          const Atom function = renamed(op.function);
          if (const auto* bind = known_.madeBy<Bind>(function))
            return splice(bind->code == op.code ? op.then : op.otherwise, {bind->closure}, out);
          Join join{nextVariable()};
          IfBound made{function, op.code, copyBranch(op.then, stmt, join), copyBranch(op.otherwise, stmt, join)};
          return emitJoined(stmt, std::move(made), join, out);
        },
        [&](const Match& op) { return reduceMatch(op, stmt, out); },
        [&](const Nested& op) { return spliceLabelled(op.body, {}, rename(op.label), stmt, out); },
        [&](const Loop& op) -> Value { return emit(stmt, Loop{rename(op.label), copyLoopBody(op.body)}, out); },
        [&](const For& op) -> Value {
          return emit(stmt, For{rename(op.label), renamed(op.low), renamed(op.high), copyLoopBody(op.body)}, out);
        },
        [&](const Try& op) { return reduceTry(op, stmt, out); },
        [&](const OneOf<Copy, Read, Assign, GetGlobal, SetGlobal, Prim, New, GetField, SetField, Construct, NewArray,
                        ArrayOf, GetElement, SetElement, VariableAddress, GlobalAddress, FieldAddress, ElementAddress,
                        Load, Store, Cast, IsInstance, Lambda, FunctionRef, Bind, Call, Apply, Invoke, Search, Suspend,
                        Resume, CopyStart> auto&) { return reduceSimple(stmt, out); });
  }

  Value reduceIf(const If& branch, const Stmt& stmt, Block& out) {
    const Atom condition = renamed(branch.condition);
    if (condition.constant()) return splice(condition.constant()->bits ? branch.then : branch.otherwise, out);
    Join join{nextVariable()};
    const bool thenFails = onlyFails(stmt, branch.then);
    if (!thenFails && !onlyFails(stmt, branch.otherwise)) {
      If made{condition, copyBranch(branch.then, stmt, join), copyBranch(branch.otherwise, stmt, join)};
      return emitJoined(stmt, std::move(made), join, out);
    }
    // The branch that goes on moves out of the check, so that what it gives stays known.
    If check{condition, copyBranch(thenFails ? branch.then : branch.otherwise, stmt, join)};
    if (!thenFails) std::swap(check.then, check.otherwise);
    Builder(module_, out, inlined(stmt.where)).perform(std::move(check));
    return splice(thenFails ? branch.otherwise : branch.then, out);
  }

  Value reduceTry(const Try& attempt, const Stmt& stmt, Block& out) {
    if (!raisers_.mayRaise(attempt.body)) return splice(attempt.body, out);
    const bool outer = std::exchange(mayThrow_, true);
    Join join{nextVariable()};
    Try made{copyBranch(attempt.body, stmt, join)};
    // The filter and the handler may start from any point of the body.
    known_.contents.forgetFields();
    forgetVariablesAssignedBy(attempt.body);
    mayThrow_ = false;
    Join afterFilter{nextVariable()};
    if (attempt.filter) made.filter = copyBranch(*attempt.filter, stmt, afterFilter);
    mayThrow_ = outer;
    made.handler = copyBranch(attempt.handler, stmt, join);
    return emitJoined(stmt, std::move(made), join, out);
  }

  Value reduceMatch(const Match& match, const Stmt& stmt, Block& out) {
    const Atom subject = renamed(match.subject);
    if (match.arms.size() == 1 && !match.arms.front().caseIndex) return splice(match.arms.front().body, out);
    if (match.arms.size() == 1 && !known_.madeBy<Construct>(subject)) {
      // With one case there is nothing to branch on. Taking the payload out first keeps the arm's results known.
      Construct only{*match.arms.front().caseIndex};
      Builder builder(module_, out, inlined(stmt.where));
      for (size_t index = 0; index < match.arms.front().body.params.size(); ++index)
        only.payload.emplace_back(projectPayload(subject, match.arms.front(), index, builder));
      return splice(match.arms.front().body, only.payload, out);
    }
    if (const std::optional<Construct> known = known_.caseOf(subject)) {
      const auto taken = std::ranges::find_if(
          match.arms, [&](const Arm& arm) { return !arm.caseIndex || arm.caseIndex == known->caseIndex; });
      return splice(taken->body, known->payload, out);
    }
    Match made{subject};
    Join join{nextVariable()};
    for (const Arm& arm : match.arms) made.arms.push_back({arm.caseIndex, copyBranch(arm.body, stmt, join)});
    return emitJoined(stmt, std::move(made), join, out);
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
    if (VarId* var = variableOf(stmt.op)) *var = renamed(*var).var();
    if (bool* isTail = tailFlagOf(stmt.op)) *isTail = false;
    Builder builder(module_, out, inlined(stmt.where));
    takeShortcut(stmt, known_, builder);
    if (const Value value = known_.valueOf(stmt)) return value;

    if (const auto* call = stmt.as<Call>(); call && mayInline(*call)) {
      const bool knowsFirstCase = !call->args.empty() && (known_.madeBy<Construct>(call->args.front()) ||
                                                          known_.classOfObject(call->args.front()));
      if (policy_.accept({call->callee, frame_->depth, known_.usesNewObject(stmt.op), knowsFirstCase}))
        return inlineCall(*call, stmt, out);
    }
    const VarId result = emit(stmt, stmt.op, out);
    if (frame_->exposed.contains(stmt.result)) known_.expose(result);
    known_.learn(out.stmts.back());
    return result;
  }

  /// On the way to a failure, only a call that would keep an earlier object from being taken apart is worth it.
  bool mayInline(const Call& call) const {
    const auto isEarlierObject = [&](const Atom& argument) {
      const Atom source = known_.uncast(argument);
      return source.var() && source.var() < firstInFailure_ && known_.usesNewObject(Copy{source});
    };
    return (mayThrow_ || !raisers_.mayRaise(call.callee)) &&
           (!firstInFailure_ || std::ranges::any_of(call.args, isEarlierObject));
  }

  Value inlineCall(const Call& call, const Stmt& stmt, Block& out) {
    const Block& body = module_.functions[call.callee].body;
    Frame callee{.exposed = findExposedVariables(body),
                 .returnsTo = module_.newLabel(),
                 .depth = frame_->depth + 1,
                 .usersCall = stmt.where.isUsers() ? stmt.where : frame_->usersCall};
    Frame* const caller = std::exchange(frame_, &callee);
    const Value value = spliceLabelled(body, call.args, callee.returnsTo, stmt, out);
    frame_ = caller;
    return value;
  }

  Module& module_;
  Knowledge known_;
  const Raisers& raisers_;
  InliningPolicy& policy_;
  Frame* frame_ = nullptr;

  std::unordered_map<LabelId, uint32_t> breakCounts_;
  std::unordered_map<LabelId, Join> joins_; ///< Of the labelled blocks that are being copied.
  VarId firstInFailure_;                    ///< Within a branch that only fails, the first variable that it binds.
  bool mayThrow_ = true;                    ///< False where a `Throw` would leave a filter.
};

} // namespace

Block reduce(Module& module, FuncId function, const RecordUses& records, const Raisers& raisers,
             InliningPolicy& policy) {
  return Reducer(module, records, raisers, policy).run(module.functions[function].body);
}

} // namespace funarg::strategies

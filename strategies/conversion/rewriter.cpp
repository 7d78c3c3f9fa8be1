// Carries out a `ClosurePlan`: moves each lambda's body to a top-level function, makes the planned records, and turns
// each mention of a captured variable into a read or a write of the record that holds it.
#include "ir/predicates.h"
#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"
#include "strategies/conversion/captures.h"
#include "strategies/conversion/equality.h"
#include "strategies/conversion/frame.h"
#include "strategies/conversion/memoize.h"

#include <llvm/ADT/STLExtras.h>

#include <span>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Whether the heap may grow by any amount, or be measured, during the statement itself.
bool actsLikeCall(const Stmt& stmt) {
  const auto* prim = stmt.as<Prim>();
  return runsOtherCode(stmt) || stmt.as<NewArray>() || (prim && prim->op == PrimOp::LiveBytes);
}

class Rewriter {
public:
  Rewriter(Module& module, const ScopeTree& tree, const ClosurePlan& plan)
      : module_(module), tree_(tree), plan_(plan), conversion_{module, tree, plan, Records(module, tree, plan)} {}

  void run() {
    const std::vector<FuncId> topLevel = module_.functions.ids();
    for (const VarId lambda : tree_.lambdas()) declareCode(lambda);
    for (const FuncId id : topLevel) {
      Frame frame(conversion_, {});
      rewriteBody(frame, module_.functions[id].body);
    }
    replaceFunctionQueries(module_, codes_);
  }

private:
  const Records& records() const { return conversion_.records; }
  bool holdsRecord(VarId var) const { return plan_.values == FunctionValues::Closures && plan_.lambdas.contains(var); }

  // ---- Functions ----

  /// Adds the function for `lambda` with its parameters, so that it can be mentioned before its body is rewritten.
  void declareCode(VarId lambda) {
    const LambdaFacts& facts = tree_.lambda(lambda);
    const TypeId valueType = module_.typeOf(lambda);
    Function function{codeName(module_, tree_, lambda), module_.types.signature(valueType).result};
    function.where = facts.stmt->where;
    function.isNeverInlined = facts.node().isNeverInlined;
    function.body.params = hiddenParameters(lambda);
    llvm::append_range(function.body.params, facts.node().body.params);
    const FuncId id = functions_[lambda] = module_.functions.add(std::move(function));
    tags_[lambda] = facts.node().tag;
    if (plan_.methods.contains(lambda)) return;

    const RecordId closure = plan_.lambdas.at(lambda).closure;
    Code code{.function = id, .closureType = records().type(closure), .valueType = valueType, .tag = facts.node().tag};
    if (holdsRecord(lambda)) {
      code.comparedField = records().field(closure, facts.node().identity.var());
      module_.variables[lambda].type = code.closureType;
    } else if (!module_.types.record(code.closureType).fields.empty()) {
      code.comparedField = 0;
    }
    lambdaCodes_[lambda] = code;
    if (plan_.records[closure].holdsCode) codes_.push_back(code);
    if (plan_.records[closure].placement == Placement::Static && tree_.variable(lambda).isCaptured)
      conversion_.staticClosures[lambda] = addGiver(code);
  }

  /// A static object belongs to one statement, so all who mention the closure must run the same one.
  FuncId addGiver(const Code& code) {
    const Function& function = module_.functions[code.function];
    Function giver{function.name + "_closure", code.closureType, {.where = function.where}, madeUpFor(function.where)};
    giver.body.exit =
        Yield{Builder(module_, giver.body, function.where).emit(code.closureType, New{{}, Placement::Static})};
    return module_.functions.add(std::move(giver));
  }

  /// Makes the parameters that come before the lambda's own, and tells its frame what they hold.
  std::vector<VarId> hiddenParameters(VarId lambda) {
    Frame& frame = lambdaFrames_.try_emplace(lambda, conversion_, lambda).first->second;
    std::vector<VarId> params;
    const auto add = [&](TypeId type, const std::string& name) {
      return params.emplace_back(module_.newVariable(type, name));
    };
    if (const auto value = plan_.lambdas.find(lambda); value != plan_.lambdas.end()) {
      frame.holdChain(value->second.closure, add(records().type(value->second.closure), "closure"));
      if (holdsRecord(lambda)) frame.hold(lambda, params.back());
      return params;
    }
    const MethodPlan& method = plan_.methods.at(lambda);
    if (method.target) frame.holdChain(method.target, add(records().type(method.target), "target"));
    if (holdsRecord(method.receiver)) {
      const RecordId closure = plan_.lambdas.at(method.receiver).closure;
      frame.holdChain(closure, add(records().type(closure), "closure"));
      frame.hold(method.receiver, params.back());
    } else if (method.receiver)
      frame.hold(method.receiver, params.emplace_back(module_.variables.add(module_.variables[method.receiver])));
    for (const RecordId each : method.stackEnvironments) frame.hold(each, add(records().type(each), "env"));
    return params;
  }

  std::vector<Atom> hiddenArguments(Builder& builder, VarId lambda) {
    if (holdsRecord(lambda)) return {frame_->loadVariable(builder, lambda)};
    const MethodPlan& method = plan_.methods.at(lambda);
    std::vector<Atom> args;
    if (method.target) args.emplace_back(frame_->loadRecord(builder, method.target));
    if (method.receiver) args.emplace_back(frame_->loadVariable(builder, method.receiver));
    for (const RecordId each : method.stackEnvironments) args.emplace_back(frame_->loadRecord(builder, each));
    return args;
  }

  void rewriteBody(Frame& frame, Block& body) {
    // A state machine saves what the function takes from its closure, and not the closure.
    frame.isPastCall = !suspendsOf(body).empty();
    Frame* outer = std::exchange(frame_, &frame);
    rewriteBlock(body);
    frame.finish(body);
    frame_ = outer;
  }

  void moveBodyToCode(Stmt& stmt) {
    Block& body = stmt.as<Lambda>()->body;
    rewriteBody(lambdaFrames_.at(stmt.result), body);
    Block& code = module_.functions[functions_.at(stmt.result)].body;
    body.params = std::move(code.params);
    code = std::move(body);
  }

  // ---- Blocks and statements ----

  void rewriteBlock(Block& block) {
    std::vector<Stmt> stmts = std::exchange(block.stmts, {});
    Builder builder(module_, block, block.where);
    enterScope(builder, block);
    for (auto next = stmts.begin(); next != stmts.end();) {
      // Neighbouring closures are made together, as they may hold each other.
      const auto end = std::find_if_not(next, stmts.end(), [&](const Stmt& stmt) {
        return stmt.as<Lambda>() && plan_.values == FunctionValues::Closures;
      });
      if (end == next)
        rewriteStatement(builder, *next++);
      else
        makeClosures(builder, {std::exchange(next, end), end});
    }
    if (Atom* operand = operandOf(block.exit)) *operand = valueOf(builder, *operand);
  }

  void enterScope(Builder& builder, const Block& block) {
    const auto environment = plan_.environments.find(tree_.scopeOf(block));
    const RecordId own = environment == plan_.environments.end() ? RecordId{} : environment->second;
    if (own) {
      const std::unordered_set<VarId> params(block.params.begin(), block.params.end());
      New made = makeRecord(builder, own, [&](VarId var) -> Atom {
        if (params.contains(var)) return var;
        return plan_.homes.contains(var) ? Atom::zero(module_.typeOf(var)) : frame_->loadVariable(builder, var);
      });
      frame_->hold(own, builder.emit(records().type(own), std::move(made), "env"));
    }
    for (const VarId param : block.params)
      if (plan_.homes.contains(param) && plan_.homes.at(param) != own) builder.perform(store(builder, param, param));
  }

  void rewriteStatement(Builder& builder, Stmt& stmt) {
    builder.where = stmt.where;
    if (stmt.as<Lambda>()) moveBodyToCode(stmt);
    if (plan_.methods.contains(stmt.result)) return;

    const bool isCall = actsLikeCall(stmt);
    Op op = rewriteOperation(builder, stmt);
    frame_->isPastCall |= isCall;
    Atom value = stmt.result;
    const bool livesInEnvironment = plan_.homes.contains(stmt.result);
    if (const auto* copy = std::get_if<Copy>(&op); copy && livesInEnvironment)
      value = copy->value;
    else
      builder.define(stmt.result, std::move(op));
    if (livesInEnvironment) builder.perform(store(builder, stmt.result, value));
  }

  Op rewriteOperation(Builder& builder, Stmt& stmt) {
    const auto* assign = stmt.as<Assign>();
    const bool isUnread = plan_.unread.contains(assign ? assign->var : stmt.result);
    if (stmt.as<Lambda>()) return makeDelegate(builder, stmt.result, isUnread);
    if (const auto* apply = stmt.as<Apply>())
      if (const VarId callee = apply->callee.var(); holdsRecord(callee) || plan_.methods.contains(callee))
        return callDirectly(builder, *apply);

    const bool discardsOperand = isUnread && (assign || stmt.as<Copy>());
    forEachOperand(stmt.op, [&](Atom& operand) { operand = valueOf(builder, operand, discardsOperand); });
    if (const auto* group = stmt.as<FunctionRef>()) {
      const CacheTraits traits = module_.csharp.cachingOf(stmt.result);
      const bool isCached = plan_.cachesStaticMethodGroups && !group->receiver && !traits.neverCached;
      return makeMethodGroup(builder, *group, isCached, isUnread, traits.owner);
    }
    if (assign && plan_.homes.contains(assign->var)) return store(builder, assign->var, assign->value);
    if (const auto* read = stmt.as<Read>())
      if (const std::optional<GetField> home = frame_->findHome(builder, read->var)) return *home;
    if (const auto* address = stmt.as<VariableAddress>())
      if (const std::optional<GetField> home = frame_->findHome(builder, address->var))
        return FieldAddress{home->object, home->field};
    rewriteInnerBlocks(stmt);
    return std::move(stmt.op);
  }

  void rewriteInnerBlocks(Stmt& stmt) {
    const bool before = frame_->isPastCall || isLoop(stmt) || stmt.as<Try>();
    bool after = before;
    forEachBlock(stmt.op, [&](Block& inner) {
      frame_->isPastCall = before;
      rewriteBlock(inner);
      after |= frame_->isPastCall;
    });
    frame_->isPastCall = after;
  }

  Call callDirectly(Builder& builder, const Apply& apply) {
    const VarId callee = apply.callee.var();
    Call call{functions_.at(callee), hiddenArguments(builder, callee), apply.isTail};
    for (const Atom& arg : apply.args) call.args.push_back(valueOf(builder, arg));
    return call;
  }

  SetField store(Builder& builder, VarId var, Atom value) {
    const GetField home = *frame_->findHome(builder, var);
    return {home.object, home.field, value};
  }

  /// What stands for an operand of the source.
  Atom valueOf(Builder& builder, Atom operand, bool isUnread = false) {
    const VarId var = operand.var();
    if (!var) return operand;
    if (const auto method = plan_.methods.find(var); method != plan_.methods.end()) {
      FunctionRef group{.function = functions_.at(var), .tag = tags_.at(var)};
      if (const std::vector<Atom> hidden = hiddenArguments(builder, var); !hidden.empty()) group.receiver = hidden[0];
      return builder.emit(module_.typeOf(var), makeMethodGroup(builder, group, method->second.isCached, isUnread));
    }
    const VarId held = frame_->loadVariable(builder, var);
    if (!holdsRecord(var)) return held;
    const Code& code = lambdaCodes_.at(var);
    if (plan_.records[plan_.lambdas.at(var).closure].holdsCode)
      return builder.emit(code.valueType, Bind{code.function, held});
    return builder.emit(code.valueType,
                        makeMethodGroup(builder, {code.function, held, code.tag}, /*isCached=*/false, isUnread));
  }

  // ---- Records and function values ----

  New makeRecord(Builder& builder, RecordId id, llvm::function_ref<Atom(VarId)> initialValue) {
    const RecordPlan& record = plan_.records[id];
    New made{.placement = record.placement};
    if (record.link) made.fields.emplace_back(loadLink(builder, record.link));
    for (const VarId var : record.variables) made.fields.push_back(initialValue(var));
    for (const VarId lambda : record.cachedLambdas) made.fields.push_back(Atom::zero(module_.typeOf(lambda)));
    return made;
  }

  VarId loadLink(Builder& builder, RecordId record) {
    if (!plan_.records[record].isSingleton) return frame_->loadRecord(builder, record);
    const TypeId type = records().type(record);
    GlobalId& slot = singletons_[record];
    if (!slot) slot = module_.globals.add({"shared_target", type});
    return builder.emit(type, memoize(builder, type, GetGlobal{slot}, [](Builder&) { return New{}; }));
  }

  /// Makes each closure after those that it holds. Only a cycle leaves a field to be set afterwards.
  void makeClosures(Builder& builder, std::span<Stmt> group) {
    std::unordered_map<VarId, Origin> waiting;
    std::unordered_set<VarId> started;
    std::vector<SetField> patches;
    const auto make = [&](const auto& self, VarId lambda) -> void {
      const auto entry = waiting.extract(lambda);
      if (!entry) return;
      const RecordId closure = plan_.lambdas.at(lambda).closure;
      builder.where = entry.mapped();
      if (const auto giver = conversion_.staticClosures.find(lambda); giver != conversion_.staticClosures.end())
        return void(builder.define(lambda, Call{giver->second}));
      started.insert(lambda);
      for (const VarId var : plan_.records[closure].variables) self(self, var);
      builder.where = entry.mapped();
      builder.define(lambda, makeRecord(builder, closure, [&](VarId var) -> Atom {
                       if (!started.contains(var)) return frame_->loadVariable(builder, var);
                       patches.push_back({lambda, *records().field(closure, var), var});
                       return Atom::zero(module_.typeOf(var));
                     }));
      started.erase(lambda);
    };

    for (Stmt& stmt : group) {
      moveBodyToCode(stmt);
      if (holdsRecord(stmt.result)) waiting[stmt.result] = stmt.where;
    }
    for (const Stmt& stmt : group) make(make, stmt.result);
    for (const SetField& patch : patches) builder.perform(patch);
  }

  Op makeDelegate(Builder& builder, VarId lambda, bool isUnread) {
    const ValuePlan& value = plan_.lambdas.at(lambda);
    const Code& code = lambdaCodes_.at(lambda);
    const auto make = [&](Builder& inner) -> Op {
      New made = makeRecord(inner, value.closure, [&](VarId var) { return frame_->loadVariable(inner, var); });
      return Bind{code.function, inner.emit(code.closureType, std::move(made))};
    };
    if (value.caching == Caching::None) return isUnread ? Copy{Atom::zero(code.valueType)} : make(builder);
    if (value.caching == Caching::PerProgram) return memoize(builder, code.valueType, addCacheGlobal(code), make);
    const VarId target = frame_->loadRecord(builder, plan_.records[value.closure].link);
    return memoize(builder, code.valueType, GetField{target, records().cacheField(lambda)}, make);
  }

  Op makeMethodGroup(Builder& builder, const FunctionRef& group, bool isCached, bool isUnread,
                     const std::string& cacheOwner = {}) {
    const bool hasReceiver = group.receiver.has_value();
    Code& code = groupCodes_[{group.function, hasReceiver, group.tag}];
    if (!code.function) {
      code = addMethodGroupCode(module_, group.function, hasReceiver, formOf(plan_.values));
      code.tag = group.tag;
      codes_.push_back(code);
    }
    const auto make = [&](Builder& inner) -> Op {
      return Bind{code.function, inner.emit(code.closureType, hasReceiver ? New{{*group.receiver}} : New{})};
    };
    if (!isCached) return isUnread ? Copy{Atom::zero(code.valueType)} : make(builder);
    GetGlobal& slot = groupCaches_[{code.function, cacheOwner}];
    if (!slot.global) slot = addCacheGlobal(code);
    return memoize(builder, code.valueType, slot, make);
  }

  GetGlobal addCacheGlobal(const Code& code) {
    return {module_.globals.add({"cached_" + module_.functions[code.function].name, code.valueType})};
  }

  Module& module_;
  const ScopeTree& tree_;
  const ClosurePlan& plan_;
  Conversion conversion_;
  Frame* frame_ = nullptr;
  std::unordered_map<VarId, Frame> lambdaFrames_;
  std::unordered_map<VarId, FuncId> functions_;
  std::unordered_map<VarId, Code> lambdaCodes_;
  std::unordered_map<VarId, int32_t> tags_;
  std::map<std::tuple<FuncId, bool, int32_t>, Code> groupCodes_;
  std::vector<Code> codes_;
  std::map<std::pair<FuncId, std::string>, GetGlobal> groupCaches_;
  std::unordered_map<RecordId, GlobalId> singletons_;
};

} // namespace

void rewriteClosures(Module& module, const ScopeTree& tree, const ClosurePlan& plan, Journal& journal) {
  recordCaptures(module, tree, plan, journal);
  Rewriter(module, tree, plan).run();
  module.csharp = {};
}

} // namespace funarg::strategies

// The first run of a function may have no holder until it suspends, so it saves everything then. A resumed run has its
// holder from the start, and what it restored is still there. So it stores only what changes, and clears what it is
// done with.
#include "strategies/control/machine_functions.h"

#include "ir/builder.h"
#include "ir/editing.h"
#include "ir/predicates.h"
#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "strategies/control/reentry.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

void save(Builder& builder, VarId holder, FieldIndex field, VarId var, const SavedVariable& saved) {
  Module& module = builder.module;
  VarId value = module.variables[var].isMutable ? builder.read(var) : var;
  if (saved.isUnpacked) {
    New fields;
    for (uint32_t index = 0; index < module.types.record(module.typeOf(var)).fields.size(); ++index)
      fields.fields.emplace_back(builder.getField(var, index));
    value = builder.emit(module.types.fieldType(module.typeOf(holder), field), std::move(fields));
  }
  builder.perform(SetField{holder, field, value});
}

void append(Block& block, Block&& rest) {
  std::ranges::move(rest.stmts, std::back_inserter(block.stmts));
  block.exit = rest.exit;
}

bool holdsTailCall(const Stmt& stmt) {
  bool found = isTailCall(stmt.op);
  forEachBlock(stmt.op,
               [&](const Block& inner) { walk(inner, [&](const Stmt& each) { found |= isTailCall(each.op); }); });
  return found;
}

/// Adds to a copy of the function the stores that keep the resumed holder up to date.
class StoreInserter {
public:
  StoreInserter(Module& module, const MachinePlan& plan, VarId self) : module_(module), plan_(plan), self_(self) {}

  void run(Block& body) { insert(body, {.yieldEnds = true}); }

private:
  struct Context {
    bool yieldEnds = false;   ///< Whether the function ends when the block yields.
    bool isProtected = false; ///< Whether it may go on after a call that throws.
  };

  void insert(Block& block, Context context) {
    const bool ends = endsFunction(block.exit, context);
    bool isCleared = false;
    std::vector<Stmt> stmts = std::exchange(block.stmts, {});
    Builder builder(module_, block, block.where);
    for (Stmt& stmt : stmts) {
      builder.where = stmt.where;
      const bool isLast = ends && &stmt == &stmts.back();
      // Nothing may follow a tail call. And the last call of an async method runs whatever was waiting for it, which
      // may start the machine anew.
      const bool clearsWithin =
          isLast && operandOf(block.exit)->var() == stmt.result && (stmt.as<Nested>() || holdsTailCall(stmt));
      const bool clearsBefore = isLast && tailFlagOf(stmt.op) && !context.isProtected;
      if (clearsBefore) clear(builder, plan_.clearedAtEnd);
      insertWithin(stmt, {clearsWithin, context.isProtected});
      block.stmts.push_back(std::move(stmt));
      isCleared = clearsBefore || clearsWithin;
      if (!isCleared) insertAfter(builder);
    }
    if (ends && !isCleared) clear(builder, plan_.clearedAtEnd);
  }

  bool endsFunction(const Exit& exit, Context context) const {
    if (const auto* jump = std::get_if<Break>(&exit)) return endingLabels_.contains(jump->label);
    return std::holds_alternative<Return>(exit) || (context.yieldEnds && std::holds_alternative<Yield>(exit));
  }

  void insertWithin(Stmt& stmt, Context context) {
    if (auto* suspend = stmt.as<Suspend>()) return saveBeforeLeaving(*suspend, stmt.where);
    if (const LabelId* label = labelOf(stmt.op); label && context.yieldEnds) endingLabels_.insert(*label);
    const auto* attempt = stmt.as<Try>();
    forEachBlock(stmt.op, [&](Block& inner) {
      const bool isFilter = attempt && attempt->filter && &inner == &*attempt->filter;
      insert(inner, {context.yieldEnds && !isLoop(stmt) && !isFilter,
                     context.isProtected || (attempt && &inner != &attempt->handler)});
    });
  }

  /// For the statement that was appended last.
  void insertAfter(Builder& builder) {
    const Stmt& stmt = builder.block.stmts.back();
    const VarId result = stmt.result, set = stmt.as<Assign>() ? stmt.as<Assign>()->var : result;
    if (const auto saved = plan_.saved.find(set); saved != plan_.saved.end())
      if (saved->second.isStoredWhenSet && !saved->second.staysInStartField())
        save(builder, self_, saved->second.field, set, saved->second);
    if (const auto done = plan_.clearedAfter.find(result); done != plan_.clearedAfter.end())
      clear(builder, done->second);
  }

  void saveBeforeLeaving(Suspend& suspend, Origin where) {
    const PointPlan& point = plan_.points.at(suspend.point);
    Block leave{.where = suspend.leave.where};
    Builder builder(module_, leave, where);
    for (const VarId var : point.live)
      if (const SavedVariable& saved = plan_.saved.at(var); !saved.isStoredWhenSet)
        save(builder, self_, saved.field, var, saved);
    clear(builder, point.cleared);
    append(leave, std::move(suspend.leave));
    suspend.leave = std::move(leave);
  }

  void clear(Builder& builder, const auto& fields) const {
    for (const FieldIndex field : fields)
      builder.perform(SetField{self_, field, Atom::zero(module_.types.fieldType(module_.typeOf(self_), field))});
  }

  Module& module_;
  const MachinePlan& plan_;
  const VarId self_;
  std::unordered_set<LabelId> endingLabels_;
};

/// Makes the holder's variable start as `self`, or be `self` if nothing that is left assigns it.
void bindHolder(Block& body, VarId holder, VarId self) {
  bool isAssigned = false;
  walk(body, [&](const Stmt& stmt) { isAssigned |= stmt.as<Assign>() && stmt.as<Assign>()->var == holder; });
  walk(body, [&](Stmt& stmt) {
    if (!isAssigned && stmt.as<Read>() && stmt.as<Read>()->var == holder) stmt.op = Copy{self};
  });
  if (isAssigned) body.stmts.insert(body.stmts.begin(), {holder, Copy{self}, body.where});
}

} // namespace

void leaveAtSuspensions(Module& module, Block& body, const MachinePlan& plan) {
  walkBlocks(body, [&](Block& block) {
    const auto first = llvm::find_if(block.stmts, [](const Stmt& stmt) { return stmt.as<Suspend>(); });
    if (first == block.stmts.end()) return;
    Suspend suspend = std::move(*first->as<Suspend>());
    Builder builder(module, block, first->where);
    block.stmts.erase(first, block.stmts.end());
    const VarId holder = builder.read(plan.holder);
    for (const VarId var : plan.points.at(suspend.point).kept)
      save(builder, holder, plan.saved.at(var).fieldAt(suspend.point), var, plan.saved.at(var));
    append(block, std::move(suspend.leave));
  });
}

Function makeResumeFunction(Module& module, const Function& original, const MachinePlan& plan) {
  Function resume = original;
  resume.name += "_resume";
  const VarId self = module.newVariable(module.typeOf(plan.holder), "machine");
  StoreInserter(module, plan, self).run(resume.body);
  rewrite(module, resume.body, [&](Stmt& stmt, Builder& builder) {
    if (stmt.result == plan.holder) builder.perform(Assign{plan.holder, stmt.as<Copy>()->value});
    return stmt.result == plan.holder;
  });

  const auto restore = [&](int32_t point, Builder& builder, Reentry::Setter set) {
    const PointPlan& entered = plan.points.at(point);
    for (const VarId var : entered.kept) {
      const SavedVariable& saved = plan.saved.at(var);
      const bool isLive = llvm::is_contained(entered.live, var), moves = saved.fieldAt(point) != saved.field;
      if (!isLive && !moves) continue;
      const VarId value = builder.getField(self, saved.fieldAt(point));
      if (isLive) set(var, value);
      if (moves && saved.isStoredWhenSet) builder.perform(SetField{self, saved.field, value});
    }
  };
  Reentry reentry{module.newVariable(int32Type, "point"), module.newVariable(boolType, "signal"), restore};
  for (const auto& [point, each] : plan.points) reentry.restored.insert(each.live.begin(), each.live.end());
  makeReentrant(module, resume.body, reentry);
  bindHolder(resume.body, plan.holder, self);
  resume.body.params = {self, reentry.point, reentry.signal};
  resume.body = cloneBody(module, resume.body);
  return resume;
}

} // namespace funarg::strategies

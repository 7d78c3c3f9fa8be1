// A variable is saved if it is live at some point and may have been given a value by then.
//
//   fn f(a) {                             Retention::Live          Retention::Scope, the C# compiler's rules
//     let b = g(a);                       a: not saved             a: kept to the end, as is any parameter that is used
//     @suspend 1;  use(b);                b: kept at 1             b: kept at 1, 2 and 3, since it is in scope
//     { let c = h(); @suspend 2; use(c) } c: in the field of b     c: in a field of its own, cleared at the brace
//     { let d = h(); @suspend 3; use(d) } d: in the field of b     d: in the field of c
//   }
//
// A start that lasts needs fields of its own for what may change. The C# compiler gives one to every parameter but the
// receiver, whether it changes or not.
#include "strategies/control/machine_plan.h"

#include "ir/layout.h"
#include "ir/predicates.h"
#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "strategies/control/control_flow.h"
#include "strategies/control/extents.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

bool isStackObject(const Stmt* stmt) {
  return stmt && stmt->as<New>() && stmt->as<New>()->placement == Placement::Stack;
}

bool isZero(const Atom& atom) { return atom.constant() && atom.constant()->bits == 0; }

class Planner {
public:
  Planner(Module& module, const Block& body, Retention retention, bool startLasts)
      : module_(module), body_(body), keepsScopes_(retention == Retention::Scope), flow_(body),
        extents_(findExtents(module, body, retention)), layouts_(module.types, Layout::Compact),
        startLasts_(startLasts && extents_.points.contains(startPoint)) {
    plan_.holder = suspendsOf(body).front()->as<Suspend>()->holder;
  }

  MachinePlan run() {
    findLiveVariables();
    if (keepsScopes_) addParameters();
    std::vector<Candidate*> ordered;
    for (auto& [var, candidate] : candidates_) ordered.push_back(&candidate);
    std::ranges::stable_sort(ordered, {}, [](const Candidate* candidate) { return candidate->extent.first; });

    for (const auto& [point, position] : extents_.points) plan_.points[point];
    for (const Candidate* candidate : ordered)
      if (!candidate->heir) place(*candidate);
    for (const Candidate* candidate : ordered) {
      if (candidate->heir) placeWithHeir(*candidate);
      keepAtPoints(*candidate);
    }
    for (const Candidate* candidate : ordered) planClearing(*candidate);
    return std::move(plan_);
  }

private:
  struct Candidate {
    VarId var;
    Extent extent;
    std::set<int32_t> live;
    bool isEverUnset = false; ///< Whether it is needed after some point at which it has no value yet.
    bool isParameter = false; ///< To the C# compiler.
    VarId heir;               ///< The mutable copy that takes over from a parameter, and from its field.
  };

  // ---- What is saved ----

  Candidate& candidateFor(VarId var) {
    return candidates_.try_emplace(var, Candidate{var, extents_.variables.at(var)}).first->second;
  }

  void findLiveVariables() {
    for (const auto& [var, mentions] : flow_.variables()) {
      if (var == plan_.holder) continue;
      std::set<int32_t> live = flow_.pointsWhereLive(var);
      const size_t count = live.size();
      if (count > 0 && startsUnset(var)) {
        const std::set<int32_t> set = flow_.pointsAfter(changesOf(var), var);
        std::erase_if(live, [&](int32_t point) { return !set.contains(point); });
      }
      if (live.empty()) continue;
      candidateFor(var).isEverUnset = live.size() < count;
      candidateFor(var).live = std::move(live);
    }
  }

  /// A resumed function starts each variable as zero, so one that is still so from its declaration needs no saving.
  bool startsUnset(VarId var) const {
    const ControlFlow::Mentions& mentions = flow_.variables().at(var);
    // The graph does not show that the body of a `Try` may go on after its filter.
    if (!mentions.declaration || mentions.isMentionedInFilter) return false;
    if (isStackObject(mentions.declaration)) return llvm::all_of(mentions.declaration->as<New>()->fields, isZero);
    return module_.variables[var].isMutable && isZero(mentions.declaration->as<Copy>()->value);
  }

  ControlFlow::Steps changesOf(VarId var) const {
    const ControlFlow::Mentions& mentions = flow_.variables().at(var);
    if (isStackObject(mentions.declaration)) return mentions.uses;
    ControlFlow::Steps changes = mentions.assignments;
    llvm::append_range(changes, mentions.addressings);
    return changes;
  }

  bool isClosure(VarId var) const {
    const auto* record = module_.types.as<RecordType>(module_.typeOf(var));
    return record && (record->holdsCode() || record->kind == ObjectKind::Closure);
  }

  bool isTarget(VarId var) const {
    const Stmt* stmt = flow_.variables().at(var).declaration;
    const auto* record = module_.types.as<RecordType>(module_.typeOf(var));
    return module_.variables[var].isReceiver || (record && record->kind == ObjectKind::Environment) ||
           (stmt && stmt->as<GetField>());
  }

  /// A lambda's receiver is its delegate's target, and not the delegate.
  void addParameters() {
    for (const VarId param : body_.params)
      if (!isClosure(param)) addParameter(param);
    for (const Stmt& stmt : body_.stmts) {
      const auto* get = stmt.as<GetField>();
      if (!get || !llvm::is_contained(body_.params, get->object.var()) || !isClosure(get->object.var())) break;
      addParameter(stmt.result);
    }
  }

  void addParameter(VarId param) {
    const TypeId type = module_.typeOf(param);
    if (flow_.variables().at(param).uses.empty() || type == unitType || isAddress(module_.types, type)) return;
    const VarId heir = heirOf(param);
    if (heir && candidates_.contains(param)) candidates_.at(param).heir = heir;
    Candidate& candidate = candidateFor(heir ? heir : param);
    candidate.isParameter = true;
    candidate.extent.first = 0;
    if (!heir) candidate.extent.last = extents_.end;
    candidate.extent.lastStatement = {};
  }

  /// A parameter that the source assigns is one with no name, and a variable that starts as its copy.
  VarId heirOf(VarId param) const {
    const Variable& given = module_.variables[param];
    const std::set<int32_t> live = flow_.pointsWhereLive(param);
    if (flow_.variables().at(param).uses.size() != 1 || live.size() > live.count(startPoint)) return {};
    VarId heir;
    walk(body_, [&](const Stmt& stmt) {
      const Variable& copy = module_.variables[stmt.result];
      if (copy.isMutable && stmt.result != plan_.holder && stmt.as<Copy>()->value == param &&
          (given.name.empty() || given.where == copy.where))
        heir = stmt.result;
    });
    return heir;
  }

  // ---- Where it is saved ----

  FieldIndex addField(const Field& field) {
    plan_.addedFields.push_back(field);
    return module_.types.record(module_.typeOf(plan_.holder)).fields.size() + plan_.addedFields.size() - 1;
  }

  Field fieldFor(VarId var) {
    const Variable& variable = module_.variables[var];
    Field field{variable.name.empty() ? "temporary" : variable.name, variable.type, variable.where,
                body_.where.isLibrary() ? FieldRole::Value : FieldRole::Saved};
    if (!isStackObject(flow_.variables().at(var).declaration)) return field;
    RecordType unpacked = module_.types.record(variable.type);
    unpacked.name += "_fields";
    unpacked.form = RecordForm::Value;
    unpacked.base = {};
    field.type = module_.types.add(std::move(unpacked));
    return field;
  }

  FieldIndex findWorkingField(const Field& field, const Candidate& candidate) {
    const uint32_t last = candidate.isParameter ? extents_.end : candidate.extent.last;
    auto& alike = workingFields_[{field.type, keepsScopes_ ? module_.variables[candidate.var].sourceType : 0}];
    for (auto& [index, takenUntil] : alike)
      if (takenUntil < candidate.extent.first) {
        takenUntil = last;
        return index;
      }
    return alike.emplace_back(addField(field), last).first;
  }

  bool isKeptAt(const Candidate& candidate, int32_t point) const {
    return candidate.live.contains(point) ||
           (keepsScopes_ && !candidate.heir && candidate.extent.holdsValueAt(extents_.points.at(point)));
  }

  void place(const Candidate& candidate) {
    const ControlFlow::Mentions& mentions = flow_.variables().at(candidate.var);
    const Field field = fieldFor(candidate.var);
    SavedVariable& saved = plan_.saved[candidate.var];
    saved.isUnpacked = isStackObject(mentions.declaration);
    const bool changes = !changesOf(candidate.var).empty();
    if (startLasts_ && isKeptAt(candidate, startPoint)) saved.startField = addField(field);
    const bool needsWorkingField = !saved.startField || changes || (candidate.isParameter && !isTarget(candidate.var));
    saved.field = needsWorkingField ? findWorkingField(field, candidate) : *saved.startField;

    // A number may be assigned many times between two points. A reference that is replaced must not be kept.
    saved.isStoredWhenSet = !saved.isUnpacked && mentions.addressings.empty() && !candidate.isEverUnset &&
                            (!changes || holdsReferences(field.type));
  }

  void placeWithHeir(const Candidate& candidate) {
    SavedVariable& saved = plan_.saved[candidate.var];
    if (startLasts_) saved.startField = addField(fieldFor(candidate.heir));
    saved.field = saved.startField.value_or(plan_.saved.at(candidate.heir).field);
  }

  void keepAtPoints(const Candidate& candidate) {
    for (auto& [point, each] : plan_.points) {
      if (candidate.live.contains(point)) each.live.push_back(candidate.var);
      if (isKeptAt(candidate, point)) each.kept.push_back(candidate.var);
    }
  }

  // ---- When it is let go ----

  bool holdsReferences(TypeId type) { return llvm::is_contained(layouts_.value(type).slots, Slot::Pointer); }

  void planClearing(const Candidate& candidate) {
    const SavedVariable& saved = plan_.saved.at(candidate.var);
    const size_t declaredCount = module_.types.record(module_.typeOf(plan_.holder)).fields.size();
    if (saved.staysInStartField() || candidate.heir ||
        !holdsReferences(plan_.addedFields[saved.field - declaredCount].type))
      return;
    // A finished C# iterator keeps its parameters, and a finished async method does not.
    if (!candidate.isParameter || !plan_.points.contains(startPoint)) plan_.clearedAtEnd.insert(saved.field);
    if (candidate.extent.lastStatement) plan_.clearedAfter[candidate.extent.lastStatement].push_back(saved.field);
    if (!keepsScopes_) clearWhereDead(candidate, saved);
  }

  void clearWhereDead(const Candidate& candidate, const SavedVariable& saved) {
    ControlFlow::Steps filled;
    for (const int32_t point : candidate.live) filled.push_back(flow_.resumption(point));
    if (saved.isStoredWhenSet) {
      filled.push_back(flow_.variables().at(candidate.var).declared);
      llvm::append_range(filled, changesOf(candidate.var));
    }
    for (const int32_t point : flow_.nextPoints(filled)) {
      PointPlan& next = plan_.points.at(point);
      const bool isInUse = llvm::any_of(next.live, [&](VarId var) { return plan_.saved.at(var).field == saved.field; });
      if (!isInUse && !llvm::is_contained(next.cleared, saved.field)) next.cleared.push_back(saved.field);
    }
  }

  Module& module_;
  const Block& body_;
  const bool keepsScopes_;
  const ControlFlow flow_;
  const Extents extents_;
  Layouts layouts_;
  const bool startLasts_;
  std::map<VarId, Candidate> candidates_;
  /// By type and source type: each field, and the position up to which it is taken.
  std::map<std::pair<TypeId, uint32_t>, std::vector<std::pair<FieldIndex, uint32_t>>> workingFields_;
  MachinePlan plan_;
};

} // namespace

FieldIndex SavedVariable::fieldAt(int32_t point) const {
  return point == startPoint ? startField.value_or(field) : field;
}

MachinePlan planMachine(Module& module, const Block& body, Retention retention, bool startLasts) {
  return Planner(module, body, retention, startLasts).run();
}

} // namespace funarg::strategies

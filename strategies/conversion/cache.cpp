// Delegate caching: a closure that would be the same each time is made once.
//   no captures:        Closure()      becomes  a static object
//   only the receiver:  Closure(self)  becomes  self.cached ?? (self.cached = Closure(self))
//   fixed in a loop:    Closure(a)     becomes  cached ?? (cached = Closure(a)), with `var cached` before the loop
// Needs a converted module. Leaves alone closures whose identity can be seen: those that are assigned to or compared.
#include "strategies/conversion/cache.h"

#include "ir/predicates.h"
#include "ir/traverse.h"
#include "ir/units.h"
#include "strategies/analysis/record_uses.h"
#include "strategies/conversion/memoize.h"

#include <llvm/ADT/STLExtras.h>

#include <set>
#include <unordered_map>
#include <utility>

namespace funarg::strategies {
namespace {

using namespace ir;

constexpr Option perProgramOption{"per-program", 1, "cache closures that capture nothing", 1};
constexpr Option perReceiverOption{"per-receiver", 1, "cache closures that capture only the receiver", 1};
constexpr Option perLoopOption{"per-loop", 1, "cache closures whose captures do not change in a loop", 1};

/// The records that cannot take a hidden field. A static object is never assigned, and what comes after the last field
/// of a base belongs to the records that extend it. Another unit has been compiled for the fields that it knows.
std::set<TypeId> findClosedTypes(const Module& module) {
  const Exports exports(module);
  std::set<TypeId> closed(exports.types.begin(), exports.types.end());
  for (const TypeId type : module.types.ids())
    if (const auto* record = module.types.as<RecordType>(type); record && record->base) closed.insert(record->base);
  for (const Function& function : module.functions) {
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* made = stmt.as<New>(); made && made->placement == Placement::Static)
        closed.insert(module.typeOf(stmt.result));
    });
  }
  return closed;
}

class Cacher {
public:
  Cacher(Module& module, Journal& journal, const Settings& settings)
      : module_(module), journal_(journal), settings_(settings), uses_(module), closedTypes_(findClosedTypes(module)) {}

  void run() {
    for (Function& function : module_.functions) rewriteBlock(function.body);
    for (Function& function : module_.functions) walk(function.body, [&](Stmt& stmt) { clearHiddenFields(stmt); });
  }

private:
  void rewriteBlock(Block& block) {
    for (const VarId param : block.params) changesAt_[param] = loops_.size();
    Builder builder(module_, block);
    for (Stmt& stmt : std::exchange(block.stmts, {})) {
      builder.where = stmt.where;
      if (isLoop(stmt)) loops_.push_back(&builder);
      forEachBlock(stmt.op, [&](Block& inner) { rewriteBlock(inner); });
      if (isLoop(stmt)) loops_.pop_back();

      const bool isCacheable = makesHeapClosure(stmt) && !uses_.needsIdentity(module_.typeOf(stmt.result));
      changesAt_[stmt.result] = isCacheable || dependsOnlyOnOperands(stmt) ? deepestChange(stmt.op) : loops_.size();
      if (isCacheable)
        journal_.record(stmt.where, cache(builder, stmt));
      else if (makesHeapClosure(stmt))
        journal_.record(stmt.where, NotCached{NotCached::Reason::HasIdentity});
      block.stmts.push_back(std::move(stmt));
    }
  }

  bool makesHeapClosure(const Stmt& stmt) const {
    const auto* record = module_.types.as<RecordType>(module_.typeOf(stmt.result));
    return stmt.as<New>() && stmt.as<New>()->placement == Placement::Heap && record && record->holdsCode();
  }

  bool dependsOnlyOnOperands(const Stmt& stmt) const {
    if (const auto* get = stmt.as<GetField>()) return !uses_.isAssigned(module_.typeOf(get->object), get->field);
    return stmt.as<Copy>() || stmt.as<Cast>() || stmt.as<Bind>();
  }

  size_t changesAt(const Atom& atom) const { return atom.var() ? changesAt_.at(atom.var()) : 0; }

  size_t deepestChange(const Op& op) const {
    size_t depth = 0;
    forEachOperand(op, [&](const Atom& operand) { depth = std::max(depth, changesAt(operand)); });
    return depth;
  }

  /// Caches the closure that `stmt` makes if it can, and says what it did.
  Verdict cache(Builder& builder, Stmt& stmt) {
    New& made = *stmt.as<New>();
    const TypeId type = module_.typeOf(stmt.result);
    const auto keepIn = [&](const CacheSlot& slot) {
      stmt.op = memoize(builder, type, slot, [&](Builder&) { return made; });
    };

    const auto isVariable = [](const Atom& field) { return static_cast<bool>(field.var()); };
    if (settings_[perProgramOption] && llvm::none_of(made.fields, isVariable)) {
      made.placement = Placement::Static;
      return Cached{Cached::Place::PerProgram};
    }
    if (settings_[perReceiverOption] && holdsOnlyReceiver(type)) {
      keepIn(GetField{made.fields[0], hiddenField(type)});
      return Cached{Cached::Place::InReceiver};
    }
    if (const size_t depth = deepestChange(stmt.op); settings_[perLoopOption] && depth < loops_.size()) {
      Builder& beforeLoop = *loops_[depth];
      keepIn(Read{beforeLoop.declare(Atom::zero(type), "loop_cache")});
      return Cached{Cached::Place::BeforeLoop, beforeLoop.where};
    }
    Names changing;
    for (const auto& [field, value] : llvm::zip(module_.types.record(type).fields, made.fields))
      if (changesAt(value) == loops_.size()) changing.push_back(field.name);
    if (changing.empty()) return NotCached{NotCached::Reason::TurnedOff};
    return NotCached{loops_.empty() ? NotCached::Reason::Captures : NotCached::Reason::CapturesChangeEachTurn,
                     changing};
  }

  bool holdsOnlyReceiver(TypeId closure) const {
    const std::vector<Field>& fields = module_.types.record(closure).fields;
    if (fields.size() != 1 || fields[0].role != FieldRole::Receiver) return false;
    const auto* receiver = module_.types.as<RecordType>(fields[0].type);
    return receiver && receiver->form == RecordForm::Object && !closedTypes_.contains(fields[0].type);
  }

  uint32_t hiddenField(TypeId closure) {
    std::vector<Field>& fields = module_.types.record(module_.types.fieldType(closure, 0)).fields;
    const auto [entry, isNew] = hiddenFields_.try_emplace(closure, fields.size());
    if (isNew) fields.push_back({"cached_closure", closure, module_.types.record(closure).where});
    return entry->second;
  }

  void clearHiddenFields(Stmt& stmt) const {
    auto* made = stmt.as<New>();
    const auto* record = module_.types.as<RecordType>(module_.typeOf(stmt.result));
    if (!made || !record) return;
    for (const Field& field : llvm::drop_begin(record->fields, made->fields.size()))
      made->fields.push_back(Atom::zero(field.type));
  }

  Module& module_;
  Journal& journal_;
  const Settings& settings_;
  RecordUses uses_;
  std::set<TypeId> closedTypes_;
  /// For each loop around the current statement, outermost first, the builder that stands just before it.
  std::vector<Builder*> loops_;
  /// How many of those loops a variable's value may change in. It is the same on every turn of the rest.
  std::unordered_map<VarId, size_t> changesAt_;
  std::unordered_map<TypeId, uint32_t> hiddenFields_;
};

} // namespace

void cacheClosures(Module& module, Journal& journal, const Settings& settings) {
  Cacher(module, journal, settings).run();
}

std::vector<Option> cacheOptions() { return {perProgramOption, perReceiverOption, perLoopOption}; }

} // namespace funarg::strategies

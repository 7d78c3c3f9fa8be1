// Turns the collector's paths through the heap into paths through the source, and finds the variable on each that a
// function holds and never uses.
#include "tools/lab/explain/evidence.h"
#include "tools/lab/explain/vocabulary.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

using namespace ir;

/// An object or an unboxed closure on a path, in the source's terms.
struct Hop {
  Site site;
  std::string title;
  Field field;             ///< The one that leads on, unless this is data.
  VarId lambda;            ///< For a closure, its function in the source. None if the hop may be one of several.
  SourceLoc usedUpAt;      ///< For a state machine, as in `SavedVariables`.
  bool isLibrarys = false; ///< Whether the user wrote neither its class nor its function.

  bool isMachine() const { return field.role == FieldRole::Saved; }
  bool isPlainData() const { return site.kind == ObjectKind::Data && !isMachine(); }
};

/// What a library's closure holds has no name that the user knows.
constexpr const char* insideLibrary = "what it holds";

class PathTranslator {
public:
  PathTranslator(const Evidence& evidence, const Items& items)
      : evidence_(evidence), types_(evidence.final.types), items_(items) {
    for (const VarId lambda : evidence.scopes.lambdas())
      if (const Origin where = evidence.scopes.lambda(lambda).stmt->where) lambdas_.try_emplace(where.id, lambda);
    forEachRecord(evidence.converted, [&](const Function& maker, const Stmt& stmt, const RecordType&) {
      makers_.try_emplace(stmt.where.id, maker.where.id);
    });
    forEachRecord(evidence.final, [&](const Function&, const Stmt& stmt, const RecordType&) {
      madeAt_.try_emplace(evidence.final.typeOf(stmt.result), stmt.where);
    });
  }

  /// None if the path hides nothing.
  std::optional<HiddenReference> translate(const jit::RetainedPath& path) const {
    std::vector<Hop> hops;
    for (const jit::HeapStep& step : path.steps) {
      if (const std::optional<Hop> closure = unboxedHolderOf(step)) hops.push_back(*closure);
      hops.push_back(hopOf(step.type, step.site, step.field));
    }
    const llvm::ArrayRef holders = llvm::ArrayRef(hops).drop_back();
    if (holders.empty() || holders.back().isPlainData()) return std::nullopt;

    // `this` is declared nowhere, so it goes by what holds it.
    const Hop& last = holders.back();
    HiddenReference reference{.where = last.field.role == FieldRole::Receiver || last.isLibrarys ? last.site.where
                                                                                                 : last.field.where,
                              .path = {rootOf(path)},
                              .count = path.count,
                              .bytes = path.bytes};
    // A cell goes by the name of its variable, which comes next, and a chain is shown as one link. Of the library's
    // objects, the user knows the first of each run, but for the delegate that lists an event's handlers.
    bool isWithinLibrary = false;
    for (const Hop& hop : holders) {
      const bool isHidden =
          hop.site.kind == ObjectKind::Cell || (hop.isLibrarys && (isWithinLibrary || !hop.isPlainData()));
      if (!isHidden && hop.title != reference.path.back()) reference.path.push_back(hop.title);
      isWithinLibrary = hop.isLibrarys && (isWithinLibrary || hop.title != "array");
    }
    reference.path.push_back(last.isLibrarys ? insideLibrary : last.field.name);
    findUnusedVariable(hops, reference);
    const bool isChain = path.steps.back().site.kind == ObjectKind::Closure;
    if (reference.unusedVariable.empty() && !isChain && isStillInScope(path, holders)) return std::nullopt;
    return reference;
  }

  Cycle translate(const jit::LeakedCycle& leaked) const {
    Cycle cycle{.count = leaked.count, .bytes = leaked.bytes};
    for (const jit::HeapStep& step : leaked.steps) {
      if (const std::optional<Hop> closure = unboxedHolderOf(step)) cycle.path.push_back(closure->title);
      cycle.path.push_back(hopOf(step.type, step.site, step.field).title);
    }
    if (leaked.length > leaked.steps.size())
      cycle.path.push_back(std::to_string(leaked.length - leaked.steps.size()) + " more");
    cycle.path.push_back(cycle.path.front());
    return cycle;
  }

private:
  std::string rootOf(const jit::RetainedPath& path) const {
    const Module& module = evidence_.final;
    if (path.global) {
      const Global& global = module.globals[path.global];
      if (evidence_.language == Language::Lam || global.where.isUsers()) return global.name;
      return global.where.isLibrary() ? "the library" : "a cached delegate";
    }
    const Function& function = module.functions[path.frame];
    if (evidence_.language == Language::Lam) return "a variable of " + function.name;
    if (!function.where) return "the library";
    const auto lambda = items_.find({function.where, ObjectKind::Closure});
    const bool isLambda = lambda != items_.end() && lambda->second.kind == ItemKind::Lambda;
    return "a variable of " +
           (isLambda ? atLine(lambda->second.title, evidence_.files, function.where) : titleOf(evidence_, function));
  }

  /// An object of a C# class is shown with the field that leads on.
  Hop dataHopOf(TypeId type, Site site, std::optional<uint32_t> field) const {
    Hop hop{{site.where, ObjectKind::Data},
            types_.as<ArrayType>(type) ? "array" : spellType(evidence_.language, types_, type)};
    if (evidence_.language == Language::Lam) return hop;
    const auto* record = field ? types_.as<RecordType>(type) : nullptr;
    hop.isLibrarys = !record || !record->fields[*field].where.isUsers();
    if (!hop.isLibrarys) hop.title += "." + record->fields[*field].name;
    return hop;
  }

  Hop hopOf(TypeId type, Site site, std::optional<uint32_t> field) const {
    if (site.kind == ObjectKind::Data && types_.as<RecordType>(type))
      if (const std::optional<Hop> machine = machineHopOf(types_.record(type), site, field)) return *machine;
    if (site.kind == ObjectKind::Data || !field || !types_.as<RecordType>(type)) return dataHopOf(type, site, field);
    const RecordType& record = types_.record(type);
    const bool isOfLambda = site.kind == ObjectKind::Closure && lambdas_.contains(record.where.id);
    // A local function's closure may be made far from its declaration, which is the place to show.
    const Origin declared = isOfLambda ? record.where : site.where;
    const auto item = items_.find({declared, site.kind});
    const std::string title = item == items_.end() ? wordFor(evidence_.language, site.kind) : item->second.title;
    const bool isWritten = item != items_.end() && (item->second.kind != ItemKind::Closure || isOfLambda);
    const bool isLibrarys = evidence_.language == Language::CSharp &&
                            (site.kind == ObjectKind::Closure ? !isWritten : record.fields[*field].where.isLibrary());
    return {.site = site,
            .title = site.kind == ObjectKind::Closure ? atLine(title, evidence_.files, declared) : title,
            .field = record.fields[*field],
            .lambda = isOfLambda ? lambdas_.at(declared.id) : VarId{},
            .isLibrarys = isLibrarys};
  }

  std::optional<Hop> machineHopOf(const RecordType& record, Site site, std::optional<uint32_t> field) const {
    const auto item = items_.find({record.where, ObjectKind::Data});
    if (item == items_.end() || item->second.kind != ItemKind::StateMachine) return std::nullopt;
    Hop hop{site, item->second.title};
    if (!field || record.fields[*field].role != FieldRole::Saved) return hop;
    const SavedVariables saved = variablesIn(evidence_, record, *field);
    hop.field = record.fields[*field];
    hop.field.name = saved.names;
    hop.usedUpAt = saved.usedUpAt;
    return hop;
  }

  /// The collector does not read a variant's tag, so the object's type must tell which closure holds it.
  std::optional<Hop> unboxedHolderOf(const jit::HeapStep& step) const {
    std::set<std::string> titles, variables;
    Hop hop;
    for (const jit::UnboxedCapture& capture : step.heldAs) {
      const bool isVariant = types_.as<VariantType>(capture.reference);
      const bool fits = capture.reference == step.type ||
                        (isVariant && llvm::is_contained(types_.components(capture.reference), step.type)) ||
                        (types_.as<FunctionType>(capture.reference) && step.site.kind == ObjectKind::Closure);
      if (!fits || !madeAt_.contains(capture.closure)) continue;
      hop = hopOf(capture.closure, {madeAt_.at(capture.closure), ObjectKind::Closure}, capture.field);
      titles.insert(hop.title);
      variables.insert(hop.field.name);
    }
    if (titles.empty()) return std::nullopt;
    if (titles.size() == 1 && variables.size() == 1) return hop;
    return Hop{{.kind = ObjectKind::Closure}, llvm::join(titles, " or "), {llvm::join(variables, " or ")}};
  }

  /// Whether the path leads from a running function, through no data, to a variable that this function captured.
  bool isStillInScope(const jit::RetainedPath& path, llvm::ArrayRef<Hop> holders) const {
    const auto maker = makers_.find(holders.back().site.where.id);
    return !path.global && maker != makers_.end() && maker->second == evidence_.final.functions[path.frame].where.id &&
           llvm::none_of(holders, [](const Hop& hop) { return hop.site.kind == ObjectKind::Data; });
  }

  void findUnusedVariable(const std::vector<Hop>& hops, HiddenReference& reference) const {
    const Hop* user = nullptr;
    std::set<OriginId> used;
    bool cameByLink = false;
    for (const auto [hop, next] : llvm::zip(hops, llvm::drop_begin(hops))) {
      if (hop.usedUpAt && next.site.kind != ObjectKind::Environment) {
        reference.unusedVariable = hop.field.name;
        reference.unusedBy = hop.title;
        reference.unusedFrom = hop.usedUpAt;
        return;
      }
      if (hop.site.kind == ObjectKind::Data || hop.site.kind == ObjectKind::Cell) {
        user = nullptr;
        cameByLink = false;
        continue;
      }
      if (hop.site.kind == ObjectKind::Closure && !cameByLink) {
        user = hop.lambda ? &hop : nullptr;
        if (user) used = variablesUsedBy(hop.lambda);
      }
      cameByLink = hop.field.role == FieldRole::Link || next.site.kind == ObjectKind::Environment;
      if (!user || cameByLink || used.contains(hop.field.where.id)) continue;
      reference.unusedVariable = hop.field.name;
      reference.unusedBy = user->title;
      return;
    }
  }

  /// What `lambda` captures, and what the functions that it calls by name do.
  std::set<OriginId> variablesUsedBy(VarId lambda) const {
    const ScopeTree& tree = evidence_.scopes;
    std::set<OriginId> variables;
    std::set<VarId> seen{lambda};
    for (llvm::SmallVector<VarId> pending{lambda}; !pending.empty();) {
      for (const VarId var : tree.lambda(pending.pop_back_val()).captures) {
        variables.insert(evidence_.source.variables[var].where.id);
        if (tree.isLambda(var) && seen.insert(var).second) pending.push_back(var);
      }
    }
    return variables;
  }

  const Evidence& evidence_;
  const TypeTable& types_;
  const Items& items_;
  std::unordered_map<OriginId, VarId> lambdas_;
  std::unordered_map<OriginId, OriginId> makers_; ///< From where a record is made to the function that makes it.
  std::unordered_map<TypeId, Origin> madeAt_;
};

/// Whether `longer` tells all that `shorter` does, but for its root.
bool covers(const HiddenReference& longer, const HiddenReference& shorter) {
  const llvm::ArrayRef<std::string> tail = llvm::ArrayRef(shorter.path).drop_front();
  return longer.bytes >= shorter.bytes && llvm::ArrayRef(longer.path).take_back(tail.size()) == tail;
}

/// Whether most of what a library's closure holds is listed again, by the user's own variables.
bool isToldByOthers(const HiddenReference& outer, llvm::ArrayRef<HiddenReference> references) {
  if (outer.path.back() != insideLibrary) return false;
  const llvm::ArrayRef<std::string> start = llvm::ArrayRef(outer.path).drop_back();
  uint64_t told = 0;
  for (const HiddenReference& inner : references)
    if (inner.path.back() != insideLibrary && llvm::ArrayRef(inner.path).take_front(start.size()) == start)
      told += inner.bytes;
  return 2 * told >= outer.bytes;
}

} // namespace

std::vector<HiddenReference> findHiddenReferences(const Evidence& evidence, const Items& items) {
  std::vector<jit::RetainedPath> paths = evidence.run.retained;
  std::ranges::stable_sort(paths, std::greater(), [](const jit::RetainedPath& path) {
    return std::tuple(path.bytes, static_cast<bool>(path.global), path.steps.size());
  });
  const PathTranslator translator(evidence, items);
  std::vector<HiddenReference> references;
  for (const jit::RetainedPath& path : paths) {
    const std::optional<HiddenReference> reference = translator.translate(path);
    // A closure passes through frames on the way to its home, and a collection may see it in each.
    const auto coversIt = [&](const HiddenReference& known) { return covers(known, *reference); };
    if (reference && (path.global || llvm::none_of(references, coversIt))) references.push_back(*reference);
  }
  std::vector<HiddenReference> listed;
  llvm::copy_if(references, std::back_inserter(listed),
                [&](const HiddenReference& each) { return !isToldByOthers(each, references); });
  return listed;
}

std::vector<Cycle> findCycles(const Evidence& evidence, const Items& items) {
  const PathTranslator translator(evidence, items);
  std::vector<Cycle> cycles;
  for (const jit::LeakedCycle& leaked : evidence.run.cycles) cycles.push_back(translator.translate(leaked));
  return cycles;
}

} // namespace funarg::lab

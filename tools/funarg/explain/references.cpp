// Turns the collector's paths through the heap into paths through the source, and finds the variable on each that a
// function holds and never uses.
#include "ir/traverse.h"
#include "tools/funarg/explain/evidence.h"
#include "tools/funarg/explain/vocabulary.h"

namespace funarg::tools {
namespace {

using namespace ir;

class PathTranslator {
public:
  PathTranslator(const Evidence& evidence, const Items& items) : evidence_(evidence), items_(items) {
    std::map<SourceLoc, VarId> declaredAt;
    for (const VarId lambda : evidence.scopes.lambdas())
      if (const SourceLoc where = evidence.scopes.lambda(lambda).stmt->where) declaredAt.try_emplace(where, lambda);
    lambdaMadeAt_ = declaredAt;
    // A local function's delegate may be made far from its declaration, which is where its code says that it is.
    for (const Function& function : evidence.converted.functions) {
      walk(function.body, [&](const Stmt& stmt) {
        const auto* bind = stmt.as<Bind>();
        const auto lambda = bind ? declaredAt.find(evidence.converted.functions[bind->code].where) : declaredAt.end();
        if (lambda != declaredAt.end()) lambdaMadeAt_.try_emplace(stmt.where, lambda->second);
      });
    }
  }

  HiddenReference translate(const jit::RetainedPath& path) const {
    const Module& module = evidence_.final;
    HiddenReference reference{.bytes = path.bytes};
    reference.path.push_back(path.global ? module.globals[path.global].name
                                         : "a variable of " + module.functions[path.frame].name);
    for (const jit::HeapStep& step : llvm::ArrayRef(path.steps).drop_back()) {
      // A cell goes by the name of its variable, which comes next, and a chain is shown as one link.
      const std::string title = titleOf(step);
      if (step.site.kind != ObjectKind::Cell && title != reference.path.back()) reference.path.push_back(title);
    }
    reference.path.push_back(fieldName(path.steps[path.steps.size() - 2]));
    findUnusedVariable(path.steps, reference);
    return reference;
  }

private:
  std::string titleOf(const jit::HeapStep& step) const {
    if (step.site.kind == ObjectKind::Data) return spellType(evidence_.language, evidence_.final.types, step.type);
    const auto lambda = lambdaMadeAt_.find(step.site.where);
    Site site = step.site;
    if (site.kind == ObjectKind::Closure && lambda != lambdaMadeAt_.end())
      site.where = evidence_.scopes.lambda(lambda->second).stmt->where;
    const auto item = items_.find(site);
    const std::string title = item == items_.end() ? wordFor(evidence_.language, site.kind) : item->second.title;
    return site.kind == ObjectKind::Closure ? atLine(title, site.where) : title;
  }

  /// `step` is a closure, an environment or a cell.
  const std::string& fieldName(const jit::HeapStep& step) const {
    return evidence_.final.types.record(step.type).fields[*step.field].name;
  }

  void findUnusedVariable(const std::vector<jit::HeapStep>& steps, HiddenReference& reference) const {
    const jit::HeapStep* user = nullptr;
    std::set<std::string> used;
    bool cameByLink = false;
    for (size_t index = 0; index + 1 < steps.size(); ++index) {
      const jit::HeapStep& step = steps[index];
      const ObjectKind kind = step.site.kind, nextKind = steps[index + 1].site.kind;
      if (kind == ObjectKind::Data || kind == ObjectKind::Cell) {
        user = nullptr;
        cameByLink = false;
        continue;
      }
      if (kind == ObjectKind::Closure && !cameByLink) {
        const auto lambda = lambdaMadeAt_.find(step.site.where);
        user = lambda == lambdaMadeAt_.end() ? nullptr : &step;
        if (user) used = namesUsedBy(lambda->second);
      }
      const std::string& name = fieldName(step);
      cameByLink = nextKind == ObjectKind::Environment ||
                   (nextKind == ObjectKind::Closure && name == makerLinkName && !used.contains(name));
      if (!user || cameByLink || used.contains(name)) continue;
      reference.unusedVariable = name;
      reference.unusedBy = titleOf(*user);
      return;
    }
  }

  /// What `lambda` captures, and what the functions that it calls by name do.
  std::set<std::string> namesUsedBy(VarId lambda) const {
    const ScopeTree& tree = evidence_.scopes;
    std::set<std::string> names;
    std::set<VarId> seen{lambda};
    for (llvm::SmallVector<VarId> pending{lambda}; !pending.empty();) {
      for (const VarId var : tree.lambda(pending.pop_back_val()).captures) {
        names.insert(evidence_.source.variables[var].name);
        if (tree.isLambda(var) && seen.insert(var).second) pending.push_back(var);
      }
    }
    return names;
  }

  const Evidence& evidence_;
  const Items& items_;
  std::map<SourceLoc, VarId> lambdaMadeAt_;
};

} // namespace

std::vector<HiddenReference> findHiddenReferences(const Evidence& evidence, const Items& items) {
  const PathTranslator translator(evidence, items);
  std::vector<HiddenReference> references;
  for (const jit::RetainedPath& path : evidence.run.retained) references.push_back(translator.translate(path));
  return references;
}

} // namespace funarg::tools

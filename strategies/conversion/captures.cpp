#include "strategies/conversion/captures.h"

#include "strategies/conversion/cells.h"

#include <llvm/ADT/DenseSet.h>

namespace funarg::strategies {
namespace {

using namespace ir;

class CaptureFinder {
public:
  CaptureFinder(const Module& module, const ScopeTree& tree, const ClosurePlan& plan) : module_(module), plan_(plan) {
    for (const auto& [scope, record] : plan.environments) scopes_[record] = tree[scope].block->where;
    for (const RecordId record : plan.records.ids())
      for (const VarId var : plan.records[record].variables) held_.insert({record.index, var.index});
  }

  StoredCapture find(VarId lambda, VarId var) const {
    StoredCapture capture = locate(lambda, var);
    capture.variable = module_.variables[var].where.id;
    return isCell(module_, var) ? StoredCapture{capture.variable, Storage::Cell} : capture;
  }

private:
  StoredCapture inEnvironment(RecordId record) const {
    return {.storage = Storage::Environment, .environment = scopes_.at(record)};
  }

  StoredCapture locate(VarId lambda, VarId var) const {
    if (const auto home = plan_.homes.find(var); home != plan_.homes.end()) return inEnvironment(home->second);
    const auto method = plan_.methods.find(lambda);
    if (method != plan_.methods.end() && method->second.receiver == var) return {.storage = Storage::Argument};
    const auto value = plan_.lambdas.find(method != plan_.methods.end() ? method->second.receiver : lambda);
    const RecordId first = value != plan_.lambdas.end() ? value->second.closure : method->second.target;
    for (RecordId record = first; record; record = plan_.records[record].link) {
      if (!held_.contains({record.index, var.index})) continue;
      if (scopes_.contains(record)) return inEnvironment(record);
      return {.storage = record == first ? Storage::Copied : Storage::Link};
    }
    return {};
  }

  const Module& module_;
  const ClosurePlan& plan_;
  std::unordered_map<RecordId, Origin> scopes_;
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> held_; ///< Each record, with each of its variables.
};

} // namespace

void recordCaptures(const Module& module, const ScopeTree& tree, const ClosurePlan& plan, Journal& journal) {
  const CaptureFinder finder(module, tree, plan);
  for (const VarId lambda : tree.lambdas())
    for (const VarId var : tree.lambda(lambda).captures)
      journal.record(tree.lambda(lambda).stmt->where, finder.find(lambda, var));
}

} // namespace funarg::strategies

#include "strategies/conversion/records.h"

namespace funarg::strategies {

using namespace ir;

Records::Records(Module& module, const ScopeTree& tree, const ClosurePlan& plan) {
  // All are added before any is filled in, since the closures of local functions may hold each other.
  for (const RecordPlan& record : plan.records) {
    const RecordForm form =
        record.kind == ObjectKind::Closure && record.holdsCode ? formOf(plan.values) : RecordForm::Object;
    types_.push_back(module.types.add(RecordType{.name = record.name, .form = form, .kind = record.kind}));
  }

  for (const auto& [lambda, value] : plan.lambdas)
    module.types.record(type(value.closure)).where = tree.lambda(lambda).stmt->where;
  for (const auto& [scope, record] : plan.environments)
    module.types.record(type(record)).where = tree[scope].block->where;

  // By origin, since `lift` passes a receiver on as an ordinary parameter.
  std::unordered_set<OriginId> receivers;
  for (const Variable& variable : module.variables)
    if (variable.isReceiver) receivers.insert(variable.where.id);

  const auto heldType = [&](VarId var) {
    const bool holdsRecord = plan.values == FunctionValues::Closures && plan.lambdas.contains(var);
    return holdsRecord ? type(plan.lambdas.at(var).closure) : module.typeOf(var);
  };
  for (const RecordId id : plan.records.ids()) {
    const RecordPlan& record = plan.records[id];
    RecordType& made = module.types.record(type(id));
    if (record.link)
      made.fields.push_back({made.form == RecordForm::Delegate ? "target" : "parent", type(record.link),
                             module.types.record(type(record.link)).where, FieldRole::Link});
    for (const VarId var : record.variables) {
      fields_[{id, var}] = made.fields.size();
      const Variable& held = module.variables[var];
      made.fields.push_back({held.name, heldType(var), held.where,
                             receivers.contains(held.where.id) ? FieldRole::Receiver : FieldRole::Value});
    }
    for (const VarId lambda : record.cachedLambdas) {
      cacheFields_[lambda] = made.fields.size();
      made.fields.push_back({"cached_delegate", module.typeOf(lambda), tree.lambda(lambda).stmt->where});
    }
  }
}

std::optional<uint32_t> Records::field(RecordId record, VarId var) const {
  const auto found = fields_.find({record, var});
  return found == fields_.end() ? std::nullopt : std::optional(found->second);
}

} // namespace funarg::strategies

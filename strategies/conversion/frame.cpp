#include "strategies/conversion/frame.h"

namespace funarg::strategies {

using namespace ir;

void Frame::holdChain(RecordId record, VarId holder) {
  chain_ = record;
  hold(record, holder);
}

VarId Frame::loadRecord(Builder& builder, RecordId record) {
  if (const auto held = records_.find(record); held != records_.end()) return held->second;
  return follow(builder, [&](RecordId each) { return each == record; }).second;
}

VarId Frame::loadVariable(Builder& builder, VarId var) {
  if (const std::optional<GetField> home = findHome(builder, var)) return builder.getField(home->object, home->field);
  if (const auto held = copies_.find(var); held != copies_.end()) return held->second;
  if (conversion_.tree.ownerOf(var) == lambda_) return var;
  if (const auto giver = conversion_.staticClosures.find(var); giver != conversion_.staticClosures.end())
    return builder.call(giver->second, {});
  const Records& records = conversion_.records;
  const auto [record, holder] = follow(builder, [&](RecordId each) { return records.field(each, var).has_value(); });
  return loadField(builder, holder, *records.field(record, var));
}

std::optional<GetField> Frame::findHome(Builder& builder, VarId var) {
  const auto home = conversion_.plan.homes.find(var);
  if (home == conversion_.plan.homes.end()) return std::nullopt;
  return GetField{loadRecord(builder, home->second), *conversion_.records.field(home->second, var)};
}

void Frame::finish(Block& body) {
  body.stmts.insert(body.stmts.begin(), std::make_move_iterator(earlyReads_.stmts.begin()),
                    std::make_move_iterator(earlyReads_.stmts.end()));
}

std::pair<RecordId, VarId> Frame::follow(Builder& builder, llvm::function_ref<bool(RecordId)> isWanted) {
  RecordId record = chain_;
  VarId holder = records_.at(record);
  for (; !isWanted(record); record = conversion_.plan.records[record].link)
    holder = loadField(builder, holder, Records::linkField);
  return {record, holder};
}

VarId Frame::loadField(Builder& builder, VarId object, uint32_t field) {
  Module& module = conversion_.module;
  const RecordType& type = module.types.record(module.typeOf(object));
  const bool isOwnClosure = type.kind == ObjectKind::Closure && object == records_.at(chain_);
  if (!isOwnClosure || !isPastCall) return builder.getField(object, field);

  const auto [early, isNew] = earlyFields_.try_emplace(field);
  if (isNew) {
    Builder top(module, earlyReads_, builder.where);
    early->second = top.emit(type.fields[field].type, GetField{object, field}, type.fields[field].name);
  }
  return early->second;
}

} // namespace funarg::strategies

#include "tools/lab/explain/evidence.h"

#include "ir/traverse.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {

using namespace ir;

void forEachRecord(const Module& module,
                   llvm::function_ref<void(const Function&, const Stmt&, const RecordType&)> visit) {
  for (const Function& function : module.functions) {
    walk(function.body, [&](const Stmt& stmt) {
      const auto* record = stmt.as<New>() ? module.types.as<RecordType>(module.typeOf(stmt.result)) : nullptr;
      if (record && record->kind != ObjectKind::Data) visit(function, stmt, *record);
    });
  }
}

std::string titleOf(const Evidence& evidence, const Function& function) {
  const auto declared = evidence.source.csharp.functions.find(function.where.id);
  return declared == evidence.source.csharp.functions.end() ? function.name : declared->second.title;
}

SavedVariables variablesIn(const Evidence& evidence, const RecordType& machine, uint32_t field) {
  std::set<std::string> names;
  SourceLoc usedUpAt;
  bool isOnlyForStart = true;
  for (const strategies::Decision& decision : evidence.journal.decisions) {
    const auto* made = std::get_if<strategies::MadeStateMachine>(&decision.verdict);
    if (!made || decision.subject != machine.where) continue;
    for (const Suspension& suspension : made->suspensions)
      for (const auto& held : suspension.held) {
        if (held.field != field) continue;
        names.insert(held.name.empty() ? "a temporary" : held.name);
        isOnlyForStart &= suspension.isStart;
        if (!held.isNeeded && !usedUpAt) usedUpAt = suspension.where;
      }
  }
  if (names.empty()) return {machine.fields[field].name};
  return {llvm::join(names, " or ") + (isOnlyForStart ? " as passed" : ""), usedUpAt};
}

} // namespace funarg::lab

#include "tools/lab/explain/evidence.h"

#include "ir/traverse.h"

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

} // namespace funarg::lab

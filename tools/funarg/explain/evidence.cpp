#include "tools/funarg/explain/evidence.h"

#include "ir/traverse.h"

namespace funarg::tools {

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

std::map<SourceLoc, SourceLoc> locateClosureCode(const Module& module) {
  // A `Bind` may stand where the closure is used, so only the record's type ties it to where that is made.
  std::unordered_map<TypeId, SourceLoc> codeOfType;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* bind = stmt.as<Bind>())
        codeOfType.try_emplace(module.typeOf(bind->closure), module.functions[bind->code].where);
    });
  std::map<SourceLoc, SourceLoc> code;
  forEachRecord(module, [&](const Function&, const Stmt& stmt, const RecordType&) {
    const auto found = codeOfType.find(module.typeOf(stmt.result));
    if (stmt.where && found != codeOfType.end()) code.try_emplace(stmt.where, found->second);
  });
  return code;
}

} // namespace funarg::tools

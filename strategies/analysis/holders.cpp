#include "strategies/analysis/holders.h"

#include "ir/traverse.h"
#include "strategies/analysis/graph.h"

namespace funarg::strategies {

using namespace ir;

FunctionHolders::FunctionHolders(const Module& module, bool classesAreCopied)
    : holds_(module.types.size() + 1), classes_(module.types.size()) {
  const TypeTable& types = module.types;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (const ClassId* made = classOf(stmt.op); made && *made) addClass(types, module.typeOf(stmt.result), *made);
    });

  const uint32_t root = types.size();
  Graph containers(root + 1);
  for (const TypeId type : types.ids()) {
    const auto* record = types.as<RecordType>(type);
    if (type == objectType || types.as<FunctionType>(type) || (record && record->holdsCode()) ||
        classes_[type.index].size() > (classesAreCopied ? 0 : 1))
      containers[root].push_back(type.index);
    for (const TypeId component : types.components(type)) containers[component.index].push_back(type.index);
    if (record && record->base) {
      extended_.insert(record->base);
      containers[type.index].push_back(record->base.index);
      containers[record->base.index].push_back(type.index);
    }
  }
  for (const uint32_t index : postOrder(containers, root)) holds_[index] = true;
  holds_.pop_back();
  if (module.textClass) addClass(types, textType, module.textClass);
}

void FunctionHolders::addClass(const TypeTable& types, TypeId type, ClassId made) {
  for (; type; type = types.as<RecordType>(type) ? types.record(type).base : TypeId{})
    classes_[type.index].insert(made);
}

} // namespace funarg::strategies

#include "strategies/dispatch/method_calls.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {

using namespace ir;

Call callMethod(Builder& builder, const Invoke& call, FuncId method) {
  const Module& module = builder.module;
  const TypeId wanted = module.typeOf(module.functions[method].body.params.front());
  Call direct{method, call.args, call.isTail};
  if (module.typeOf(call.args.front()) != wanted) direct.args.front() = builder.emit(wanted, Cast{call.args.front()});
  return direct;
}

VarId testForTargets(Builder& builder, const Invoke& call, std::span<const MethodTarget> targets) {
  IsInstance test{call.args.front()};
  for (const MethodTarget& target : targets) llvm::append_range(test.classes, target.classes);
  llvm::sort(test.classes);
  return builder.emit(boolType, std::move(test));
}

Names namesOf(const Module& module, std::span<const MethodTarget> targets) {
  std::set<std::string> names;
  for (const MethodTarget& target : targets)
    for (const ClassId each : target.classes) names.insert(module.classes[each].name);
  return {names.begin(), names.end()};
}

} // namespace funarg::strategies

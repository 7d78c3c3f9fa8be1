#include "strategies/conversion/method_groups.h"

#include "ir/builder.h"

#include <llvm/ADT/ArrayRef.h>

namespace funarg::strategies {

using namespace ir;

Code addMethodGroupCode(Module& module, FuncId method, bool hasReceiver, RecordForm form) {
  const Function& callee = module.functions[method];
  llvm::ArrayRef<VarId> params = callee.body.params;
  RecordType record{.name = "Closure_" + callee.name, .form = form, .kind = ObjectKind::Closure, .where = callee.where};
  if (hasReceiver) {
    // The first parameter of a local function is the environment that it needs.
    const Variable& first = module.variables[params.front()];
    const auto* held = module.types.as<RecordType>(first.type);
    const FieldRole role = first.isReceiver                                ? FieldRole::Receiver
                           : held && held->kind == ObjectKind::Environment ? FieldRole::Link
                                                                           : FieldRole::Value;
    record.fields.push_back({first.name, first.type, first.where, role});
    params = params.drop_front();
  }
  const TypeId closureType = module.types.add(std::move(record));

  Block body{.params = {module.newVariable(closureType, "closure")}, .where = callee.where};
  // No call is written here, so the library's work is still reported at the user's call of the function value.
  Builder builder(module, body,
                  {callee.where, callee.where.id, callee.where.isLibrary() ? Author::Library : Author::Compiler});
  std::vector<Atom> args;
  std::vector<TypeId> paramTypes;
  if (hasReceiver) args.emplace_back(builder.getField(body.params.front(), 0));
  for (const VarId param : params) {
    paramTypes.push_back(module.typeOf(param));
    args.emplace_back(body.params.emplace_back(module.newVariable(paramTypes.back(), module.variables[param].name)));
  }
  body.exit = Yield{builder.call(method, std::move(args), /*isTail=*/true)};

  return {.function = module.functions.add({callee.name + "_group", callee.result, std::move(body), callee.where}),
          .closureType = closureType,
          .valueType = module.types.function(std::move(paramTypes), callee.result),
          .comparedField = hasReceiver ? std::optional<uint32_t>(0) : std::nullopt};
}

} // namespace funarg::strategies

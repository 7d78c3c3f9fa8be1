#include "strategies/dispatch/guarded_calls.h"

#include "strategies/dispatch/method_calls.h"

namespace funarg::strategies {

using namespace ir;

IfBound callIfBound(const Apply& call, FuncId code, Block otherwise, Builder& builder) {
  Module& module = builder.module;
  const VarId closure = module.variables.add(module.variables[module.functions[code].body.params.front()]);
  std::vector<Atom> args{closure};
  args.insert(args.end(), call.args.begin(), call.args.end());
  return {call.callee, code,
          builder.makeBlock([&](Builder& hit) { return hit.call(code, args, call.isTail); }, {closure}),
          std::move(otherwise)};
}

Op guardCall(const Apply& call, TypeId result, std::span<const FuncId> targets, Builder& builder) {
  if (targets.empty()) return call;
  const auto tryOthers = [&](Builder& miss) {
    return miss.emit(result, guardCall(call, result, targets.subspan(1), miss));
  };
  return callIfBound(call, targets.front(), builder.makeBlock(tryOthers), builder);
}

Op guardCall(const Invoke& call, TypeId result, std::span<const MethodTarget> targets, Builder& builder) {
  if (targets.empty()) return call;
  return If{testForTargets(builder, call, targets.first(1)), builder.makeBlock([&](Builder& hit) {
              return hit.emit(result, callMethod(hit, call, targets.front().method));
            }),
            builder.makeBlock(
                [&](Builder& miss) { return miss.emit(result, guardCall(call, result, targets.subspan(1), miss)); })};
}

} // namespace funarg::strategies

#include "frontend/csharp/lowering/multicast.h"

#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/objects.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

/// A chain is a closure of its entries and their count. Its code calls each in turn, and gives the last result.
Chain MulticastLowering::chainFor(const Type* type) {
  type = variance_.representative(type);
  if (const auto found = chains_.find(type); found != chains_.end()) return found->second;
  const ir::TypeId record =
      module.types.add(ir::RecordType{"Multicast",
                                      {{"entries", module.types.array(typeOf(type))}, {"count", ir::int32Type}},
                                      ir::RecordForm::Delegate,
                                      ir::ObjectKind::Closure});
  const Signature& signature = representation_.signatureOf(type);
  ir::FunctionType invoker = representation_.functionTypeOf(signature);
  invoker.params.insert(invoker.params.begin(), record);
  const auto invokeAll = [this, &signature, type](const Atoms& params) {
    std::vector<ir::VarId> values;
    for (const Atom& param : llvm::drop_begin(params)) values.push_back(declareMutable(param));
    const auto invokeAt = [&](Atom index) {
      Atoms args;
      for (const ir::VarId value : values) args.push_back(read(value));
      return delegates_.apply(
          delegates_.asFunction(emit(typeOf(type), ir::GetElement{getField(params.front(), 0), index})), args);
    };
    const Atom last =
        prim(ir::intType, ir::PrimOp::Sub, {resize(getField(params.front(), 1), ir::intType), Atom::ofInt(1)});
    const ir::VarId index = module.newVariable(ir::intType, "index");
    const auto turn = [&] {
      // Each entry sees what the one before it left in the `ref` parameters.
      const Atom results = invokeAt(index);
      auto value = values.begin();
      uint32_t copied = 0;
      for (const Parameter& parameter : signature.parameters) {
        copied += parameter.isByReference();
        if (parameter.refKind == RefKind::Ref) perform(ir::Assign{*value, getField(results, copied)});
        if (parameter.refKind != RefKind::Out) ++value;
      }
      return Atom();
    };
    perform(ir::For{module.newLabel(), Atom::ofInt(0), last, block(turn, {index})});
    return invokeAt(last);
  };
  return chains_[type] = {record, functions_.helper({"invokeAll", {}, {type}}, invoker, invokeAll)};
}

/// A field of the chain that `delegate` is, or zero if it is a single delegate.
Atom MulticastLowering::chainField(Atom delegate, const Type* type, uint32_t field) {
  if (type->isDynamic()) unsupported(blame_, "the invocation list of a value of type `Delegate` is");
  const Chain chain = chainFor(type);
  const ir::TypeId result = module.types.fieldType(chain.record, field);
  const ir::VarId record = module.newVariable(chain.record, "chain");
  return emit(result, ir::IfBound{delegates_.asFunction(delegate), chain.invoker,
                                  block([&] { return getField(record, field); }, {record}),
                                  block([&] { return Atom::zero(result); })});
}

/// `how` is `Combine` or `Remove`.
Atom MulticastLowering::combine(const std::string& how, const Type* type, const Atoms& args) {
  if (!type->isDynamic()) return functions_.callLibrary("Multicast", how, args, {type});
  return functions_.callHelper(how, type, type, args, [this, how, type](const Atoms& both) {
    const auto combineAs = [&](const Type* actual, Atom first) {
      if (!actual->is(TypeKind::Delegate)) return zero(type);
      return objects_.convert(combine(how, actual, {first, objects_.convert(both[1], type, actual)}), actual, type);
    };
    return objects_.dispatch(both[0], type, combineAs, [&] { return how == "Combine" ? both[1] : both[0]; });
  });
}

} // namespace funarg::frontend::csharp

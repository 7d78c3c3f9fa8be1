#include "frontend/csharp/lowering/delegate_intrinsics.h"

#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/model/method_names.h"

namespace funarg::frontend::csharp {

using ir::PrimOp;

namespace {

std::optional<std::string> nameOfMethod(const DelegateTags::Method& method) { return runtimeNameOf(*method.function); }

/// The class whose lambdas share a target with this one, if the C# compiler makes it a target of its own.
std::optional<std::string> ownerOfTarget(const DelegateTags::Method& method) {
  const Function& function = *method.function;
  if (function.owner->kind == TypeKind::Delegate) return "";
  return function.isAnonymous() || (function.isCapturingLocal() && !function.captures.empty())
             ? std::optional(method.owner)
             : std::nullopt;
}

} // namespace

Atom DelegateIntrinsics::intrinsic(const std::string& name, const Type* type, const Atoms& args) {
  if (name == "AsEntry" || name == "FromEntry") return args[0];
  if (name == "Varies") return Atom::ofBool(variance_.isConvertedTo(type));
  if (name == "EntriesOf") return chainField(args[0], type, 0);
  if (name == "ChainLength") return chainField(args[0], type, 1);
  if (name == "NewChain") {
    const Chain chain = chainFor(type);
    return delegates_.asDelegate(
        emitFresh(representation_.functionTypeOf(type), ir::Bind{chain.invoker, emit(chain.record, ir::New{args})}),
        type);
  }
  if (name == "MadeAs") return prim(ir::int32Type, PrimOp::Shr, {tagOf(args[0]), int32(DelegateTags::methodBits)});
  if (name == "RepresentativeNumber") {
    instances_.noteDispatch();
    return int32(tags_.types().idFor(variance_.representative(type)));
  }

  if (name == "MethodName") return factAbout(args[0], name, nameOfMethod);
  if (name == "TargetOwner") return factAbout(args[0], name, ownerOfTarget);
  const Atom function = delegates_.asFunction(args[0]);
  if (name == "TargetHash") return prim(ir::int32Type, PrimOp::FunctionHash, {function});
  if (name == "SameTarget") return test(PrimOp::SameFunction, {function, delegates_.asFunction(args[1])});
  if (name != "ReceiverOf") fail(blame_, "funarg's library calls the unknown intrinsic " + quote(name));
  classes_.exposeTargets();
  return prim(ir::objectType, PrimOp::FunctionReceiver, {function});
}

Atom DelegateIntrinsics::tagOf(Atom delegate) {
  tags_.noteRead();
  return prim(ir::int32Type, PrimOp::FunctionTag, {delegates_.asFunction(delegate)});
}

Atom DelegateIntrinsics::factAbout(Atom delegate, const std::string& name,
                                   std::optional<std::string> (*factOf)(const DelegateTags::Method&)) {
  const Atom number = prim(ir::int32Type, PrimOp::And, {tagOf(delegate), int32((1 << DelegateTags::methodBits) - 1)});
  return functions_.callHelper(name, nullptr, program_.stringType, {number}, [this, factOf](const Atoms& args) {
    instances_.noteDispatch();
    for (const DelegateTags::Method& method : tags_.methods())
      if (const std::optional<std::string> fact = factOf(method))
        when(test(PrimOp::Eq, {args[0], int32(tags_.methods().idFor(method))}), [&] { end(ir::Return{text(*fact)}); });
    return Atom::zero(ir::textType);
  });
}

/// A chain is a closure of its entries and their count. Its code calls each in turn, and gives the last result.
DelegateIntrinsics::Chain DelegateIntrinsics::chainFor(const Type* type) {
  type = variance_.representative(type);
  if (const auto found = chains_.find(type); found != chains_.end()) return found->second;
  const ir::TypeId entries = module.types.array(typeOf(type));
  const ir::TypeId record = module.types.add(ir::RecordType{"Multicast",
                                                            {{"entries", entries}, {"count", ir::int32Type}},
                                                            ir::RecordForm::Delegate,
                                                            ir::ObjectKind::Closure});
  ir::FunctionType invoker = representation_.functionTypeOf(representation_.signatureOf(type));
  invoker.params.insert(invoker.params.begin(), record);

  const auto invokeAll = [this, type](const Atoms& params) {
    const auto invokeAt = [&](Atom index) {
      const Atom entry = emit(typeOf(type), ir::GetElement{getField(params.front(), 0), index});
      return delegates_.apply(delegates_.asFunction(entry), {params.begin() + 1, params.end()});
    };
    const Atom last =
        prim(ir::intType, PrimOp::Sub, {resize(getField(params.front(), 1), ir::intType), Atom::ofInt(1)});
    const ir::VarId index = module.newVariable(ir::intType, "index");
    perform(ir::For{module.newLabel(), Atom::ofInt(0), last, statements([&] { invokeAt(index); }, {index})});
    return invokeAt(last);
  };
  return chains_[type] = {record, functions_.helper({"invokeAll", {}, {type}}, invoker, invokeAll)};
}

/// A field of the chain that `delegate` is, or zero if it is a single delegate.
Atom DelegateIntrinsics::chainField(Atom delegate, const Type* type, uint32_t field) {
  const Chain chain = chainFor(type);
  const ir::TypeId result = module.types.fieldType(chain.record, field);
  const ir::VarId record = module.newVariable(chain.record, "chain");
  return emit(result, ir::IfBound{delegates_.asFunction(delegate), chain.invoker,
                                  block([&] { return getField(record, field); }, {record}),
                                  block([&] { return Atom::zero(result); })});
}

} // namespace funarg::frontend::csharp

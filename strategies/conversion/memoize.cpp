#include "strategies/conversion/memoize.h"

#include "ir/visit.h"

namespace funarg::strategies {

using namespace ir;

Op memoize(Builder& builder, TypeId type, const CacheSlot& slot, llvm::function_ref<Op(Builder&)> make) {
  const VarId cached = builder.emit(type, dispatch(slot, [](auto read) -> Op { return read; }), "cached");
  const VarId isEmpty = builder.prim(boolType, PrimOp::IsNull, {cached});
  Block fill = builder.makeBlock([&](Builder& inner) {
    const VarId made = inner.emit(type, make(inner), "made");
    inner.perform(dispatch(
        slot, [&](GetGlobal read) -> Op { return SetGlobal{read.global, made}; },
        [&](GetField read) -> Op { return SetField{read.object, read.field, made}; },
        [&](Read read) -> Op { return Assign{read.var, made}; }));
    return made;
  });
  return If{isEmpty, std::move(fill), builder.makeBlock([&](Builder&) { return cached; })};
}

} // namespace funarg::strategies

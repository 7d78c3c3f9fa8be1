#include "frontend/csharp/lowering/objects.h"

#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/intrinsics.h"
#include "frontend/csharp/model/convertible.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

using ir::PrimOp;

namespace {

/// Whether an object of another type may be one of these too.
bool hasSubtypes(const Type* type) {
  const auto isReference = [](const Type* argument) { return argument->isReference(); };
  return type->is(TypeKind::AnyDelegate) || isException(type) ||
         ((type->is(TypeKind::Delegate) || type->is(TypeKind::Array)) && llvm::any_of(type->arguments, isReference));
}

} // namespace

Atom ObjectLowering::isNull(Atom value, const Type* type) {
  if (type->is(TypeKind::Nullable)) return test(PrimOp::Not, {getField(value, 0)});
  // Even a needless test of a delegate stays, since one that nothing reads is not made.
  if (type->is(TypeKind::Delegate)) return test(PrimOp::IsNull, {delegates_.asFunction(value)});
  return type->isReference() && !isNotNull(value) ? test(PrimOp::IsNull, {value}) : Atom::ofBool(false);
}

Atom ObjectLowering::unlessNull(Atom value, const Type* type, const Type* result, Handler then, Fill otherwise) {
  const Atom null = isNull(value, type);
  if (!null.var()) return then(type, value);
  return branch(typeOf(result), null, otherwise, [&] {
    assumeNotNull(value);
    return then(type->withoutNullable(), type->is(TypeKind::Nullable) ? getField(value, 1) : value);
  });
}

Atom ObjectLowering::convert(Atom value, const Type* from, const Type* to) {
  if (from == to || (from->isDynamic() && to->isDynamic())) return value;
  const auto null = [&] { return zero(to); };
  if (from->isDynamic()) return fromObject(value, to);
  if (to->isDynamic())
    return unlessNull(value, from, to, [&](const Type* type, Atom plain) { return toObject(plain, type); }, null);
  if (from->is(TypeKind::Nullable)) {
    const auto refuse = [&] {
      raise("InvalidOperationException", "Nullable object must have a value.");
      return zero(to);
    };
    return unlessNull(
        value, from, to, [&](const Type* type, Atom plain) { return convert(plain, type, to); },
        to->admitsNull() ? Fill(null) : Fill(refuse));
  }
  if (to->is(TypeKind::Nullable))
    return emit(typeOf(to), ir::New{{Atom::ofBool(true), convert(value, from, to->element())}});
  if (ir::isNumber(typeOf(from)) && ir::isNumber(typeOf(to))) {
    // .NET takes a double to a narrow integer by way of `int`.
    const bool isNarrow = typeOf(to) == ir::byteType || typeOf(to) == ir::charType;
    return resize(isNarrow && from->is(TypeKind::Double) ? resize(value, ir::int32Type) : value, typeOf(to));
  }
  if (from->is(TypeKind::Tuple) && to->is(TypeKind::Tuple) && from->arguments.size() == to->arguments.size()) {
    Atoms elements;
    for (const auto& [index, source, target] : llvm::enumerate(from->arguments, to->arguments))
      elements.push_back(convert(getField(value, index), source, target));
    return tupleOf(std::move(elements));
  }
  if (isException(from) && isImplicitlyConvertible(from, to)) {
    const auto widen = [&](const Type*, Atom exception) {
      const Atom message =
          calls_.callFunction({program_.findMembers(from, "Message")->property->getter, from}, {exception});
      return functions_.callLibrary("Exception", "StandingFor", {intrinsics_.typeObjectOf(exception, from), message});
    };
    return unlessNull(value, from, to, widen, null);
  }
  // Unrelated types meet only after a type test that has failed.
  if (!isReferenceConvertible(from, to) && !isReferenceConvertible(to, from)) return zero(to);
  if (!from->is(TypeKind::Delegate))
    unsupported(blame_, "converting " + quote(from) + " to " + quote(to) + " needs " +
                            (from->is(TypeKind::Array) ? "array covariance" : "inheritance") + ", which is");
  if (isReferenceConvertible(from, to)) variance_.noteTarget(to);
  if (variance_.representative(from) == variance_.representative(to)) return value;
  variance_.relate(from, to);
  return zero(to);
}

/// `value` is not null.
Atom ObjectLowering::toObject(Atom value, const Type* type) {
  const uint32_t index = representation_.caseOf(type);
  const auto box = [&] { return emit(representation_.boxOf(type), ir::New{{value}}); };
  if (Representation::needsBox(type)) value = type->isValue() ? box() : expressions_.uncounted(box);
  return emitFresh(typeOf(program_.objectType), ir::Construct{index, {value}});
}

Atom ObjectLowering::fromObject(Atom object, const Type* type) {
  return functions_.callHelper("cast", type, type, {object}, [this, type](const Atoms& args) {
    const Type* plain = type->withoutNullable();
    const auto otherwise = [&] {
      if (!type->admitsNull()) checkNotNull(args[0]);
      when(hasType(args[0], program_.objectType, nullptr),
           [&] { raise("InvalidCastException", "Unable to cast the object to type '" + runtimeNameOf(plain) + "'."); });
      return zero(type);
    };
    const auto vary = [&](const Type* actual, Atom value) {
      return isInstanceOf(actual, type) ? convert(value, actual, type) : otherwise();
    };
    if (hasSubtypes(type)) return dispatch(args[0], type, vary, [&] { return zero(type); });
    return unbox(args[0], type, otherwise);
  });
}

/// An enum and its underlying type unbox as each other, though not as each other's nullable type.
Atom ObjectLowering::unbox(Atom object, const Type* type, Fill otherwise) {
  const Type* plain = type->withoutNullable();
  if (type != plain || (!type->isIntegral() && !type->is(TypeKind::Enum)))
    return ifHolds(
        object, plain, type, [&](const Type*, Atom value) { return convert(value, plain, type); }, otherwise);
  const auto asNumber = [&](const Type* actual, Atom value) {
    const bool isInteger = actual->isIntegral() || actual->is(TypeKind::Enum);
    return isInteger && typeOf(actual) == typeOf(type) ? value : otherwise();
  };
  return dispatch(object, type, asNumber, otherwise);
}

bool ObjectLowering::isInstanceOf(const Type* known, const Type* wanted) {
  const auto derives = [](const Type* from, const Type* to) {
    return isException(from) ? isImplicitlyConvertible(from, to) : isReferenceConvertible(from, to);
  };
  if (derives(known, wanted)) return true;
  if (derives(wanted, known)) requireExactType(known);
  return false;
}

/// A value is known by the type that it was last converted to, which for these may be more general than its own.
void ObjectLowering::requireExactType(const Type* stored) {
  if (stored == program_.libraryType("Exception"))
    unsupported(blame_, "testing an exception's type needs inheritance, which is");
  if (stored->is(TypeKind::Delegate) && variance_.isConvertedTo(stored))
    unsupported(blame_, "asking the type of a delegate that may have been converted to " + quote(stored) + " is");
}

/// `wanted` may be null, for any type.
Atom ObjectLowering::hasType(Atom value, const Type* from, const Type* wanted) {
  const auto no = [] { return Atom::ofBool(false); };
  if (wanted) wanted = wanted->withoutNullable();
  if (!wanted || wanted->is(TypeKind::Object) || isReferenceConvertible(from->withoutNullable(), wanted)) {
    if (from->is(TypeKind::Nullable)) return getField(value, 0);
    const Atom null = isNull(value, from);
    return null.var() ? test(PrimOp::Not, {null}) : Atom::ofBool(true);
  }
  if (!from->isDynamic()) return isInstanceOf(from, wanted) ? hasType(value, from, nullptr) : no();
  if (!hasSubtypes(wanted))
    return ifHolds(value, wanted, program_.boolType, [](const Type*, Atom) { return Atom::ofBool(true); }, no);
  return functions_.callHelper("is", wanted, program_.boolType, {value}, [this, wanted, no](const Atoms& args) {
    const auto fits = [&](const Type* type, Atom) { return Atom::ofBool(isInstanceOf(type, wanted)); };
    return dispatch(args[0], program_.boolType, fits, no);
  });
}

ir::Arm ObjectLowering::armFor(uint32_t index, Handler then) {
  const Type* type = representation_.cases()[index];
  const ir::VarId payload = module.newVariable(representation_.payloadOf(index));
  const auto body = [&] {
    const Atom value = Representation::needsBox(type) ? getField(payload, 0) : payload;
    assumeNotNull(value);
    return then(type, value);
  };
  return {index, block(body, {payload})};
}

Atom ObjectLowering::ifHolds(Atom object, const Type* type, const Type* result, Handler then, Fill otherwise) {
  ir::Match match{object};
  match.arms.push_back(armFor(representation_.caseOf(type), then));
  match.arms.push_back({std::nullopt, block(otherwise)});
  return emit(typeOf(result), std::move(match));
}

/// What `new object()` makes reaches `then` as the `object` that it is.
Atom ObjectLowering::dispatch(Atom object, const Type* result, Handler then, Fill ifNull) {
  instances_.noteDispatch();
  ir::Match match{object};
  match.arms.push_back({0, block(ifNull)});
  for (uint32_t index = 1; index < representation_.cases().size(); ++index)
    match.arms.push_back(
        armFor(index, [&](const Type* type, Atom value) { return then(type, type->isDynamic() ? object : value); }));
  return emit(typeOf(result), std::move(match));
}

Atom ObjectLowering::asActualType(Atom value, const Type* type, const Type* result, Handler then, Fill ifNull) {
  return type->isDynamic() ? dispatch(value, result, then, ifNull) : unlessNull(value, type, result, then, ifNull);
}

} // namespace funarg::frontend::csharp

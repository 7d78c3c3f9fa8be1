#include "frontend/csharp/lowering/objects.h"

#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

using ir::PrimOp;

namespace {

constexpr const char* arrayMismatchMessage = "Attempted to access an element as a type incompatible with the array.";

bool varies(const Type* type) { return type->is(TypeKind::Delegate) || type->is(TypeKind::Array); }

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
  if (from == to) return value;
  const auto null = [&] { return zero(to); };
  if (holdsAnyLayout(to) && !holdsAnyLayout(from)) {
    const auto box = [&](const Type* type, Atom plain) { return toObject(plain, type); };
    value = boxClassOf(program_, from) ? unlessNull(value, from, to, box, null) : toObject(value, from);
    return isSubtype(from->withoutNullable(), to) ? value : downcast(value, program_.objectType, to);
  }
  if (holdsAnyLayout(from)) return isSubtype(from, to) ? value : downcast(value, from, to);
  if (from->is(TypeKind::Nullable)) {
    const auto refuse = [&] {
      functions_.raise("InvalidOperationException", "Nullable object must have a value.");
      return zero(to);
    };
    return unlessNull(
        value, from, to, [&](const Type* type, Atom plain) { return convert(plain, type, to); },
        to->admitsNull() ? Fill(null) : Fill(refuse));
  }
  if (to->is(TypeKind::Nullable))
    return emit(typeOf(to), ir::New{{Atom::ofBool(true), convert(value, from, to->element())}});
  if (ir::isNumber(typeOf(from)) && ir::isNumber(typeOf(to))) {
    // .NET takes a real number to a narrow integer by way of `int`.
    const Type* number = to->is(TypeKind::Enum) ? program_.underlyingType(to) : to;
    return resize(from->isReal() && number->kind < TypeKind::Int ? resize(value, ir::int32Type) : value, typeOf(to));
  }
  if (from->is(TypeKind::Tuple) && to->is(TypeKind::Tuple) && from->arguments.size() == to->arguments.size()) {
    Atoms elements;
    for (const auto& [index, source, target] : llvm::enumerate(from->arguments, to->arguments))
      elements.push_back(convert(getField(value, index), source, target));
    return tupleOf(std::move(elements));
  }
  if (varies(from) && from->symbol == to->symbol) return convertByVariance(value, from, to);
  // Unrelated types meet only after a type test that has failed.
  if (!isSubtype(from, to) && !isSubtype(to, from)) return zero(to);
  if (from->symbol == to->symbol) unsupported(blame_, "converting " + quote(from) + " to " + quote(to) + " is");
  return isSubtype(from, to) ? cast(value, typeOf(to)) : downcast(value, from, to);
}

/// Until both types have one representation, the value is of no use: the program will be lowered again.
Atom ObjectLowering::convertByVariance(Atom value, const Type* from, const Type* to) {
  const bool widens = isSubtype(from, to);
  if (!widens && !isSubtype(to, from))
    return convert(convert(value, from, program_.objectType), program_.objectType, to);
  variance_.relate(widens ? from : to, widens ? to : from);
  if (typeOf(from) != typeOf(to)) return zero(to);
  if (!widens)
    when(test(PrimOp::Eq, {hasType(value, from, to), isNull(value, from)}), [&] { raiseInvalidCast(value, from, to); });
  return value;
}

Atom ObjectLowering::newPlainObject() {
  const ir::VarId object = allocate(program_.objectType, ir::New{});
  classes_.exposeExactly(program_.objectType);
  return cast(object, ir::objectType);
}

/// A value or a delegate is not null.
Atom ObjectLowering::toObject(Atom value, const Type* type) {
  classes_.expose(type);
  if (type->is(TypeKind::Delegate)) return wrapDelegate(value, type);
  return cast(type->isValue() ? allocate(type, ir::New{{value}}) : value, ir::objectType);
}

/// A function value has no class, so as an `object` it is in a box that has that of the delegate. .NET makes none.
Atom ObjectLowering::wrapDelegate(Atom delegate, const Type* type) {
  const auto wrapAs = [this](const Type* made, Atom value) {
    classes_.expose(made);
    return cast(expressions_.uncounted([&] { return allocate(made, ir::New{{value}}); }), ir::objectType);
  };
  if (!variance_.isConvertedTo(type)) return wrapAs(type, delegate);
  return functions_.callHelper("wrap", type, program_.objectType, {delegate}, [=, this](const Atoms& args) {
    return dispatchDelegate(args[0], type, program_.objectType,
                            [&](const Type* made) { return wrapAs(made, args[0]); });
  });
}

Atom ObjectLowering::dispatchDelegate(Atom delegate, const Type* type, const Type* result,
                                      llvm::function_ref<Atom(const Type*)> then) {
  instances_.noteDispatch();
  const Type* representative = variance_.representative(type);
  const Atom number = functions_.callLibrary("Multicast", "TypeNumberOf", {delegate}, {type});
  const ir::LabelId found = module.newLabel();
  const auto search = [&] {
    for (const Type* made : Types(tags_.types().begin(), tags_.types().end()))
      if (made != representative && variance_.representative(made) == representative && isSubtype(made, type))
        when(test(PrimOp::Eq, {number, int32(tags_.types().idFor(made))}), [&] { end(ir::Break{found, then(made)}); });
    return then(representative);
  };
  return emit(typeOf(result), ir::Nested{found, block(search)});
}

void ObjectLowering::raiseInvalidCast(Atom object, const Type* from, const Type* to) {
  if (!program_.hasHandlers)
    return functions_.raise("InvalidCastException", "Unable to cast the object to type '" + runtimeNameOf(to) + "'.");
  end(ir::Fail{functions_.callLibrary("Unwinding", "ThrowInvalidCast",
                                      {convert(object, from, program_.objectType), text(runtimeNameOf(to))}),
               where});
}

Atom ObjectLowering::downcast(Atom object, const Type* from, const Type* to) {
  ir::FunctionType signature{{typeOf(from)}, typeOf(to)};
  const auto body = [=, this](const Atoms& args) {
    if (boxClassOf(program_, to)) return unbox(args[0], to);
    when(test(PrimOp::Eq, {hasType(args[0], from, to), isNull(args[0], from)}),
         [&] { raiseInvalidCast(args[0], from, to); });
    if (to->is(TypeKind::Array)) {
      instances_.noteDispatch();
      for (const Type* exact : classes_.instancesOf(from))
        if (exact != to && isSubtype(exact, to)) variance_.relate(exact, to);
    }
    return cast(args[0], typeOf(to));
  };
  return call(functions_.helper({"cast", {}, {from, to}}, signature, body), {object});
}

/// An enum and its underlying type unbox as each other, though not as each other's nullable type.
Atom ObjectLowering::unbox(Atom object, const Type* type) {
  const auto numberUnder = [&](const Type* each) {
    return each->is(TypeKind::Enum) ? program_.underlyingType(each) : each;
  };
  const Type* plain = type->withoutNullable();
  const auto fits = [&](const Type* exact) {
    return isSubtype(exact, plain) || numberUnder(exact) == numberUnder(type);
  };
  const auto otherwise = [&] {
    if (!type->admitsNull()) checkNotNull(object);
    when(hasType(object, program_.objectType, nullptr), [&] { raiseInvalidCast(object, program_.objectType, type); });
    return zero(type);
  };
  return dispatch(
      object, program_.objectType, fits, type,
      [&](const Type* exact, Atom value) { return convert(value, exact, type); }, otherwise);
}

Atom ObjectLowering::knownAs(Atom object, const Type* type) {
  return varies(type) ? convert(object, program_.objectType, type) : cast(object, typeOf(type));
}

Atom ObjectLowering::testClass(Atom object, const Type* known, const Type* wanted, bool isExact) {
  const ir::VarId result = emit(ir::boolType, ir::IsInstance{object});
  classes_.noteTest(result, known, wanted, isExact);
  return result;
}

Atom ObjectLowering::isExactly(Atom object, const Type* known, const Type* exact) {
  return testClass(object, known, exact, true);
}

Atom ObjectLowering::hasType(Atom value, const Type* from, const Type* wanted) {
  const auto no = [] { return Atom::ofBool(false); };
  if (wanted) wanted = wanted->withoutNullable();
  if (!wanted || isSubtype(from->withoutNullable(), wanted)) {
    if (from->is(TypeKind::Nullable)) return getField(value, 0);
    const Atom null = isNull(value, from);
    return null.var() ? test(PrimOp::Not, {null}) : Atom::ofBool(true);
  }
  if (isSealed(from) && !variance_.isConvertedTo(from)) return no();
  if (!from->is(TypeKind::Delegate)) return testClass(value, from, wanted, false);
  return call(functions_.helper(
                  {"is", {}, {from, wanted}}, {{typeOf(from)}, ir::boolType},
                  [=, this](const Atoms& args) {
                    const auto fits = [&](const Type* made) { return Atom::ofBool(isSubtype(made, wanted)); };
                    return unlessNull(
                        args[0], from, program_.boolType,
                        [&](const Type*, Atom) { return dispatchDelegate(args[0], from, program_.boolType, fits); },
                        no);
                  }),
              {value});
}

Atom ObjectLowering::dispatch(Atom object, const Type* known, llvm::function_ref<bool(const Type*)> admits,
                              const Type* result, Handler then, Fill otherwise) {
  instances_.noteDispatch();
  const Types instances = classes_.instancesOf(known);
  const ir::LabelId found = module.newLabel();
  const auto search = [&] {
    for (const Type* exact : llvm::make_filter_range(instances, admits))
      when(isExactly(object, known, exact), [&] {
        const bool isBoxed = boxClassOf(program_, exact) != nullptr;
        const Atom view = cast(object, isBoxed ? representation_.objectLayoutOf(exact) : typeOf(exact));
        const Atom value = isBoxed ? getField(view, 0) : view;
        assumeNotNull(value);
        end(ir::Break{found, then(exact, value)});
      });
    return otherwise();
  };
  return emit(typeOf(result), ir::Nested{found, block(search)});
}

Atom ObjectLowering::asElementOf(Atom array, Atom index, const Type* type, Atom value) {
  const Atom object = convert(value, type->element(), program_.objectType);
  if (!variance_.isConvertedTo(type)) return object;
  emit(ir::objectType, ir::GetElement{array, index}); // An index out of range is reported first.
  functions_.callHelper("checkStore", type, program_.voidType, {array, object}, [this, type](const Atoms& args) {
    const auto check = [&](const Type* exact, Atom) {
      when(test(PrimOp::Eq,
                {hasType(args[1], program_.objectType, exact->element()), isNull(args[1], program_.objectType)}),
           [&] { functions_.raise("ArrayTypeMismatchException", arrayMismatchMessage); });
      return Atom();
    };
    return dispatch(
        args[0], type, [&](const Type* exact) { return exact != type && variance_.holdsObjects(exact); },
        program_.voidType, check, [] { return Atom(); });
  });
  return object;
}

void ObjectLowering::requireExactArray(Atom array, const Type* type) {
  if (!variance_.isConvertedTo(type)) return;
  when(test(PrimOp::Not, {isExactly(array, type, type)}),
       [&] { functions_.raise("ArrayTypeMismatchException", arrayMismatchMessage); });
}

} // namespace funarg::frontend::csharp

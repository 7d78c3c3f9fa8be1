#include "frontend/csharp/lowering/intrinsics.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/multicast.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/value_operations.h"
#include "ir/layout.h"

#include <llvm/ADT/StringSwitch.h>

namespace funarg::frontend::csharp {
namespace {

using ir::PrimOp;

std::optional<PrimOp> primitiveNamed(const std::string& name) {
  return llvm::StringSwitch<std::optional<PrimOp>>(name)
      .Case("Write", PrimOp::Write)
      .Case("Sqrt", PrimOp::Sqrt)
      .Case("Floor", PrimOp::Floor)
      .Case("Ceil", PrimOp::Ceil)
      .Case("Round", PrimOp::Round)
      .Case("Sin", PrimOp::Sin)
      .Case("Cos", PrimOp::Cos)
      .Case("Tan", PrimOp::Tan)
      .Case("Asin", PrimOp::Asin)
      .Case("Acos", PrimOp::Acos)
      .Case("Atan", PrimOp::Atan)
      .Case("Exp", PrimOp::Exp)
      .Case("Log2", PrimOp::Log2)
      .Case("Log10", PrimOp::Log10)
      .Case("Log", PrimOp::Log)
      .Case("Pow", PrimOp::Pow)
      .Case("Atan2", PrimOp::Atan2)
      .Case("FormatFloat", PrimOp::FormatFloat)
      .Case("ParseFloat", PrimOp::ParseFloat)
      .Case("CharCategory", PrimOp::CharCategory)
      .Case("ChangeCase", PrimOp::ChangeCase)
      .Case("CompareText", PrimOp::CompareText)
      .Case("HashText", PrimOp::HashText)
      .Case("FindText", PrimOp::FindText)
      .Case("ArgCount", PrimOp::ArgCount)
      .Case("ArgChar", PrimOp::ArgChar)
      .Case("AllocatedBytes", PrimOp::AllocatedBytes)
      .Case("LiveBytes", PrimOp::LiveBytes)
      .Case("Opaque", PrimOp::Opaque)
      .Default(std::nullopt);
}

} // namespace

Atom Intrinsics::intrinsic(const FunctionUse& use, const Atoms& args) {
  const std::string& name = use.function->name;
  if (const auto op = primitiveNamed(name)) return prim(typeOf(bodies_.signatureOf(use).result), *op, args);
  if (name == "Raise") {
    raise(module.textOf(*args[0].constant()), module.textOf(*args[1].constant()));
    return {};
  }
  if (name == "Refuse") unsupported(blame_, module.textOf(*args[0].constant()));
  if (name == "IntegerIn") return integerIn(args[0]);
  if (name == "TextLength") return resize(prim(ir::intType, PrimOp::Length, args), ir::int32Type);
  if (name == "TextAt") return emit(ir::charType, ir::GetElement{args[0], resize(args[1], ir::intType)});
  if (name == "SetTextAt") return emit(ir::unitType, ir::SetElement{args[0], resize(args[1], ir::intType), args[2]});
  if (name == "NewText")
    return emitFresh(ir::textType, ir::NewArray{resize(args[0], ir::intType), Atom::zero(ir::charType)});
  return genericIntrinsic(name, use.typeArguments.front(), args);
}

Atom Intrinsics::genericIntrinsic(const std::string& name, const Type* type, const Atoms& args) {
  if (name == "Same") return values_.same(args[0], args[1], type);
  if (name == "Equal") return values_.equal(args[0], args[1], type);
  if (name == "Hash") return values_.hash(args[0], type);
  if (name == "Compare") return values_.compare(args[0], args[1], type);
  if (name == "Show") return values_.show(args[0], type);
  if (name == "Append") return values_.appendValue(args, type);
  if (name == "IsNull") return objects_.isNull(args[0], type);
  if (name == "IsReference") return Atom::ofBool(type->isReference());
  if (name == "Create") return create(type);
  if (name == "NameOf") return text(shortRuntimeNameOf(type));
  if (name == "FullNameOf") return text(runtimeNameOf(type));
  if (name == "TypeOfValue") return typeObjectOf(args[0], type);
  if (name == "BitsOf") return resize(args[0], ir::intType);
  if (name == "BytesOf")
    return int32(ir::bytesOf(ir::Layouts(module.types, ir::Layout::Clr).value(typeOf(type)).slots[0]));
  if (name == "ShowAsFlags") return values_.showEnum(args[0], type, /*asFlags=*/true);
  if (name == "TargetHash") return prim(ir::int32Type, PrimOp::FunctionHash, {delegates_.asFunction(args[0])});
  if (name == "Combine" || name == "Remove") return multicast_.combine(name, type, args);
  if (name == "EntriesOf") return multicast_.chainField(args[0], type, 0);
  if (name == "ChainLength") return multicast_.chainField(args[0], type, 1);
  if (name == "SameTarget") {
    if (variance_.confusesDelegatesOf(type))
      unsupported(blame_, "comparing delegates that one method gives under two variant types is");
    return test(PrimOp::SameFunction, {delegates_.asFunction(args[0]), delegates_.asFunction(args[1])});
  }
  if (name == "NewChain") {
    const Chain chain = multicast_.chainFor(type);
    const Atom record = emit(chain.record, ir::New{args});
    return delegates_.asDelegate(emitFresh(representation_.functionTypeOf(type), ir::Bind{chain.invoker, record}),
                                 type);
  }
  if (name != "CheckNotNull") fail(blame_, "funarg's library calls the unknown intrinsic " + quote(name));
  checkNotNull(type->is(TypeKind::Delegate) ? delegates_.asFunction(args[0]) : args[0]);
  return {};
}

Atom Intrinsics::integerIn(Atom object) {
  return functions_.callHelper(
      "integerIn", program_.objectType, program_.longType, {object}, [this](const Atoms& args) {
        const auto refuse = [&] {
          raise("InvalidCastException", "Unable to cast the object to type 'System.IConvertible'.");
          return Atom::ofInt(0);
        };
        const auto widen = [&](const Type* type, Atom value) {
          return type->isIntegral() || type->is(TypeKind::Enum) ? resize(value, ir::intType) : refuse();
        };
        return objects_.dispatch(args[0], program_.longType, widen, refuse);
      });
}

/// `new T()`.
Atom Intrinsics::create(const Type* type) {
  if (type->isValue()) return zero(type);
  if (type == program_.objectType) return objects_.toObject(emit(representation_.boxOf(type), ir::New{}), type);
  if (type->is(TypeKind::Class))
    for (Function* constructor : program_.membersOf(type->symbol).constructors)
      if (constructor->parameters.empty()) return calls_.lowerCall(Call{{constructor, type}});
  reject(blame_, "CS0310", quote(type) + " has no constructor without parameters");
}

Atom Intrinsics::typeObjectOf(Atom value, const Type* type) {
  const auto typeObject = [this](const Type* actual, Atom plain) {
    if (const auto own = values_.findMethod(actual, "GetType", {})) return calls_.callFunction(*own, {plain});
    objects_.requireExactType(actual);
    return functions_.callLibrary("Compiler", "TypeOf", {}, {actual});
  };
  if (!type->isDynamic()) return typeObject(type->withoutNullable(), value);
  const Type* result = program_.libraryType("Type");
  return functions_.callHelper("typeOf", type, result, {value}, [=, this](const Atoms& args) {
    return objects_.dispatch(args[0], result, typeObject, [&] { return zero(result); });
  });
}

} // namespace funarg::frontend::csharp

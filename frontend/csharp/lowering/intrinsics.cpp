#include "frontend/csharp/lowering/intrinsics.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/delegate_intrinsics.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/value_operations.h"
#include "frontend/csharp/model/hierarchy.h"
#include "ir/clr_footprint.h"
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
      .Cases("ParseFloat", "ParseSingle", PrimOp::ParseFloat)
      .Cases("BitsOf", "DoubleOf", "SingleOf", PrimOp::Reinterpret)
      .Case("Identical", PrimOp::Eq)
      .Case("IdentityHash", PrimOp::IdentityHash)
      .Case("CharCategory", PrimOp::CharCategory)
      .Case("ChangeCase", PrimOp::ChangeCase)
      .Case("CompareText", PrimOp::CompareText)
      .Case("HashText", PrimOp::HashText)
      .Case("FindText", PrimOp::FindText)
      .Case("ArgCount", PrimOp::ArgCount)
      .Case("ArgChar", PrimOp::ArgChar)
      .Case("AllocatedBytes", PrimOp::AllocatedBytes)
      .Case("LiveBytes", PrimOp::LiveBytes)
      .Case("Clock", PrimOp::Clock)
      .Case("Opaque", PrimOp::Opaque)
      .Default(std::nullopt);
}

/// The library's helpers stand for classes of .NET that have other names.
bool hasKnownName(const Type* type) {
  return !(type->symbol && type->symbol->isHidden && type->symbol->rank == 0) &&
         llvm::all_of(type->arguments, hasKnownName);
}

} // namespace

Atom Intrinsics::intrinsic(const FunctionUse& use, const Atoms& args) {
  const std::string& name = use.function->name;
  if (const auto op = primitiveNamed(name)) return prim(typeOf(bodies_.signatureOf(use).result), *op, args);
  if (use.owner->symbol->name == "Multicast")
    return delegateIntrinsics_.intrinsic(name, use.typeArguments.front(), args);
  if (name == "NewWeak") {
    const Type* type = use.typeArguments.front();
    return prim(ir::intType, PrimOp::NewWeak,
                {type->is(TypeKind::Delegate) ? delegates_.asFunction(args[0]) : args[0]});
  }
  if (name == "ReadWeak") {
    const Type* type = use.typeArguments.front();
    if (!type->is(TypeKind::Delegate)) return prim(typeOf(type), PrimOp::ReadWeak, args);
    return delegates_.asDelegate(prim(representation_.functionTypeOf(type), PrimOp::ReadWeak, args), type);
  }
  if (name == "Resume") return emit(ir::unitType, ir::Resume{args[0], args[1], args[2]});
  if (name == "CopyStart") return emit(ir::unitType, ir::CopyStart{args[0], args[1]});
  if (name == "HasHandlers") return Atom::ofBool(program_.hasHandlers);
  if (name == "Search") return emit(ir::boolType, ir::Search{args[0]});
  if (name == "Unwind" || name == "Fail") {
    end(name == "Fail" ? ir::Exit(ir::Fail{args[0], where}) : ir::Throw{args[0]});
    return {};
  }
  if (name == "Raise") {
    functions_.raise(module.textOf(*args[0].constant()), module.textOf(*args[1].constant()));
    return {};
  }
  if (name == "Refuse") unsupported(blame_, module.textOf(*args[0].constant()));
  if (name == "IntegerIn") return integerIn(args[0]);
  if (name == "TextLength") return resize(prim(ir::intType, PrimOp::Length, args), ir::int32Type);
  if (name == "TextAt") return emit(ir::charType, ir::GetElement{args[0], resize(args[1], ir::intType)});
  if (name == "SetTextAt") return emit(ir::unitType, ir::SetElement{args[0], resize(args[1], ir::intType), args[2]});
  if (name == "NewText")
    return emitFresh(ir::textType, ir::NewArray{resize(args[0], ir::intType), Atom::zero(ir::charType)});
  return args.empty() ? typeIntrinsic(name, use.typeArguments.front())
                      : genericIntrinsic(name, use.typeArguments.front(), args);
}

Atom Intrinsics::typeIntrinsic(const std::string& name, const Type* type) {
  if (name == "IsReference") return Atom::ofBool(type->isReference());
  if (name == "IsGeneric")
    return Atom::ofBool(isArray(type) ? !type->element()->arguments.empty() : !type->arguments.empty());
  if (name == "Create") return create(type);
  if (name == "NameOf") return hasKnownName(type) ? text(shortRuntimeNameOf(type)) : Atom::zero(ir::textType);
  if (name == "FullNameOf") return hasKnownName(type) ? text(runtimeNameOf(type)) : Atom::zero(ir::textType);
  if (name == "EnumNames" || name == "EnumValues") return values_.enumTable(type, name == "EnumNames");
  if (name != "BytesOf") fail(blame_, "funarg's library calls the unknown intrinsic " + quote(name));
  return int32(ir::bytesOf(ir::Layouts(module.types, ir::Layout::Clr).value(typeOf(type)).slots[0]));
}

Atom Intrinsics::nameOf(const Type* type) {
  return hasKnownName(type) ? text(runtimeNameOf(type))
                            : functions_.callLibrary("Type", "Known", {Atom::zero(ir::textType)});
}

Atom Intrinsics::genericIntrinsic(const std::string& name, const Type* type, const Atoms& args) {
  if (name == "Same") return values_.same(args[0], args[1], type);
  if (name == "Equal") return values_.equal(args[0], args[1], type);
  if (name == "Hash") return values_.hash(args[0], type);
  if (name == "Compare") return values_.compare(args[0], args[1], type);
  if (name == "Show") return values_.show(args[0], type);
  if (name == "Append") return values_.appendValue(args, type);
  if (name == "IsNull") return objects_.isNull(args[0], type);
  if (name == "EqualFields") return values_.equalFields(args[0], args[1], type);
  if (name == "HashFields") return values_.hashFields(args[0], type);
  if (name == "ShowFields") return type->is(TypeKind::Tuple) ? values_.showTuple(args[0], type) : nameOf(type);
  if (name == "IsSmallZero") return isSmallZero(args[0]);
  if (name == "NumberOf") return resize(args[0], ir::intType);
  if (name == "ShowEnum") return values_.showEnum(args[0], type, false);
  if (name == "ShowAsFlags") return values_.showEnum(args[0], type, true);
  if (name == "RequireExactArray") {
    objects_.requireExactArray(args[0], type);
    return {};
  }
  fail(blame_, "funarg's library calls the unknown intrinsic " + quote(name));
}

Atom Intrinsics::integerIn(Atom object) {
  return functions_.callHelper(
      "integerIn", program_.objectType, program_.longType, {object}, [this](const Atoms& args) {
        const auto refuse = [&] {
          functions_.raise("InvalidCastException", "Unable to cast the object to type 'System.IConvertible'.");
          return Atom::ofInt(0);
        };
        const auto isInteger = [](const Type* type) { return type->isIntegral() || type->is(TypeKind::Enum); };
        const auto widen = [&](const Type*, Atom value) { return resize(value, ir::intType); };
        return objects_.dispatch(args[0], program_.objectType, isInteger, program_.longType, widen, refuse);
      });
}

/// Whether it holds no reference, fits a register of 1 to 16 bytes exactly, and has no bit set.
Atom Intrinsics::isSmallZero(Atom value) {
  ir::Layouts layouts(module.types, ir::Layout::Clr);
  const ir::TypeId type = module.typeOf(value);
  const uint32_t bytes = ir::placeClrFields(layouts, module.types, {type}, 0).end;
  if (bytes > 16 || !std::has_single_bit(bytes) || llvm::is_contained(layouts.value(type).slots, ir::Slot::Pointer))
    return Atom::ofBool(false);
  return hasNoBitSet(value);
}

Atom Intrinsics::hasNoBitSet(Atom value) {
  const ir::TypeId type = module.typeOf(value);
  if (ir::isFloat(type))
    return hasNoBitSet(prim(type == ir::floatType ? ir::intType : ir::int32Type, PrimOp::Reinterpret, {value}));
  if (module.types.as<ir::Primitive>(type)) return test(PrimOp::Eq, {value, Atom::zero(type)});
  Atom all = Atom::ofBool(true);
  for (uint32_t index = 0; index < module.types.components(type).size(); ++index)
    all = test(PrimOp::And, {all, hasNoBitSet(getField(value, index))});
  return all;
}

/// `new T()`.
Atom Intrinsics::create(const Type* type) {
  if (type->symbol && !type->symbol->isAbstract)
    for (Function* constructor : program_.membersOf(type->symbol).constructors)
      if (constructor->parameters.empty()) return calls_.construct({constructor, type}, {});
  // Any other reference is the stand-in of a local function that never runs, since the binder checks constraints.
  return zero(type);
}

Atom Intrinsics::clone(Atom value, const Type* exact) {
  if (exact->is(TypeKind::Object)) return objects_.newPlainObject();
  if (boxClassOf(program_, exact) || !exact->is(TypeKind::Class))
    return objects_.convert(value, exact, program_.objectType);
  Atoms fields;
  for (uint32_t index = 0; index < module.types.record(typeOf(exact)).fields.size(); ++index)
    fields.push_back(getField(value, index));
  return objects_.convert(allocate(exact, ir::New{std::move(fields)}), exact, program_.objectType);
}

Atom Intrinsics::memberOfObject(const std::string& name, Atom value, const Type* type) {
  const bool isClone = name == "MemberwiseClone";
  const Type* result = isClone ? program_.objectType : program_.libraryType("Type");
  if (type->is(TypeKind::Nullable) || type->is(TypeKind::Delegate))
    return memberOfObject(name, objects_.convert(value, type, program_.objectType), program_.objectType);
  checkNotNull(value);
  const auto apply = [this, isClone](const Type* exact, Atom plain) {
    return isClone ? clone(plain, exact) : functions_.callLibrary("Type", "Of", {}, {exact});
  };
  if (isSealed(type) && !variance_.isConvertedTo(type)) return apply(type, value);
  return functions_.callHelper(name, type, result, {value}, [=, this](const Atoms& args) {
    const auto never = [&] {
      end(ir::Unreachable{});
      return zero(result);
    };
    const auto isHeld = [&](const Type* exact) { return !type->is(TypeKind::Array) || variance_.holdsObjects(exact); };
    return objects_.dispatch(args[0], type, isHeld, result, apply, never);
  });
}

} // namespace funarg::frontend::csharp

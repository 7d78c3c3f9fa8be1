#include "frontend/csharp/lowering/value_operations.h"

#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/model/convertible.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

using ir::PrimOp;

/// A user's method counts only if it overrides, since the user's classes implement no interfaces.
std::optional<FunctionUse> ValueOperations::findMethod(const Type* type, const std::string& name,
                                                       const Types& parameters) {
  const MemberGroup* members = program_.findMembers(type, name);
  if (!members) return std::nullopt;
  const auto fits = [&](const Parameter& declared, const Type* wanted) {
    return identical(program_.typeOfMember(declared.type, type), wanted);
  };
  for (Function* method : members->methods)
    if (!method->isStatic && (method->isOverride || method->owner->isLibrary) &&
        std::equal(method->parameters.begin(), method->parameters.end(), parameters.begin(), parameters.end(), fits))
      return FunctionUse{method, type};
  return std::nullopt;
}

/// The types of a tuple's elements or a struct's fields.
Types ValueOperations::partTypesOf(const Type* type) {
  if (type->is(TypeKind::Tuple)) return type->arguments;
  Types parts;
  if (type->is(TypeKind::Struct))
    for (const Field* field : program_.membersOf(type->symbol).fields)
      if (!field->isStatic) parts.push_back(program_.typeOfMember(field->type, type)->erased);
  return parts;
}

/// Identity. A delegate is the same object whichever wrapper holds it.
Atom ValueOperations::same(Atom a, Atom b, const Type* type) {
  if (type->isValue()) return Atom::ofBool(false);
  if (type->is(TypeKind::Delegate)) return test(PrimOp::Eq, {delegates_.asFunction(a), delegates_.asFunction(b)});
  if (!type->isDynamic()) return test(PrimOp::Eq, {a, b});
  return functions_.callHelper("same", type, program_.boolType, {a, b}, [this](const Atoms& args) {
    const auto sameObject = [&] { return test(PrimOp::Eq, args); };
    const auto sameAs = [&](const Type* actual, Atom first) -> Atom {
      if (!actual->is(TypeKind::Delegate)) return sameObject();
      return objects_.ifHolds(
          args[1], actual, program_.boolType, [&](const Type*, Atom second) { return same(first, second, actual); },
          sameObject);
    };
    return objects_.dispatch(args[0], program_.boolType, sameAs, sameObject);
  });
}

Atom ValueOperations::equal(Atom a, Atom b, const Type* type) {
  if (type->isIntegral() || type->is(TypeKind::Bool) || type->is(TypeKind::Enum)) return test(PrimOp::Eq, {a, b});
  return functions_.callHelper("equal", type, program_.boolType, {a, b}, [this, type](const Atoms& args) {
    const Type* result = program_.boolType;
    const auto no = [] { return Atom::ofBool(false); };
    const auto secondIsNull = [&] { return objects_.isNull(args[1], type); };
    const auto equalTo = [&](const Type* actual, Atom first) -> Atom {
      const auto both = [&](const Type*, Atom second) { return equalNotNull(first, second, actual); };
      if (!type->isDynamic()) return objects_.unlessNull(args[1], type, result, both, no);
      if (actual->isDynamic()) return test(PrimOp::Eq, args);
      if (const auto method = findMethod(actual, "Equals", {program_.objectType}))
        return calls_.callFunction(*method, {first, args[1]});
      return objects_.ifHolds(args[1], actual, result, both, no);
    };
    return objects_.asActualType(args[0], type, result, equalTo, secondIsNull);
  });
}

Atom ValueOperations::equalNotNull(Atom a, Atom b, const Type* type) {
  if (type->is(TypeKind::Double))
    return test(PrimOp::Or,
                {test(PrimOp::Eq, {a, b}), test(PrimOp::And, {test(PrimOp::Ne, {a, a}), test(PrimOp::Ne, {b, b})})});
  if (type->is(TypeKind::Delegate)) return functions_.callLibrary("Multicast", "Equal", {a, b}, {type});
  if (const auto method = findMethod(type, "Equals", {type})) return calls_.callFunction(*method, {a, b});
  if (const auto method = findMethod(type, "Equals", {program_.objectType}))
    return calls_.callFunction(*method, {a, objects_.toObject(b, type)});
  if (!type->is(TypeKind::Tuple) && !type->is(TypeKind::Struct)) return test(PrimOp::Eq, {a, b});
  Atom all = Atom::ofBool(true);
  const Types parts = partTypesOf(type);
  for (uint32_t index = 0; index < parts.size(); ++index)
    all = branch(
        ir::boolType, all, [&] { return equal(getField(a, index), getField(b, index), parts[index]); },
        [] { return Atom::ofBool(false); });
  return all;
}

Atom ValueOperations::hash(Atom value, const Type* type) {
  return functions_.callHelper("hash", type, program_.intType, {value}, [this, type](const Atoms& args) {
    const auto hashAs = [&](const Type* actual, Atom plain) { return hashNotNull(plain, actual); };
    return objects_.asActualType(args[0], type, program_.intType, hashAs, [] { return int32(0); });
  });
}

Atom ValueOperations::hashNotNull(Atom value, const Type* type) {
  if (type->is(TypeKind::Enum)) type = program_.underlyingType(type);
  if (const auto method = findMethod(type, "GetHashCode", {})) return calls_.callFunction(*method, {value});
  if (type->is(TypeKind::Delegate)) return functions_.callLibrary("Multicast", "Hash", {value}, {type});
  if (type->isReference()) return prim(ir::int32Type, PrimOp::IdentityHash, {value});
  Atom sum = int32(1);
  const Types parts = partTypesOf(type);
  for (const auto& [index, part] : llvm::enumerate(parts))
    sum = prim(ir::int32Type, PrimOp::Add,
               {prim(ir::int32Type, PrimOp::Mul, {sum, int32(486'187'739)}), hash(getField(value, index), part)});
  return sum;
}

Atom ValueOperations::compare(Atom a, Atom b, const Type* type) {
  return functions_.callHelper("compare", type, program_.intType, {a, b}, [this, type](const Atoms& args) {
    const Type* result = program_.intType;
    const auto unlessSecondIsNull = [&](Handler then, int ifNull) {
      return objects_.unlessNull(args[1], type, result, then, [&] { return int32(ifNull); });
    };
    const auto compareAs = [&](const Type* actual, Atom first) {
      const auto both = [&](const Type* held, Atom second) {
        return compareNotNull(first, objects_.convert(second, held, actual), actual);
      };
      return unlessSecondIsNull(both, 1);
    };
    const auto firstIsNull = [&] { return unlessSecondIsNull([](const Type*, Atom) { return int32(-1); }, 0); };
    return objects_.asActualType(args[0], type, result, compareAs, firstIsNull);
  });
}

Atom ValueOperations::compareNotNull(Atom a, Atom b, const Type* type) {
  if (type->is(TypeKind::Enum)) type = program_.underlyingType(type);
  if (const auto method = findMethod(type, "CompareTo", {type})) return calls_.callFunction(*method, {a, b});
  Atom order = int32(0);
  if (!type->is(TypeKind::Tuple)) raise("InvalidOperationException", "Failed to compare two elements in the array.");
  for (uint32_t index = 0; type->is(TypeKind::Tuple) && index < type->arguments.size(); ++index)
    order = branch(
        ir::int32Type, test(PrimOp::Eq, {order, int32(0)}),
        [&] { return compare(getField(a, index), getField(b, index), type->arguments[index]); }, [&] { return order; });
  return order;
}

/// Null for null.
Atom ValueOperations::show(Atom value, const Type* type) {
  if (type == program_.stringType) return value;
  if (type->isNumeric()) return showNotNull(value, type);
  // An enum's `ToString` is inherited from a class, so .NET boxes the value to call it.
  if (type->is(TypeKind::Enum)) emit(representation_.boxOf(type), ir::New{{value}});
  return functions_.callHelper("show", type, program_.stringType, {value}, [this, type](const Atoms& args) {
    const auto showAs = [&](const Type* actual, Atom plain) { return showNotNull(plain, actual); };
    const auto null = [] { return Atom::zero(ir::textType); };
    return objects_.asActualType(args[0], type, program_.stringType, showAs, null);
  });
}

Atom ValueOperations::showNotNull(Atom value, const Type* type) {
  if (const auto method = findMethod(type, "ToString", {})) return calls_.callFunction(*method, {value});
  if (type->is(TypeKind::Enum)) return showEnum(value, type, type->symbol->parts.front()->modifiers.attributes.isFlags);
  if (isException(type))
    return show(objects_.convert(value, type, program_.libraryType("Exception")), program_.libraryType("Exception"));
  if (type->is(TypeKind::Delegate)) objects_.requireExactType(type);
  if (!type->is(TypeKind::Tuple)) return text(runtimeNameOf(type));
  Atoms pieces;
  for (const auto& [index, element] : llvm::enumerate(type->arguments)) {
    pieces.push_back(text(index == 0 ? "(" : ", "));
    pieces.push_back(show(getField(value, index), element));
  }
  pieces.push_back(text(")"));
  return expressions_.concatenateAll(std::move(pieces));
}

/// A value that is no member is a number, or `asFlags` the members that add up to it.
Atom ValueOperations::showEnum(Atom value, const Type* type, bool asFlags) {
  const ir::LabelId found = module.newLabel();
  const auto search = [&] {
    Atoms names;
    Atoms bits;
    std::vector<Field*> members = program_.membersOf(type->symbol).fields;
    const auto valueOf = [&](Field* member) { return *member->constant->constant<int64_t>(); };
    llvm::stable_sort(members, [&](Field* a, Field* b) {
      return static_cast<uint64_t>(valueOf(a)) < static_cast<uint64_t>(valueOf(b));
    });
    for (Field* member : members) {
      names.push_back(text(member->name));
      bits.push_back(Atom::ofInt(valueOf(member)));
      when(test(PrimOp::Eq, {value, Atom::ofInt(valueOf(member), typeOf(type))}),
           [&] { end(ir::Break{found, names.back()}); });
    }
    if (!asFlags) return show(value, program_.underlyingType(type));
    const auto table = [&](ir::TypeId element, const Atoms& elements) {
      return expressions_.uncounted([&] { return emit(module.types.array(element), ir::ArrayOf{elements}); });
    };
    return functions_.callLibrary("Compiler", "ShowFlags",
                                  {resize(value, ir::intType), table(ir::intType, bits), table(ir::textType, names)});
  };
  return emit(ir::textType, ir::Nested{found, block(search)});
}

Atom ValueOperations::appendValue(const Atoms& args, const Type* type) {
  const auto appendAs = [this](const Type* actual, Atom plain, const Atoms& given) {
    if (given.size() > 1) {
      if (const auto method = findMethod(actual, "AppendTo", {program_.stringType}))
        return calls_.callFunction(*method, {plain, given[1]});
      if (actual->is(TypeKind::Enum))
        return functions_.callLibrary("Compiler", "AppendEnum", {plain, given[1]}, {actual});
    }
    if (const auto method = findMethod(actual, "AppendTo", {})) return calls_.callFunction(*method, {plain});
    return functions_.callLibrary("Runtime", "AppendText", {showNotNull(plain, actual)});
  };
  if (type == program_.stringType) return functions_.callLibrary("Runtime", "AppendText", {args[0]});
  if (!type->admitsNull() && !type->is(TypeKind::Enum)) return appendAs(type, args[0], args);
  const char* name = args.size() > 1 ? "appendFormatted" : "append";
  return functions_.callHelper(name, type, program_.voidType, args, [this, type, appendAs](const Atoms& params) {
    const auto then = [&](const Type* actual, Atom plain) { return appendAs(actual, plain, params); };
    return objects_.asActualType(params[0], type, program_.voidType, then, [] { return Atom(); });
  });
}

} // namespace funarg::frontend::csharp

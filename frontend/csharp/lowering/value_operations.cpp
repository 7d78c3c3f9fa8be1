#include "frontend/csharp/lowering/value_operations.h"

#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/intrinsics.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/virtual_calls.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"

namespace funarg::frontend::csharp {

using ir::PrimOp;

namespace {

int64_t valueOf(const Field* enumMember) { return *enumMember->constant->constant<int64_t>(); }

} // namespace

FunctionUse ValueOperations::methodOf(const Type* owner, const std::string& name) {
  return {*llvm::find_if(program_.findMembers(owner, name)->methods,
                         [](const Function* method) { return !method->isStatic; }),
          owner};
}

bool ValueOperations::inheritsFromObject(const Type* type, const std::string& name) {
  const Callee callee = virtuals_.resolve(methodOf(program_.objectType, name), type, nullptr);
  return !callee.isVirtual && callee.use.owner == program_.objectType;
}

/// The types of a tuple's elements or a struct's fields.
Types ValueOperations::partTypesOf(const Type* type) {
  if (type->is(TypeKind::Tuple)) return type->arguments;
  Types parts;
  for (const Field* field : program_.membersOf(type->symbol).fields)
    if (!field->isStatic) parts.push_back(typeOfMember(field->type, type)->erased);
  return parts;
}

/// Identity. A delegate is the same object whichever box holds it.
Atom ValueOperations::same(Atom a, Atom b, const Type* type) {
  if (type->isValue()) return Atom::ofBool(false);
  if (type->is(TypeKind::Delegate)) return test(PrimOp::Eq, {delegates_.asFunction(a), delegates_.asFunction(b)});
  return isSubtype(program_.types.anyDelegate, type) ? functions_.callLibrary("Compiler", "SameObject", {a, b})
                                                     : test(PrimOp::Eq, {a, b});
}

Atom ValueOperations::equal(Atom a, Atom b, const Type* type) {
  if (type->isIntegral() || type->is(TypeKind::Bool) || type->is(TypeKind::Enum)) return test(PrimOp::Eq, {a, b});
  return functions_.callHelper("equal", type, program_.boolType, {a, b}, [this, type](const Atoms& args) {
    const Type* result = program_.boolType;
    const auto equalTo = [&](const Type* plain, Atom first) {
      const auto both = [&](const Type*, Atom second) { return equalNotNull(first, second, plain); };
      return objects_.unlessNull(args[1], type, result, both, [] { return Atom::ofBool(false); });
    };
    return objects_.unlessNull(args[0], type, result, equalTo, [&] { return objects_.isNull(args[1], type); });
  });
}

Atom ValueOperations::equalNotNull(Atom a, Atom b, const Type* type) {
  if (type->isReal())
    return test(PrimOp::Or,
                {test(PrimOp::Eq, {a, b}), test(PrimOp::And, {test(PrimOp::Ne, {a, a}), test(PrimOp::Ne, {b, b})})});
  if (type->kind <= TypeKind::Enum) return test(PrimOp::Eq, {a, b});
  if (type->is(TypeKind::Delegate)) return functions_.callLibrary("Multicast", "Equal", {a, b}, {type});
  if (type->is(TypeKind::Tuple)) return equalFields(a, b, type);
  if (const Type* equatable = program_.libraryType("IEquatable", {type}); isSubtype(type, equatable))
    return calls_.callMethod(methodOf(equatable, "Equals"), a, type, {b});
  if (inheritsFromObject(type, "Equals")) return test(PrimOp::Eq, {a, b});
  return calls_.callMethod(methodOf(program_.objectType, "Equals"), a, type,
                           {objects_.convert(b, type, program_.objectType)});
}

Atom ValueOperations::equalFields(Atom a, Atom b, const Type* type) {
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
    const auto hashAs = [&](const Type* plain, Atom held) { return hashNotNull(held, plain); };
    return objects_.unlessNull(args[0], type, program_.intType, hashAs, [] { return int32(0); });
  });
}

Atom ValueOperations::hashNotNull(Atom value, const Type* type) {
  if (type->is(TypeKind::Enum)) type = program_.underlyingType(type);
  if (type->is(TypeKind::Delegate)) return functions_.callLibrary("Multicast", "Hash", {value}, {type});
  if (type->is(TypeKind::Tuple)) return hashFields(value, type);
  if (inheritsFromObject(type, "GetHashCode")) return prim(ir::int32Type, PrimOp::IdentityHash, {value});
  return calls_.callMethod(methodOf(program_.objectType, "GetHashCode"), value, type, {});
}

Atom ValueOperations::hashFields(Atom value, const Type* type) {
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
    const auto compareAs = [&](const Type* plain, Atom first) {
      return unlessSecondIsNull([&](const Type*, Atom second) { return compareNotNull(first, second, plain); }, 1);
    };
    const auto firstIsNull = [&] { return unlessSecondIsNull([](const Type*, Atom) { return int32(-1); }, 0); };
    return objects_.unlessNull(args[0], type, result, compareAs, firstIsNull);
  });
}

Atom ValueOperations::compareNotNull(Atom a, Atom b, const Type* type) {
  if (type->is(TypeKind::Enum)) type = program_.underlyingType(type);
  if (type->is(TypeKind::Tuple)) {
    Atom order = int32(0);
    for (uint32_t index = 0; index < type->arguments.size(); ++index)
      order = branch(
          ir::int32Type, test(PrimOp::Eq, {order, int32(0)}),
          [&] { return compare(getField(a, index), getField(b, index), type->arguments[index]); },
          [&] { return order; });
    return order;
  }
  if (const Type* comparable = program_.libraryType("IComparable", {type}); isSubtype(type, comparable))
    return calls_.callMethod(methodOf(comparable, "CompareTo"), a, type, {b});
  return functions_.callLibrary(
      "Compiler", "CompareObjects",
      {objects_.convert(a, type, program_.objectType), objects_.convert(b, type, program_.objectType)});
}

/// Null for null.
Atom ValueOperations::show(Atom value, const Type* type) {
  if (type == program_.stringType) return value;
  if (!type->admitsNull()) return showNotNull(value, type);
  return functions_.callHelper("show", type, program_.stringType, {value}, [this, type](const Atoms& args) {
    const auto showAs = [&](const Type* plain, Atom held) { return showNotNull(held, plain); };
    return objects_.unlessNull(args[0], type, program_.stringType, showAs, [] { return Atom::zero(ir::textType); });
  });
}

Atom ValueOperations::showNotNull(Atom value, const Type* type) {
  if (type->is(TypeKind::Tuple))
    return functions_.callHelper("showTuple", type, program_.stringType, {value},
                                 [this, type](const Atoms& args) { return showTuple(args[0], type); });
  if (inheritsFromObject(type, "ToString") || (type->is(TypeKind::Delegate) && !variance_.isConvertedTo(type)))
    return intrinsics_.nameOf(type);
  return calls_.callMethod(methodOf(program_.objectType, "ToString"), value, type, {});
}

Atom ValueOperations::showTuple(Atom value, const Type* type) {
  Atoms pieces;
  for (const auto& [index, element] : llvm::enumerate(type->arguments)) {
    pieces.push_back(text(index == 0 ? "(" : ", "));
    pieces.push_back(show(getField(value, index), element));
  }
  pieces.push_back(text(")"));
  return expressions_.concatenateAll(std::move(pieces));
}

std::vector<Field*> ValueOperations::enumMembersOf(const Type* type) {
  program_.libraryBinder->bindFields(*type->symbol);
  std::vector<Field*> members = program_.membersOf(type->symbol).fields;
  llvm::stable_sort(members, [](const Field* a, const Field* b) {
    return static_cast<uint64_t>(valueOf(a)) < static_cast<uint64_t>(valueOf(b));
  });
  return members;
}

Atom ValueOperations::enumTable(const Type* type, bool ofNames) {
  Atoms entries;
  for (const Field* member : enumMembersOf(type))
    entries.push_back(ofNames ? text(member->name) : Atom::ofInt(valueOf(member), typeOf(type)));
  return expressions_.arrayOf(program_.types.array(ofNames ? program_.stringType : type), std::move(entries));
}

Atom ValueOperations::showEnum(Atom value, const Type* type, bool asFlags) {
  asFlags |= type->symbol->parts.front()->modifiers.attributes.isFlags;
  return functions_.callHelper(
      asFlags ? "showFlags" : "showEnum", type, program_.stringType, {value}, [=, this](const Atoms& args) {
        for (const Field* member : enumMembersOf(type))
          when(test(PrimOp::Eq, {args[0], Atom::ofInt(valueOf(member), typeOf(type))}),
               [&] { end(ir::Return{text(member->name)}); });
        const auto asNumber = [&] { return show(args[0], program_.underlyingType(type)); };
        if (!asFlags) return asNumber();
        const Atom names = functions_.callLibrary("Enum", "JoinFlags", args, {type});
        return objects_.unlessNull(
            names, program_.stringType, program_.stringType, [](const Type*, Atom joined) { return joined; }, asNumber);
      });
}

/// The library's types that .NET formats in place have a method that writes to the scratch buffer.
std::optional<FunctionUse> ValueOperations::appenderOf(const Type* type, size_t parameterCount) {
  const MemberGroup* group = type->symbol && type->symbol->isLibrary ? program_.findMembers(type, "AppendTo") : nullptr;
  for (Function* method : group ? group->methods : std::vector<Function*>{})
    if (method->parameters.size() == parameterCount) return FunctionUse{method, type};
  return std::nullopt;
}

Atom ValueOperations::appendNotNull(Atom value, const Type* type, std::optional<Atom> format) {
  const auto appendText = [&](Atom shown) { return functions_.callLibrary("Runtime", "AppendText", {shown}); };
  if (type->is(TypeKind::Enum))
    return format ? functions_.callLibrary("Enum", "Append", {value, *format}, {type})
                  : appendText(showEnum(value, type, false));
  if (const auto appender = format ? appenderOf(type, 1) : std::nullopt)
    return calls_.callMethod(*appender, value, type, {*format});
  if (const auto appender = appenderOf(type, 0)) return calls_.callMethod(*appender, value, type, {});
  const Type* formattable = program_.libraryType("IFormattable");
  if (!isSubtype(type, formattable)) return appendText(showNotNull(value, type));
  const Atoms args{format.value_or(Atom::zero(ir::textType)), Atom::zero(ir::objectType)};
  return appendText(calls_.callMethod(methodOf(formattable, "ToString"), value, type, args));
}

Atom ValueOperations::appendValue(const Atoms& args, const Type* type) {
  const auto formatIn = [](const Atoms& given) { return given.size() > 1 ? std::optional(given[1]) : std::nullopt; };
  if (type == program_.stringType) return functions_.callLibrary("Runtime", "AppendText", {args[0]});
  if (!type->admitsNull()) return appendNotNull(args[0], type, formatIn(args));
  return functions_.callHelper(
      args.size() > 1 ? "appendFormatted" : "append", type, program_.voidType, args, [=, this](const Atoms& params) {
        const auto appendAs = [&](const Type* known, Atom value) {
          return appendNotNull(value, known, formatIn(params));
        };
        const auto formatsItself = [&](const Type* exact) {
          return appenderOf(exact, 0) || isSubtype(exact, program_.libraryType("IFormattable"));
        };
        const auto append = [&](const Type* plain, Atom value) {
          if (isSealed(plain)) return appendAs(plain, value);
          return objects_.dispatch(value, plain, formatsItself, program_.voidType, appendAs, [&] {
            return functions_.callLibrary("Runtime", "AppendText", {showNotNull(value, plain)});
          });
        };
        return objects_.unlessNull(params[0], type, program_.voidType, append, [] { return Atom(); });
      });
}

} // namespace funarg::frontend::csharp

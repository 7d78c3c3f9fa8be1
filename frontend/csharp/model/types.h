// C#'s types. They are interned, so equal types are one object.
#pragma once

#include "ir/types.h"
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace funarg::frontend::csharp {

struct Type;
struct TypeSymbol;
class TypePool;
using Types = std::vector<const Type*>;

// clang-format off
enum class TypeKind : uint8_t {
  Void,
  Address, // What `ref` passes. Only the typed tree has it: no signature does.
  Bool,
  SByte, Byte, Short, UShort, Char, Int, UInt, Long, ULong, Float, Double,
  Enum, Nullable, Tuple, Struct,
  Parameter,
  String, Object, Array, Class, Interface, Delegate,
  Unknown, // What an error leaves, or a type that the program's files do not declare. It converts to and from anything.
};
// clang-format on

struct TypeParameter {
  std::string name;
  bool isCovariant = false;
  bool isContravariant = false;
  bool isReference = false; ///< By its constraints, as are the rest.
  bool isValue = false;
  bool hasConstructor = false;
  Types bounds;
};

struct Type {
  TypeKind kind;
  TypeSymbol* symbol =
      nullptr; ///< Where its members are declared. Null for void, addresses, parameters and long tuples.
  const TypeParameter* parameter = nullptr;
  Types arguments;                ///< Type arguments, those of enclosing classes first, or the types of elements.
  std::vector<std::string> names; ///< Of a tuple's elements, or empty.
  const Type* erased = nullptr;   ///< This type with no tuple names in it, which is all that remains at run time.
  bool isOpen = false;            ///< Whether it mentions a type parameter.
  size_t size = 1;                ///< The number of types in it, written out.

  TypePool* pool = nullptr;
  bool mentionsUnknown = false;

  bool is(TypeKind other) const { return kind == other; }
  bool isIntegral() const { return kind >= TypeKind::SByte && kind <= TypeKind::ULong; }
  bool isReal() const { return is(TypeKind::Float) || is(TypeKind::Double); }
  /// `decimal` is not: it is a struct of the library.
  bool isNumeric() const { return isIntegral() || isReal(); }
  bool isValue() const { return parameter ? parameter->isValue : kind >= TypeKind::Bool && kind < TypeKind::Parameter; }
  bool isReference() const { return parameter ? parameter->isReference : kind > TypeKind::Parameter; }
  bool admitsNull() const { return isReference() || is(TypeKind::Nullable); }
  /// Of an array, an address or a nullable type.
  const Type* element() const { return arguments.front(); }
  const Type* withoutNullable() const { return is(TypeKind::Nullable) ? element() : this; }
};

inline bool identical(const Type* a, const Type* b) { return a->erased == b->erased; }

/// The values of an integer type.
struct IntegerRange {
  int64_t lowest;
  uint64_t highest;

  bool contains(IntegerRange other) const { return lowest <= other.lowest && highest >= other.highest; }
};

IntegerRange rangeOf(const Type* integer);
/// The IR's type for a bool or a number.
ir::TypeId primitiveOf(const Type* type);

/// As it is written in C#, such as `List<int>`.
std::string nameOf(const Type* type);
/// As `nameOf`, with the classes that it is nested in and the names of tuple elements, for writing code.
std::string spellingOf(const Type* type);
/// As `nameOf`, in quotes.
std::string quote(const Type* type);
/// As .NET prints it, such as ``System.Collections.Generic.List`1[System.Int32]``.
std::string runtimeNameOf(const Type* type);
/// As `Type.Name` gives it, such as ``List`1``.
std::string shortRuntimeNameOf(const Type* type);

using Substitution = std::map<const TypeParameter*, const Type*>;

class TypePool {
public:
  const Type* voidType() { return intern({TypeKind::Void}); }
  const Type* named(TypeSymbol* symbol, Types arguments = {});
  const Type* parameter(const TypeParameter* parameter) { return intern({TypeKind::Parameter, nullptr, parameter}); }
  const Type* array(const Type* element) { return named(vector, {element}); }
  const Type* address(const Type* target) { return intern({TypeKind::Address, nullptr, nullptr, {target}}); }
  const Type* tuple(Types elements, std::vector<std::string> names = {});
  const Type* substitute(const Type* type, const Substitution& substitution);

  // What the library declares for the types that the language builds in.
  TypeSymbol* vector = nullptr;
  std::map<size_t, TypeSymbol*> tuples; ///< By their number of elements.
  const Type *object = nullptr, *valueType = nullptr, *anyEnum = nullptr, *anyDelegate = nullptr;

  bool hasUnknownTypes = false;

private:
  const Type* intern(Type type);

  using Key = std::tuple<TypeKind, TypeSymbol*, const TypeParameter*, Types, std::vector<std::string>>;
  std::map<Key, std::unique_ptr<Type>> types_;
};

} // namespace funarg::frontend::csharp

// C#'s types. They are interned, so equal types are one object.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace funarg::frontend::csharp {

struct TypeSymbol;

// clang-format off
enum class TypeKind : uint8_t {
  Void, Bool,
  Byte, Char, Int, Long, Double, // From narrow to wide.
  Enum, Nullable, Tuple, Struct,
  Parameter,
  String, Object, AnyDelegate, Array, Class, Delegate,
};
// clang-format on

struct TypeParameter {
  std::string name;
  bool isCovariant = false;
  bool isContravariant = false;
  bool isReference = false; ///< By its constraints, as are the rest.
  bool isValue = false;
  bool isDelegate = false;
  bool isEnum = false;
};

struct Type;
using Types = std::vector<const Type*>;

struct Type {
  TypeKind kind;
  TypeSymbol* symbol = nullptr; ///< Where its members are declared. Null for void, arrays, tuples and parameters.
  const TypeParameter* parameter = nullptr;
  Types arguments;                ///< Type arguments, those of enclosing classes first, or the types of elements.
  std::vector<std::string> names; ///< Of a tuple's elements, or empty.
  const Type* erased = nullptr;   ///< This type with no tuple names in it, which is all that remains at run time.
  bool isOpen = false;            ///< Whether it mentions a type parameter.
  size_t size = 1;                ///< The number of types in it, written out.

  bool is(TypeKind other) const { return kind == other; }
  bool isIntegral() const { return kind >= TypeKind::Byte && kind <= TypeKind::Long; }
  bool isNumeric() const { return kind >= TypeKind::Byte && kind <= TypeKind::Double; }
  bool isValue() const { return parameter ? parameter->isValue : kind < TypeKind::Parameter; }
  bool isReference() const { return parameter ? parameter->isReference : kind > TypeKind::Parameter; }
  bool admitsNull() const { return isReference() || is(TypeKind::Nullable); }
  /// Whether values of other types are stored in it along with their types.
  bool isDynamic() const { return is(TypeKind::Object) || is(TypeKind::AnyDelegate); }
  /// Of an array or a nullable type.
  const Type* element() const { return arguments.front(); }
  const Type* withoutNullable() const { return is(TypeKind::Nullable) ? element() : this; }
};

inline bool identical(const Type* a, const Type* b) { return a->erased == b->erased; }

/// As it is written in C#, such as `List<int>`.
std::string nameOf(const Type* type);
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
  const Type* array(const Type* element) { return intern({TypeKind::Array, nullptr, nullptr, {element}}); }
  const Type* tuple(Types elements, std::vector<std::string> names = {});
  const Type* substitute(const Type* type, const Substitution& substitution);

private:
  const Type* intern(Type type);

  using Key = std::tuple<TypeKind, TypeSymbol*, const TypeParameter*, Types, std::vector<std::string>>;
  std::map<Key, std::unique_ptr<Type>> types_;
};

} // namespace funarg::frontend::csharp

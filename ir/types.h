// The IR's monomorphic types. Tuples, arrays and functions are structural; records and variants are nominal.
// Every type has a zero value, which is all zero bits: 0, null, or an unboxed aggregate of zeroes in its first case.
#pragma once

#include "ir/origin.h"

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace funarg::ir {

enum class Primitive : uint8_t {
  Bool,
  Byte,    ///< 8 bits, unsigned.
  Char,    ///< 16 bits, unsigned.
  UInt32,  ///< 32 bits, unsigned.
  UInt64,  ///< 64 bits, unsigned.
  Int8,    ///< 8 bits, signed.
  Int16,   ///< 16 bits, signed.
  Int32,   ///< 32 bits, signed.
  Int,     ///< 64 bits, signed.
  Float32, ///< An IEEE single. A constant holds the bits of the double that has its value.
  Float,   ///< An IEEE double.
  Str,     ///< Immutable bytes, compared by value.
  Text,    ///< An array of `Char` that is laid out as a .NET string and can be written as a literal.
  Object,  ///< Null, a text, or any record object or array that was made with a class. See `Cast`.
};

/// What an object is for, which is how its allocations are reported.
enum class ObjectKind : uint8_t { Closure, Environment, Cell, Data };

struct TupleType {
  std::vector<TypeId> elements;
};

struct ArrayType {
  TypeId element;
};

struct FunctionType {
  std::vector<TypeId> params;
  TypeId result;
};

/// Where a variable, a global, a field or an element is. It keeps its object alive, and moves with it. Only variables,
/// parameters and results have such a type: no field, element, payload or global does, no lambda captures one, and no
/// address leads to another.
struct AddressType {
  TypeId target;
};

enum class FieldRole : uint8_t {
  Value,    ///< The program's own field, a captured variable, or a cache.
  Receiver, ///< In a closure or an environment: a method's receiver.
  Link,     ///< In a closure or an environment: the record that holds the captures that it does not.
  Saved,    ///< In a state machine: a variable of the user's suspended function.
};

struct Field {
  std::string name;
  TypeId type;
  Origin where; ///< Its declaration, or that of the variable that it holds.
  FieldRole role = FieldRole::Value;
};

enum class RecordForm : uint8_t {
  Object,   ///< A reference to an object with identity and assignable fields.
  Value,    ///< The fields themselves, like a tuple with names. Immutable, and never allocated.
  Closure,  ///< An object that also holds a code pointer. Every `Bind` of one such type names the same function.
  Delegate, ///< A closure whose fields, up to five words, fit in the 64 bytes of a .NET delegate.
};

struct RecordType {
  std::string name;
  std::vector<Field> fields;
  RecordForm form = RecordForm::Object;
  ObjectKind kind = ObjectKind::Data;
  Origin where; ///< A closure's function, an environment's scope, or a cell's variable.
  /// The record object that this one extends, or none. Its fields are repeated as the first of `fields`, and lie at the
  /// same offsets. So a value of a record type may really be an object of a type that extends it.
  TypeId base;
  bool startsOnWord = false; ///< Its own fields leave the rest of the base's last word empty.

  bool holdsCode() const { return form == RecordForm::Closure || form == RecordForm::Delegate; }
};

struct Case {
  std::string name;
  std::vector<TypeId> payload;
};

enum class VariantForm : uint8_t {
  Boxed,   ///< A reference to an immutable object of kind `Data`. A case with no payload allocates nothing.
  Unboxed, ///< A tag, unless there is only one case, beside the payload. It may not contain itself by value.
  /// A reference that is its own payload, so making one allocates nothing and the object's header tells the case.
  /// Each case holds one non-null record object, array or text, and no two hold the same type. The first case may
  /// instead hold nothing, and is then the null reference. What a case holds is never extended or made with a class.
  Union,
};

struct VariantType {
  std::string name;
  std::vector<Case> cases;
  VariantForm form = VariantForm::Boxed;
};

using Type = std::variant<Primitive, TupleType, ArrayType, FunctionType, RecordType, VariantType, AddressType>;

// Every table starts with these.
inline constexpr TypeId boolType{0}, byteType{1}, charType{2}, uint32Type{3}, uint64Type{4}, int8Type{5}, int16Type{6},
    int32Type{7}, intType{8}, float32Type{9}, floatType{10}, strType{11}, textType{12}, objectType{13}, unitType{14};

/// A module's types. Two types are the same exactly when their ids are. Names are hints and need not be unique.
class TypeTable {
public:
  TypeTable();

  TypeId tuple(std::vector<TypeId> elements);
  TypeId array(TypeId element);
  TypeId address(TypeId target);
  TypeId function(std::vector<TypeId> params, TypeId result);
  /// Adds a nominal type. A recursive one is added empty and filled in through `record` or `variant`.
  TypeId add(RecordType record) { return types_.add(std::move(record)); }
  TypeId add(VariantType variant) { return types_.add(std::move(variant)); }

  const Type& operator[](TypeId id) const { return types_[id]; }
  template <class T> const T* as(TypeId id) const { return std::get_if<T>(&types_[id]); }
  RecordType& record(TypeId id) { return std::get<RecordType>(types_[id]); }
  const RecordType& record(TypeId id) const { return std::get<RecordType>(types_[id]); }
  VariantType& variant(TypeId id) { return std::get<VariantType>(types_[id]); }
  const VariantType& variant(TypeId id) const { return std::get<VariantType>(types_[id]); }
  const FunctionType& signature(TypeId id) const { return std::get<FunctionType>(types_[id]); }
  uint32_t size() const { return types_.size(); }
  std::vector<TypeId> ids() const { return types_.ids(); }

  /// Whether a value of this type is one pointer, possibly null. A fat function has its code beside that.
  bool isReference(TypeId id) const;
  /// The type of a record's field or a tuple's element.
  TypeId fieldType(TypeId aggregate, uint32_t index) const;
  /// The element type of an array, `Byte` for a str, `Char` for a text, and otherwise none.
  TypeId elementType(TypeId sequence) const;
  /// The types that `id` is directly made of, in order: elements, fields, each case's payload, or parameters and
  /// then the result.
  std::vector<TypeId> components(TypeId id) const;

  /// Whether a function value is a pair of a closure and a code pointer, so that no closure holds its code.
  bool functionsAreFat = false;

private:
  TypeId intern(Type type, std::vector<TypeId> components);

  Table<TypeId, Type> types_;
  std::map<std::pair<size_t, std::vector<TypeId>>, TypeId> structural_;
};

constexpr bool isInteger(TypeId type) { return type >= byteType && type <= intType; }
constexpr bool isUnsigned(TypeId type) { return type >= byteType && type <= uint64Type; }
constexpr bool isFloat(TypeId type) { return type == float32Type || type == floatType; }
constexpr bool isNumber(TypeId type) { return isInteger(type) || isFloat(type); }
/// Whether its values hold no reference that a program can make to an object of its own: unit, or a primitive type
/// other than `Object`.
constexpr bool isPrimitiveOrUnit(TypeId type) { return type <= unitType && type != objectType; }

} // namespace funarg::ir

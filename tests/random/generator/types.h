// The source types that the generator writes.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace funarg::test::generator {

struct TypeNode;
/// Two types are the same exactly when their pointers are.
using Type = const TypeNode*;
using TypeList = std::vector<Type>;

/// A record's field or method, or a variant's case.
struct Member {
  std::string name;
  TypeList types; ///< A field's one type, a method's type without `self`, or a case's payload.
  bool isMethod = false;
};

/// A record or a variant. A generic one has the parameter `T`. A variant's first case is not recursive.
struct Declaration {
  std::string name;
  bool isRecord = false;
  bool isGeneric = false;
  std::vector<Member> members;
  bool isValue = false;
  const Declaration* base = nullptr;
  std::vector<std::string> classes; ///< Those that a record is made with, if any.

  bool extends(const Declaration* other) const { return this == other || (base && base->extends(other)); }
};

enum class Kind : uint8_t { Scalar, Parameter, Tuple, Array, Function, Declared, Object, Address };

struct TypeNode {
  Kind kind;
  std::string spelling;
  TypeList parts; ///< Elements, parameters and then the result, or the type argument.
  const Declaration* declaration = nullptr;

  bool isRecord() const { return declaration && declaration->isRecord; }
  bool isRecordObject() const { return isRecord() && !declaration->isValue; }
  bool isVariant() const { return declaration && !declaration->isRecord; }
  TypeList params() const { return {parts.begin(), parts.end() - 1}; }
  Type result() const { return parts.back(); }
};

/// What `T` and `U` stand for. Null is not yet chosen.
using Bindings = std::array<Type, 2>;

class Types {
  // Declared first, since the members below are interned in it.
  std::map<std::string, TypeNode> interned_;

public:
  const Type integer = intern({Kind::Scalar, "int"}), boolean = intern({Kind::Scalar, "bool"}),
             real = intern({Kind::Scalar, "float"}), byte = intern({Kind::Scalar, "byte"}),
             string = intern({Kind::Scalar, "str"}), unit = tuple({}), t = intern({Kind::Parameter, "T"}),
             u = intern({Kind::Parameter, "U"});
  // Only a lowered program has these.
  const Type object = intern({Kind::Object, "object"}), single = intern({Kind::Scalar, "float32"}),
             int32 = intern({Kind::Scalar, "int32"});
  const TypeList otherNumbers{single,
                              int32,
                              intern({Kind::Scalar, "char"}),
                              intern({Kind::Scalar, "uint32"}),
                              intern({Kind::Scalar, "uint64"}),
                              intern({Kind::Scalar, "int8"}),
                              intern({Kind::Scalar, "int16"})};
  std::deque<Declaration> declarations;

  Type tuple(TypeList elements);
  Type array(Type element);
  Type address(Type target);
  Type function(TypeList params, Type result);
  /// `argument` is ignored unless the declaration is generic.
  Type declared(const Declaration& declaration, Type argument);

  /// The members of a record or a variant, with its type argument filled in. Other types have none.
  std::vector<Member> membersOf(Type type);
  Type substitute(Type type, const Bindings& bindings);
  /// Extends `bindings` so that `pattern` becomes `type`, if that can be done.
  bool match(Type pattern, Type type, Bindings& bindings) const;

private:
  Type intern(const TypeNode& node) { return &interned_.try_emplace(node.spelling, node).first->second; }
};

/// The types' spellings with commas between.
std::string spell(const TypeList& types);

} // namespace funarg::test::generator

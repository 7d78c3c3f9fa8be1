// The types of the source language, and their unification.
#pragma once

#include "frontend/lam/limits.h"
#include "frontend/lam/syntax.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::frontend::lam {

/// The outermost form of a type. The primitives are in the order of `ir::Primitive`.
enum class Shape : uint8_t {
  Bool,
  Byte,
  Char,
  UInt32,
  UInt64,
  Int8,
  Int16,
  Int32,
  Int,
  Float32,
  Float,
  Str,
  Text,
  Object,
  Tuple,
  Array,
  Function,
  Record,
  Variant,
  Address,
  Variable
};

/// The shapes that an operation takes, and so those that a type variable may still become.
class Shapes {
public:
  constexpr Shapes(std::initializer_list<Shape> shapes) {
    for (const Shape shape : shapes) bits_ |= 1U << static_cast<unsigned>(shape);
  }
  static constexpr Shapes all() { return Shapes(~0U); }

  constexpr bool contains(Shape shape) const { return (*this & Shapes{shape}).bits_ != 0; }
  constexpr bool isEmpty() const { return bits_ == 0; }
  constexpr Shapes operator&(Shapes other) const { return Shapes(bits_ & other.bits_); }
  constexpr Shapes operator|(Shapes other) const { return Shapes(bits_ | other.bits_); }
  friend constexpr bool operator==(Shapes, Shapes) = default;
  /// "`int`, `float` or `str`"
  std::string describe() const;

private:
  explicit constexpr Shapes(unsigned bits) : bits_(bits) {}
  unsigned bits_ = 0;
};

struct Type {
  Shape shape = Shape::Variable;
  std::vector<Type*> parts; ///< Elements, a record's or variant's arguments, or parameters and then the result.
  const TypeDecl* declaration = nullptr;
  bool isClosed = false; ///< It was made without variables, so nothing need look inside.
  size_t size = 1;       ///< Its parts at any depth when it was made. Only a closed type's cannot grow.

  // Of a variable:
  Type* solution = nullptr;
  Shapes allowed = Shapes::all();
  bool isPinned = false; ///< It is part of a global's type, and so is never generic.
  /// If it was declared as a type parameter: its name, and the list that holds it.
  const Identifier* name = nullptr;
  const std::vector<Identifier>* declaredIn = nullptr;

  bool is(Shape other) const { return shape == other; }
  llvm::ArrayRef<Type*> params() const { return llvm::ArrayRef(parts).drop_back(); }
  Type* result() const { return parts.back(); }
};

/// `type`, or what it has been found to be if it is a variable.
Type* resolve(Type* type);
/// Whether it is a tuple or a value record, whose fields lie wherever it does.
bool isValueAggregate(Type* type);
/// A type as a message shows it, with `_` for what is not known yet.
std::string describe(Type* type);
[[noreturn]] void rejectLargeType(SourceLoc where);

/// Owns types. What takes a position fails there if a type is too large.
class Types {
public:
  Types();

  Type* primitive(Shape shape) { return &types_[static_cast<size_t>(shape)]; }
  Type* primitive(ir::TypeId type) { return &types_[type.index]; }
  Type* unit() { return primitive(ir::unitType); }
  Type* variable(Shapes allowed = Shapes::all());
  std::vector<Type*> variables(size_t count);
  /// The variables that stand for declared type parameters. They unify with no other type.
  std::vector<Type*> parameters(const std::vector<Identifier>& generics);
  Type* make(Shape shape, std::vector<Type*> parts, SourceLoc where, const TypeDecl* declaration = nullptr);
  Type* function(std::vector<Type*> params, Type* result, SourceLoc where);

  /// A fresh variable for each of `generic`, which allows what that one does.
  std::vector<Type*> freshen(llvm::ArrayRef<Type*> generic);
  /// `type` with each of `variables` replaced by the matching one of `arguments`.
  Type* substitute(Type* type, llvm::ArrayRef<Type*> variables, llvm::ArrayRef<Type*> arguments, SourceLoc where);
  /// Makes the two types one, or fails with a message that names both.
  void unify(Type* expected, Type* found, SourceLoc where);
  /// Visits the unsolved variables in `type`, perhaps more than once.
  void forEachVariable(Type* type, SourceLoc where, llvm::function_ref<void(Type*)> visit);

  Effort effort;

private:
  std::deque<Type> types_;
};

/// Narrows `type` to the shapes that `operation` takes, or fails with a message that names them.
void narrow(Type* type, Shapes allowed, std::string_view operation, SourceLoc where);

} // namespace funarg::frontend::lam

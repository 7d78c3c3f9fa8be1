// Conversions between closed types, null, and values whose type is known only at run time.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class DelegateLowering;
class ExpressionLowering;
class FunctionLowering;

/// Takes a value with its type.
using Handler = llvm::function_ref<Atom(const Type*, Atom)>;

class ObjectLowering : LoweringUnit {
public:
  ObjectLowering(const LoweringUnit& unit, DelegateLowering& delegates, ExpressionLowering& expressions,
                 FunctionLowering& functions)
      : LoweringUnit(unit), delegates_(delegates), expressions_(expressions), functions_(functions) {}

  Atom isNull(Atom value, const Type* type);
  /// Gives `then` the value, with the type that is under a nullable one.
  Atom unlessNull(Atom value, const Type* type, const Type* result, Handler then, Fill otherwise);
  Atom convert(Atom value, const Type* from, const Type* to);
  /// As `convert` from `object`, where it cannot fail.
  Atom knownAs(Atom object, const Type* type);
  Atom newPlainObject();

  /// `wanted` may be null, for any type.
  Atom hasType(Atom value, const Type* from, const Type* wanted);
  /// `exact` is one of the instances of `known`.
  Atom isExactly(Atom object, const Type* known, const Type* exact);
  /// Gives `then` the object as its exact type, if `admits` takes that. The function that is being lowered is made
  /// again whenever the program turns out to have more classes.
  Atom dispatch(Atom object, const Type* known, llvm::function_ref<bool(const Type*)> admits, const Type* result,
                Handler then, Fill otherwise);

  /// `value` as an element of an array that holds objects, which must really be an array of some supertype of it.
  Atom asElementOf(Atom array, Atom index, const Type* type, Atom value);
  /// A reference into an array could be used to store anything of its static type.
  void requireExactArray(Atom array, const Type* type);

private:
  Atom toObject(Atom value, const Type* type);
  Atom wrapDelegate(Atom delegate, const Type* type);
  Atom downcast(Atom object, const Type* from, const Type* to);
  Atom unbox(Atom object, const Type* type);
  Atom convertByVariance(Atom value, const Type* from, const Type* to);
  void raiseInvalidCast(Atom object, const Type* from, const Type* to);
  Atom testClass(Atom object, const Type* known, const Type* wanted, bool isExact);
  /// Gives `then` the type that a non-null delegate was made as.
  Atom dispatchDelegate(Atom delegate, const Type* type, const Type* result,
                        llvm::function_ref<Atom(const Type*)> then);

  DelegateLowering& delegates_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
};

} // namespace funarg::frontend::csharp

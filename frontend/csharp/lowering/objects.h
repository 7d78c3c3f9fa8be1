// Conversions between closed types, null, and values whose type is known only at run time.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class CallLowering;
class DelegateLowering;
class ExpressionLowering;
class FunctionLowering;
class Intrinsics;

/// Takes a value with its type.
using Handler = llvm::function_ref<Atom(const Type*, Atom)>;

class ObjectLowering : LoweringUnit {
public:
  ObjectLowering(const LoweringUnit& unit, CallLowering& calls, DelegateLowering& delegates,
                 ExpressionLowering& expressions, FunctionLowering& functions, Intrinsics& intrinsics)
      : LoweringUnit(unit), calls_(calls), delegates_(delegates), expressions_(expressions), functions_(functions),
        intrinsics_(intrinsics) {}

  Atom isNull(Atom value, const Type* type);
  /// Gives `then` the value, with the type that is under a nullable one.
  Atom unlessNull(Atom value, const Type* type, const Type* result, Handler then, Fill otherwise);
  Atom convert(Atom value, const Type* from, const Type* to);
  Atom toObject(Atom value, const Type* type);
  Atom hasType(Atom value, const Type* from, const Type* wanted);
  void requireExactType(const Type* stored);
  Atom ifHolds(Atom object, const Type* type, const Type* result, Handler then, Fill otherwise);
  /// Gives `then` the object as its own type. Only for the body of a helper, which is made again if `object` grows.
  Atom dispatch(Atom object, const Type* result, Handler then, Fill ifNull);
  /// `dispatch` for an `object`, and `unlessNull` for anything else.
  Atom asActualType(Atom value, const Type* type, const Type* result, Handler then, Fill ifNull);

private:
  Atom fromObject(Atom object, const Type* type);
  Atom unbox(Atom object, const Type* type, Fill otherwise);
  bool isInstanceOf(const Type* known, const Type* wanted);
  ir::Arm armFor(uint32_t index, Handler then);

  CallLowering& calls_;
  DelegateLowering& delegates_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  Intrinsics& intrinsics_;
};

} // namespace funarg::frontend::csharp

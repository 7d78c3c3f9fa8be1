// Lowers the bodies of methods, constructors, lambdas and local functions.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class FunctionLowering;
class ObjectLowering;
class Places;
class JumpLowering;
class SuspensionLowering;

class BodyLowering : LoweringUnit {
public:
  BodyLowering(const LoweringUnit& unit, FunctionLowering& functions, JumpLowering& jumps, ObjectLowering& objects,
               Places& places, SuspensionLowering& suspensions)
      : LoweringUnit(unit), functions_(functions), jumps_(jumps), objects_(objects), places_(places),
        suspensions_(suspensions) {}

  /// With its types closed.
  Signature signatureOf(const FunctionUse& use);
  /// `signature` is that of the function as it is represented.
  ir::Block lowerBody(Frame frame, ScopeState* outer, const Signature& signature);
  Frame memberFrame(const FunctionUse& use);
  Frame nestedFrame(const Function& function, const Frame& outer, const Types& typeArguments = {});
  void returnWith(Atom value);
  bool capturesThisInConstructors(const Type* type);
  Atom createdObject();
  Atom* unmadeField(const FieldAccess& access);

private:
  void bindParameters(const Signature& signature);

  FunctionLowering& functions_;
  JumpLowering& jumps_;
  ObjectLowering& objects_;
  Places& places_;
  SuspensionLowering& suspensions_;
};

/// Whether it is a struct's constructor, which takes no receiver and gives the value.
inline bool buildsValue(const Function& function) {
  return function.kind == FunctionKind::Constructor && function.owner->self->isValue();
}

} // namespace funarg::frontend::csharp

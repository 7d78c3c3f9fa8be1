// Lowers the bodies of methods, constructors, lambdas and local functions.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class CallLowering;
class FunctionLowering;
class ObjectLowering;
class Places;
class StatementLowering;

class BodyLowering : LoweringUnit {
public:
  BodyLowering(const LoweringUnit& unit, CallLowering& calls, FunctionLowering& functions, ObjectLowering& objects,
               Places& places, StatementLowering& statements)
      : LoweringUnit(unit), calls_(calls), functions_(functions), objects_(objects), places_(places),
        statements_(statements) {}

  Signature signatureOf(const FunctionUse& use, const Aliases& aliases = {});
  /// `signature` lists the parameters that are not aliases, as they are represented.
  ir::Block lowerBody(Frame frame, ScopeState* outer, const Signature& signature, const Aliases& aliases = {});
  Frame memberFrame(const FunctionUse& use);
  Frame nestedFrame(const Function& function, const Frame& outer, const Types& typeArguments = {});
  void returnWith(Atom value);
  bool capturesThisInConstructors(const Type* type);
  Atom createdObject();
  Atom* unmadeField(const FieldAccess& access);

private:
  void bindParameters(const Signature& signature, const Aliases& aliases);

  CallLowering& calls_;
  FunctionLowering& functions_;
  ObjectLowering& objects_;
  Places& places_;
  StatementLowering& statements_;
};

} // namespace funarg::frontend::csharp

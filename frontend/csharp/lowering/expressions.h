// Lowers expressions other than calls and delegates.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class CallLowering;
class DelegateLowering;
class FunctionLowering;
class ObjectLowering;
class Places;
class SuspensionLowering;
class ValueOperations;

class ExpressionLowering : LoweringUnit {
public:
  ExpressionLowering(const LoweringUnit& unit, BodyLowering& bodies, CallLowering& calls, DelegateLowering& delegates,
                     FunctionLowering& functions, ObjectLowering& objects, Places& places,
                     SuspensionLowering& suspensions, ValueOperations& values)
      : LoweringUnit(unit), bodies_(bodies), calls_(calls), delegates_(delegates), functions_(functions),
        objects_(objects), places_(places), suspensions_(suspensions), values_(values) {}

  Atom lower(const Expr& expr);
  Atoms lower(const Exprs& exprs);
  void discard(const Expr& expr);
  Atom lower(const Literal& node, const Type* type);
  Atom lower(const Conversion& node, const Type* type);
  Atom lower(const Assignment& node);
  Atom lower(const Operation& node, const Type* type);
  Atom lower(const NewArray& node, const Type* type);
  Atom lower(const Concatenation& node);
  Atom concatenateAll(Atoms strings);
  Atom arrayOf(const Type* type, Atoms elements);
  Atom lower(const Sequence& node, bool isDiscarded);
  Atom uncounted(Fill allocate);

private:
  Atom lowerNode(const Expr& expr);
  void discardDelegate(const Expr& expr);
  Atom accessProperty(const PropertyAccess& access, const Expr* value);

  BodyLowering& bodies_;
  CallLowering& calls_;
  DelegateLowering& delegates_;
  FunctionLowering& functions_;
  ObjectLowering& objects_;
  Places& places_;
  SuspensionLowering& suspensions_;
  ValueOperations& values_;
};

} // namespace funarg::frontend::csharp

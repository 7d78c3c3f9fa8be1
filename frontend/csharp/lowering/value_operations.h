// Equality, hashing, order and text for each closed type: what .NET reaches by virtual calls and interfaces.
// All of them accept null.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class CallLowering;
class DelegateLowering;
class ExpressionLowering;
class FunctionLowering;
class ObjectLowering;

class ValueOperations : LoweringUnit {
public:
  ValueOperations(const LoweringUnit& unit, CallLowering& calls, DelegateLowering& delegates,
                  ExpressionLowering& expressions, FunctionLowering& functions, ObjectLowering& objects)
      : LoweringUnit(unit), calls_(calls), delegates_(delegates), expressions_(expressions), functions_(functions),
        objects_(objects) {}

  std::optional<FunctionUse> findMethod(const Type* type, const std::string& name, const Types& parameters);
  Atom same(Atom a, Atom b, const Type* type);
  Atom equal(Atom a, Atom b, const Type* type);
  Atom hash(Atom value, const Type* type);
  Atom compare(Atom a, Atom b, const Type* type);
  Atom show(Atom value, const Type* type);
  Atom showEnum(Atom value, const Type* type, bool asFlags);
  /// `args` is the value, and then its format if it has one.
  Atom appendValue(const Atoms& args, const Type* type);

private:
  Types partTypesOf(const Type* type);
  Atom equalNotNull(Atom a, Atom b, const Type* type);
  Atom hashNotNull(Atom value, const Type* type);
  Atom compareNotNull(Atom a, Atom b, const Type* type);
  Atom showNotNull(Atom value, const Type* type);

  CallLowering& calls_;
  DelegateLowering& delegates_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  ObjectLowering& objects_;
};

} // namespace funarg::frontend::csharp

// Lowers the points at which iterators and async functions suspend.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class ExpressionLowering;
class FunctionLowering;
class Places;

class SuspensionLowering : LoweringUnit {
public:
  SuspensionLowering(const LoweringUnit& unit, BodyLowering& bodies, ExpressionLowering& expressions,
                     FunctionLowering& functions, Places& places)
      : LoweringUnit(unit), bodies_(bodies), expressions_(expressions), functions_(functions), places_(places) {}

  /// Gives a suspending function, whose body has just been opened, the class of its own that it needs.
  void begin();
  Atom lower(const Suspension& node);

private:
  BodyLowering& bodies_;
  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  Places& places_;
  /// A body that is made again must get the same tag, or the classes would never stop growing.
  std::map<std::tuple<ir::FuncId, const Function*, Substitution>, const Type*> machineTags_;
};

} // namespace funarg::frontend::csharp

// Lowers the local functions of a scope as one group, in which each can see the others.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class Places;

class LocalFunctionLowering : LoweringUnit {
public:
  LocalFunctionLowering(const LoweringUnit& unit, BodyLowering& bodies, Places& places)
      : LoweringUnit(unit), bodies_(bodies), places_(places) {}

  ir::VarId localFunction(const FunctionUse& use);
  static void joinGroup(ScopeState& state, ir::Stmt function);
  void finishGroup(ScopeState& state);

private:
  ir::Stmt lowerLocalFunction(ir::VarId name, const FunctionUse& use);
  void startGroup(ScopeState& state);
  const Type* standInFor(const TypeParameter& parameter);
  ir::VarId nameFor(const FunctionUse& use);

  BodyLowering& bodies_;
  Places& places_;
};

} // namespace funarg::frontend::csharp

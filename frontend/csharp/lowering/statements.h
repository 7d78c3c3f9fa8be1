// Lowers statements.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class ExpressionLowering;
class HandlerLowering;
class JumpLowering;
class Places;

class StatementLowering : LoweringUnit {
public:
  StatementLowering(const LoweringUnit& unit, ExpressionLowering& expressions, HandlerLowering& handlers,
                    JumpLowering& jumps, Places& places)
      : LoweringUnit(unit), expressions_(expressions), handlers_(handlers), jumps_(jumps), places_(places) {}

  void lowerStatement(const Stmt& stmt);

private:
  void lowerIf(const If& node);
  void lowerLabelled(const Stmt& stmt, const Label* label);
  ir::Block blockFor(const Stmt* stmt, const Label* label = nullptr);
  void lowerLoop(const Loop& loop);
  ExpressionLowering& expressions_;
  HandlerLowering& handlers_;
  JumpLowering& jumps_;
  Places& places_;
};

} // namespace funarg::frontend::csharp

// Lowers statements.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class ExpressionLowering;
class Places;

class StatementLowering : LoweringUnit {
public:
  StatementLowering(const LoweringUnit& unit, BodyLowering& bodies, ExpressionLowering& expressions, Places& places)
      : LoweringUnit(unit), bodies_(bodies), expressions_(expressions), places_(places) {}

  void lowerStatement(const Stmt& stmt);

private:
  void lowerIf(const If& node);
  void lowerLabelled(const Stmt& stmt, const Label* label);
  ir::Block blockFor(const Stmt* stmt, const Label* label = nullptr);
  void lowerLoop(const Loop& loop);
  ir::LabelId labelFor(const Label* label);

  BodyLowering& bodies_;
  ExpressionLowering& expressions_;
  Places& places_;
};

} // namespace funarg::frontend::csharp

// Lowers `break`, `continue`, `goto` and `return`, which run the `finally` blocks that they leave.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class StatementLowering;

class JumpLowering : LoweringUnit {
public:
  JumpLowering(const LoweringUnit& unit, BodyLowering& bodies, StatementLowering& statements)
      : LoweringUnit(unit), bodies_(bodies), statements_(statements) {}

  /// Says that the statement which `label` ends is about to be lowered.
  void open(const Label* label);
  ir::LabelId labelFor(const Label* label);
  /// The label that jumps to `label` have used, or none.
  ir::LabelId close(const Label* label);
  void jump(const Label* label);
  void returnWith(Atom value);
  /// Lowers statements among which a `goto` may arrive.
  void lowerList(llvm::ArrayRef<Stmt*> list);
  /// Runs `body`, then `cleanup` however the body is left, and then goes on as the body meant to.
  /// `body` gives 0, or a negative number of its own for `cleanup` to look at. That is held in `kept`, if given.
  void withCleanup(Fill body, llvm::function_ref<void(Fill)> cleanup, ir::VarId kept = {});

private:
  void leaveThroughCleanup(const Label* label);
  void lowerUpTo(llvm::ArrayRef<Stmt*> list, llvm::function_ref<void()> start);

  BodyLowering& bodies_;
  StatementLowering& statements_;
};

} // namespace funarg::frontend::csharp

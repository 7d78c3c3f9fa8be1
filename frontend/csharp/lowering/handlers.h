// Lowers `catch` and `finally`. library/Unwinding.cs has the other half: what a `throw` does.
#pragma once

#include "frontend/csharp/lowering/faults.h"
#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class ExpressionLowering;
class FunctionLowering;
class JumpLowering;
class ObjectLowering;
class Places;
class StatementLowering;

class HandlerLowering : LoweringUnit {
public:
  HandlerLowering(const LoweringUnit& unit, ExpressionLowering& expressions, FunctionLowering& functions,
                  JumpLowering& jumps, ObjectLowering& objects, Places& places, StatementLowering& statements)
      : LoweringUnit(unit), expressions_(expressions), functions_(functions), jumps_(jumps), objects_(objects),
        places_(places), statements_(statements) {}

  void lower(const TryCatch& node);
  void lower(const TryFinally& node);
  /// Runs `body`, and gives `handler` any exception that leaves it.
  Atom catchingAll(ir::TypeId type, Fill body, llvm::function_ref<Atom(Atom)> handler);
  /// None if no handler has been lowered.
  const std::optional<FaultThrowers>& faultThrowers() const { return throwers_; }

private:
  using OnException = llvm::function_ref<Atom(Atom)>;

  Atom emitTry(ir::Block body, OnException filter, OnException handler, ir::TypeId type = ir::unitType);
  void lowerInSharedScopes(const TryCatch& node, llvm::ArrayRef<Catch> unentered);
  /// Lowers the body of a `try` whose filter and handler set `state`.
  void lowerGuarded(const Stmt& body, const std::vector<ir::VarId>& state);
  ir::VarId declareSaved(ir::TypeId type);
  void lowerClauses(const TryCatch& node);
  Atom passesFilter(const Catch& clause, Atom exception);
  void runClause(const Catch& clause, Atom exception);
  void bindException(const Catch& clause, Atom exception, bool isNamed);

  ExpressionLowering& expressions_;
  FunctionLowering& functions_;
  JumpLowering& jumps_;
  ObjectLowering& objects_;
  Places& places_;
  StatementLowering& statements_;
  std::optional<FaultThrowers> throwers_;
};

} // namespace funarg::frontend::csharp

#include "frontend/csharp/binding/suspensions.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/machines.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/model/convertible.h"

namespace funarg::frontend::csharp {

Expr* SuspensionBinder::bind(const ast::Await& syntax) {
  Expr* operand = expressions_.bindExpr(*syntax.operand);
  if (operand->type == program.voidType) reject(here, "CS4008", "`void` cannot be awaited");
  if (!operand->type) reject(here, "CS4001", describe(operand) + " cannot be awaited");
  return awaiting(operand);
}

Expr* SuspensionBinder::awaiting(Expr* operand) {
  const Function& function = *context_.function;
  if (function.isQueryClause())
    reject(here, "CS1995", "a query may `await` only in its first source or in that of a `join`");

  if (!function.isAsync)
    reject(here,
           function.isAnonymous()                ? "CS4034"
           : function.result == program.voidType ? "CS4033"
                                                 : "CS4032",
           "`await` needs an async function");
  if (isUnknown(operand)) return unknown({operand});
  if (context_.isInFilter) reject(here, "CS7094", "a filter cannot await");
  if (context_.isInLock) reject(here, "CS1996", "the body of a `lock` cannot await");
  Exprs effects;
  Expr* awaiter = holdCopy(calls_.callMember(operand, "GetAwaiter", {}), effects);
  if (!isSubtype(awaiter->type, program.libraryType("INotifyCompletion")))
    reject(here, "CS4027", quote(awaiter->type) + " does not implement `INotifyCompletion`");
  awaiter->variable()->isReassigned = true;
  Expr* suspension = sequence({}, nullptr);
  context_.machine->waits.push_back({awaiter, suspension, context_.finallyNames != nullptr});
  context_.machine->awaitsInHandler |= context_.finallyNames || context_.caught;
  Expr* isCompleted = conversions_.convert(names_.instanceMember(awaiter, {"IsCompleted", here}), program.boolType);
  effects.push_back(conditional(isCompleted, sequence({}, nullptr), suspension));
  return sequence(effects, calls_.callMember(awaiter, "GetResult", {}));
}

Stmt* SuspensionBinder::bind(const ast::Yield& syntax) {
  if (!context_.machine || !context_.function->isIterator()) reject(here, "CS1624", "only an iterator can `yield`");
  if (context_.finallyNames) reject(here, "CS1625", "a `finally` cannot `yield`");
  if (syntax.value && context_.caught) reject(here, "CS1631", "a `catch` cannot yield a value");
  if (syntax.value && context_.isCaught) reject(here, "CS1626", "a `try` that has a `catch` cannot yield a value");
  Machine& machine = *context_.machine;
  return machines_.yielding(machine, syntax.value ? expressions_.bindAs(*syntax.value, machine.element) : nullptr);
}

} // namespace funarg::frontend::csharp

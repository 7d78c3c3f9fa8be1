// Turns the bodies of iterators and async functions into code that suspends. The library has the classes of their
// state machines, each of which is made a function's own by a last type argument, and a pass gives them their fields.
//
//     IEnumerable<T> F() { yield return v; }      m = new Iterator<T, Tag>(); suspend 0 { return m; }
//                                                 m.Value = v; m.Point = 1; if (suspend 1 { return; }) goto end;
//
//     async Task<T> F() { return await e; }       try { a = e.GetAwaiter();
//                                                       if (!a.IsCompleted) {
//                                                         (m ??= new TaskMachine<T, Tag>()).Point = 1;
//                                                         suspend 1 { m.Await(ref a); return m.Pending; } }
//                                                       result = a.GetResult(); }
//                                                 catch (Exception x) { return Fail(m, x); }
//                                                 return Finish(m, result);
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

/// What is gathered while a suspending function's body is bound. An async lambda learns its result only afterwards,
/// so all that depends on the machine's class is left until then.
struct Machine {
  struct Wait {
    Expr* awaiter;
    Expr* suspension; ///< Empty until the body is finished.
    bool isInFinally;
  };
  Function* function;
  Variable* variable;
  Label* end;
  std::vector<Wait> waits;
  std::vector<Stmt*> returns;
  const Type* element = nullptr; ///< What an iterator yields.
  int32_t lastPoint = 0;
  bool awaitsInHandler = false; ///< In a `catch` or a `finally`, which `await using` and `await foreach` have too.
};

class MachineBinder : BindingUnit {
public:
  explicit MachineBinder(const BindingUnit& unit) : BindingUnit(unit) {}

  /// For a function that has been entered, before its body is bound.
  Machine* open(Function& function);
  /// `value` has been converted, and is null for `yield break`.
  Stmt* yielding(Machine& machine, Expr* value);
  /// The function's result must be known, and the values of `returns` converted.
  void finish(Machine& machine, const std::vector<Stmt*>& returns);

private:
  const Type* iteratorClassOf(Machine& machine);
  const Type* asyncClassOf(const Function& function);
  /// A field or a property of the machine.
  Expr* memberOf(const Machine& machine, const std::string& name);
  Expr* callMachine(const Machine& machine, const std::string& name, Exprs arguments, Types typeArguments = {});
  Expr* suspending(Machine& machine, Expr* leave);
  void completeWaits(Machine& machine, Variable* result);
  Stmt* catchingAll(Machine& machine, Stmt* body);
  void finishAsync(Machine& machine, const std::vector<Stmt*>& returns);
  void finishIterator(Machine& machine);
  /// Gives the iterator's parameters a scope of their own, and `start` what copies them into the body's.
  void nestBody(Machine& machine);
  void separateParameters(Machine& machine, Exprs& creation, Exprs& start);
  Variable* hiddenVariable(Function& function, const Type* type);
};

} // namespace funarg::frontend::csharp

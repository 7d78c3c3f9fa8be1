// The typed tree that the binder makes and that is lowered. It is much smaller than C#: patterns, initialisers,
// compound assignments, `?.`, `??`, `switch` and `foreach` are spelt out with temporaries. It is still generic.
#pragma once

#include "frontend/csharp/model/symbols.h"
#include "ir/nodes.h"

namespace funarg::frontend::csharp {

using Exprs = std::vector<Expr*>;

// ---- Expressions ----

struct Literal {
  Value value;
};

struct Local {
  Variable* variable;
  bool isDeclaration = false; ///< As in `out var x`.
};

struct FieldAccess {
  Expr* receiver; ///< Null for a static field.
  Field* field;
  const Type* owner;
};

struct ArrayElement {
  Expr* array;
  Expr* index;
};

struct TupleElement {
  Expr* tuple;
  uint32_t index;
};

/// Reading it calls the getter, and assigning it the setter.
struct PropertyAccess {
  Expr* receiver;
  Property* property;
  const Type* owner;
  Exprs arguments;
  const Type* resolvedIn = nullptr; ///< As for a `Call`.
};

/// A place that is no variable of its own is first copied into one.
struct AddressOf {
  Expr* place;
};

struct Dereference {
  Expr* address;
  bool isReadonly = false;
};

/// A constructor's call with no receiver makes the object. An argument for a `ref`, `in` or `out` parameter is an
/// address. The receiver keeps its own type, so that a struct is not boxed to call a method of its interface.
struct Call {
  FunctionUse callee;
  Expr* receiver;
  Exprs arguments;
  /// The type whose version of a virtual callee is meant: that of `base`, or the `T` of `T.M()`. Null for the
  /// receiver's.
  const Type* resolvedIn = nullptr;
};

struct Invoke {
  Expr* delegate;
  Exprs arguments;
};

/// Has `length` default elements, or else `elements`.
struct NewArray {
  Expr* length;
  Exprs elements;
  bool isSpan = false; ///< Whether .NET keeps the elements on the stack, as its library does for `params`.
};

/// Has no type while one of its elements has none.
struct NewTuple {
  Exprs elements;
};

struct Operation {
  ir::PrimOp op;
  Exprs operands;
};

/// Joins the text of two or more values, which may be null.
struct Concatenation {
  Exprs operands;
};

/// To the expression's type, in whatever way the two types call for once they are closed.
struct Conversion {
  Expr* operand;
};

/// Whether the operand is not null and, if there is a `type`, has that type at run time.
struct TypeTest {
  Expr* operand;
  const Type* type;
};

struct Conditional {
  Expr* condition;
  Expr* then;
  Expr* otherwise;
};

struct Assignment {
  Expr* target;
  Expr* value;
  bool isDead = false; ///< See lowering/dead_stores.h.
};

/// Evaluates `effects` and then `result`, which may be null.
struct Sequence {
  Exprs effects;
  Expr* result;
  Scope* scope = nullptr; ///< Where the C# compiler would open one.
};

struct Closure {
  Function* function;
};

/// A delegate made from a method group.
struct MethodValue {
  FunctionUse method;
  Expr* receiver;
  const Type* resolvedIn = nullptr; ///< As for a `Call`.
  bool isExplicit = false;          ///< Written with `new`.
};

/// Ends the program, if evaluating the message does not leave for a handler. See library/Unwinding.cs.
struct Throw {
  Expr* message;
};

/// Saves the function's variables in its state machine, and returns `leave`. Once resumed it gives whether that is to
/// dispose of it. The machine must hold `point` by then.
struct Suspension {
  Variable* machine;
  int32_t point;
  Expr* leave;
};

/// What could not be bound, with those of its parts that could. A program that has one does not run.
struct Unknown {
  Exprs parts;
  std::string undeclared; ///< A name that may be a variable, or a member of `this`.
};

/// An expression that means nothing until it is converted to a type. None is left in a finished tree.
struct Pending {};

struct TargetTyping;

struct Expr {
  std::variant<Literal, Local, FieldAccess, ArrayElement, TupleElement, PropertyAccess, Call, Invoke, NewArray,
               NewTuple, Operation, Concatenation, Conversion, TypeTest, Conditional, Assignment, Sequence, Closure,
               MethodValue, Throw, AddressOf, Dereference, Suspension, Unknown, Pending>
      node;
  const Type* type = nullptr;
  SourceLoc where;
  const TargetTyping* targetTyping = nullptr; ///< How it takes its type from its context, if it can.

  template <class Node> Node* as() { return std::get_if<Node>(&node); }
  template <class Node> const Node* as() const { return std::get_if<Node>(&node); }
  /// The value of a constant that is held as a `T`, or null.
  template <class T> const T* constant() const {
    return as<Literal>() ? std::get_if<T>(&as<Literal>()->value) : nullptr;
  }
  /// The variable that it names, or null.
  Variable* variable() const { return as<Local>() ? as<Local>()->variable : nullptr; }
};

/// The expressions directly within it, in order of evaluation.
Exprs operandsOf(const Expr& expr);
bool holdsUnknown(const Expr& expr);

/// The struct or tuple that `expr` is a field of, or null. A type parameter has fields only if it is a class.
inline Expr* enclosingValue(const Expr& expr) {
  if (const auto* element = expr.as<TupleElement>()) return element->tuple;
  const auto* access = expr.as<FieldAccess>();
  return access && access->owner->isValue() ? access->receiver : nullptr;
}

/// The variable that `place` is, or is a field of at any depth. May be null.
inline Variable* variableHolding(const Expr& place) {
  return enclosingValue(place) ? variableHolding(*enclosingValue(place)) : place.variable();
}

/// Whether it has an address of its own.
inline bool isPlace(const Expr& expr) {
  if (const Expr* whole = enclosingValue(expr)) return isPlace(*whole);
  return expr.as<Local>() || expr.as<FieldAccess>() || expr.as<ArrayElement>() || expr.as<Dereference>() ||
         expr.as<Unknown>();
}

/// A cast is a `Sequence` that does nothing, around the converted value.
inline Expr* withoutCast(Expr* expr) {
  const auto* cast = expr->as<Sequence>();
  return cast && cast->result && cast->effects.empty() && !cast->scope ? withoutCast(cast->result) : expr;
}

// ---- Statements ----

/// Somewhere that `break`, `continue` or `goto` goes.
struct Label {
  bool isJumpedBackTo = false;
};

struct Evaluate {
  Expr* expression;
};

struct Block {
  Scope* scope = nullptr; ///< Null if it is no scope of the source.
  std::vector<Stmt*> statements;
  Label* end = nullptr;
};

struct If {
  Expr* condition;
  Stmt* then;
  Stmt* otherwise; ///< May be null.
};

struct Loop {
  Scope* scope = nullptr;    ///< Entered on each turn.
  Expr* condition = nullptr; ///< May be null.
  Stmt* body = nullptr;
  Exprs steps;
  bool testsAfterBody = false;
  Label* next = nullptr;
  Label* end = nullptr;
};

struct Jump {
  Label* target;
};

/// Where a `goto` arrives, from anywhere within the list of statements that holds this one.
struct Arrival {
  Label* label;
};

struct Catch {
  const Type* type;
  Scope* scope;     ///< That of its variable, and of those that the filter declares.
  Variable* caught; ///< A temporary that holds the exception.
  Variable* named;  ///< May be null, as may the filter.
  Expr* filter;
  Stmt* body;
  bool awaits = false;
};

struct TryCatch {
  Stmt* body;
  std::vector<Catch> catches;
};

struct TryFinally {
  Stmt* body;
  Stmt* cleanup;
  bool disposesEnumerator = false; ///< It then runs on a throw only if the program could tell.
  bool awaits = false;             ///< Whether `cleanup` does.
};

struct Return {
  Expr* value; ///< May be null.
};

/// A point that flow analysis takes to be unreachable. It does nothing.
struct DeadEnd {
  bool isChecked; ///< True at the end of a `switch`'s section, and false after patterns that may cover every value.
};

struct Stmt {
  std::variant<Evaluate, Block, If, Loop, Jump, Arrival, TryCatch, TryFinally, Return, DeadEnd> node;
  SourceLoc where;

  template <class Node> const Node* as() const { return std::get_if<Node>(&node); }
};

} // namespace funarg::frontend::csharp

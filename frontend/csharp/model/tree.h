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
};

/// A constructor's call with no receiver makes the object. An argument for a `ref` or `out` parameter is a place.
struct Call {
  FunctionUse callee;
  Expr* receiver;
  Exprs arguments;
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
  bool isExplicit = false; ///< Written with `new`.
};

struct Throw {
  Expr* message;
};

/// An expression that means nothing until it is converted to a type. None is left in a finished tree.
struct Pending {};

struct TargetTyping;

struct Expr {
  std::variant<Literal, Local, FieldAccess, ArrayElement, TupleElement, PropertyAccess, Call, Invoke, NewArray,
               NewTuple, Operation, Concatenation, Conversion, TypeTest, Conditional, Assignment, Sequence, Closure,
               MethodValue, Throw, Pending>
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

/// A cast is a `Sequence` that does nothing, around the converted value.
inline Expr* withoutCast(Expr* expr) {
  const auto* cast = expr->as<Sequence>();
  return cast && cast->result && cast->effects.empty() && !cast->scope ? withoutCast(cast->result) : expr;
}

// ---- Statements ----

/// Somewhere that `break` or `continue` goes.
struct Label {};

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

struct Return {
  Expr* value; ///< May be null.
};

/// A point that flow analysis takes to be unreachable. It does nothing.
struct DeadEnd {
  bool isChecked; ///< True at the end of a `switch`'s section, and false after patterns that may cover every value.
};

struct Stmt {
  std::variant<Evaluate, Block, If, Loop, Jump, Return, DeadEnd> node;
  SourceLoc where;

  template <class Node> const Node* as() const { return std::get_if<Node>(&node); }
};

} // namespace funarg::frontend::csharp

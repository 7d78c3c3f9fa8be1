// Makes nodes of the typed tree, and folds those whose operands are constants.
#pragma once

#include "frontend/csharp/limits.h"
#include "frontend/csharp/model/program.h"
#include "frontend/csharp/model/tree.h"

namespace funarg::frontend::csharp {

class TreeBuilder {
public:
  TreeBuilder(Program& program, SourceLoc& here) : program(program), here(here) {}

  Expr* node(const Type* type, decltype(Expr::node) node);
  Stmt* statement(decltype(Stmt::node) node);

  Expr* literal(const Type* type, Value value) { return node(type, Literal{std::move(value)}); }
  Expr* boolean(bool value) { return literal(program.boolType, int64_t{value}); }
  Expr* integer(int64_t value) { return literal(program.intType, value); }
  Expr* string(std::string value) { return literal(program.stringType, std::move(value)); }
  Expr* defaultOf(const Type* type);
  Expr* local(Variable* variable) { return node(variable->type, Local{variable}); }
  /// The variable, or what it refers to if it is a `ref`.
  Expr* valueOf(Variable* variable) { return dereferenced(local(variable), variable->refKind); }
  Expr* dereferenced(Expr* address, RefKind refKind);
  Expr* addressOf(Expr* place);

  Expr* operation(const Type* type, ir::PrimOp op, Exprs operands);
  /// Applies a standard conversion that is known to exist.
  Expr* conversion(Expr* operand, const Type* type);
  Expr* conditional(Expr* condition, Expr* then, Expr* otherwise);
  Expr* both(Expr* left, Expr* right) { return conditional(left, right, boolean(false)); }
  Expr* either(Expr* left, Expr* right) { return conditional(left, boolean(true), right); }
  Expr* negation(Expr* operand) { return operation(program.boolType, ir::PrimOp::Not, {operand}); }
  Expr* hasValue(Expr* operand, const Type* type = nullptr) { return node(program.boolType, TypeTest{operand, type}); }
  Expr* tupleOf(Exprs elements, std::vector<std::string> names = {});
  Expr* tupleElement(Expr* tuple, size_t index);
  Expr* assignment(Expr* target, Expr* value) { return node(target->type, Assignment{target, value}); }
  /// `result` may be null, which gives void.
  Expr* sequence(Exprs effects, Expr* result, Scope* scope = nullptr);
  /// A scope that holds only temporaries of the C# compiler's, which its rule for caching delegates can see.
  Scope* temporaryScope() { return program.make(Scope{.hasTemporaries = true}); }
  /// Adds the evaluation of `value` to `effects`, and gives an expression for the result that may be used many times.
  Expr* hold(Expr* value, Exprs& effects);

  /// As `hold`, but always in a new temporary, which may then be changed.
  Expr* holdCopy(Expr* value, Exprs& effects);
  /// Evaluates the parts of `target` into `effects`, so that the result can be both read and assigned.
  Expr* stabilize(Expr* target, Exprs& effects);
  /// As `hold`, except that a struct stays where it is.
  Expr* holdReceiver(Expr* receiver, Exprs& effects);
  Expr* call(FunctionUse callee, Expr* receiver, Exprs arguments, const Type* resolvedIn = nullptr);
  Expr* property(PropertyAccess access);
  /// The constructor of a library type that has as many parameters as there are arguments, the first of which it fits.
  Expr* newLibraryObject(const Type* type, Exprs arguments);
  /// Calls the static method of a library class that has as many parameters as there are arguments.
  Expr* callLibrary(const std::string& owner, const std::string& name, Exprs arguments, Types typeArguments = {});

  Program& program;
  SourceLoc& here; ///< The position that new nodes and errors get.
};

} // namespace funarg::frontend::csharp

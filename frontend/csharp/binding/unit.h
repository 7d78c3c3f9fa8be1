// What every part of the binder has: the node factories, and the place in the program that is being bound.
#pragma once

#include "frontend/csharp/binding/candidates.h"
#include "frontend/csharp/binding/pending.h"
#include "frontend/csharp/binding/tree_builder.h"

#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {

class Recovery;

/// A copy shares the position and the context of its original.
class BindingUnit : public TreeBuilder {
public:
  BindingUnit(Program& program, SourceLoc& here, Context& context, Recovery& recovery)
      : TreeBuilder(program, here), context_(context), recovery_(recovery) {}

protected:
  using Scoped = llvm::SaveAndRestore<Context>;
  using At = llvm::SaveAndRestore<SourceLoc>;

  Site site() const { return {context_.function->owner, context_.function}; }
  const Type* resolve(const ast::Type& syntax) { return program.resolveType(syntax, site()); }
  const Function& enclosingMember() const { return context_.function->member(); }
  bool hasThis() const;
  /// The number of `await`s bound so far in this function.
  size_t awaitCount() const;
  bool isAccessible(const Member& member) const;
  /// Whether this is a constructor that may assign the readonly `member` of `receiver`.
  bool isBeingConstructed(const Member& member, const Expr* receiver) const;
  bool isReadonly(const Expr& place) const;
  /// `receiver`, which may be null, as `callee` is given it: a struct that is readonly is first copied.
  Expr* receiverOf(const Function& callee, Expr* receiver);
  /// Arithmetic and conversions that throw on overflow inside `checked`.
  Expr* arithmeticOperation(const Type* type, ir::PrimOp op, Exprs operands);
  Expr* explicitConversion(Expr* operand, const Type* type);
  /// Notes an error, and goes on. In the library it throws.
  void report(const CompileError& error);
  /// The same, unless `subject` is in doubt.
  void reportUnless(const Type* subject, SourceLoc where, const char* code, const std::string& text);
  /// `type` may be null, for an unknown one. The parts have types.
  Expr* unknown(Exprs parts, const Type* type = nullptr);

  /// An expression that will take its type from its context.
  Expr* pending(TargetTyping typing);

  Context& context_;
  Recovery& recovery_;
};

/// Its type in quotes, or what it is if it has none.
std::string describe(const Expr* expr);

inline bool isUnknown(const Expr* expr) { return expr->type && expr->type->is(TypeKind::Unknown); }

} // namespace funarg::frontend::csharp

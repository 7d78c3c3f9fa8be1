// Appends statements to a block, and rewrites blocks statement by statement.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::ir {

class Builder {
public:
  Builder(Module& module, Block& block, Origin where = {}) : module(module), block(block), where(where) {}

  /// Appends `op`, bound to a new variable of `type`.
  VarId emit(TypeId type, Op op, std::string name = {}) {
    return define(module.newVariable(type, std::move(name)), std::move(op));
  }
  /// Appends `op`, bound to a variable that has no other definition.
  VarId define(VarId result, Op op) {
    block.stmts.push_back({result, std::move(op), where});
    return result;
  }
  /// Appends an operation that gives unit.
  void perform(Op op) { emit(unitType, std::move(op)); }

  VarId prim(TypeId type, PrimOp op, std::vector<Atom> args) { return emit(type, Prim{op, std::move(args)}); }
  VarId read(VarId var) { return emit(module.variables[var].type, Read{var}); }
  VarId getField(Atom object, uint32_t field);
  VarId call(FuncId callee, std::vector<Atom> args, bool isTail = false);
  /// Declares a mutable variable.
  VarId declare(Atom value, std::string name = {});
  /// A block that `fill` builds, and that yields what `fill` returns.
  Block makeBlock(llvm::function_ref<Atom(Builder&)> fill, std::vector<VarId> params = {});

  Module& module;
  Block& block;
  Origin where; ///< The origin that new statements get.
};

/// Offers each statement at any depth to `replace`, after those that it contains. `replace` may append statements
/// through the builder, and returns true if they stand in place of the statement, or false to keep it after them.
void rewrite(Module& module, Block& block, llvm::function_ref<bool(Stmt&, Builder&)> replace);

} // namespace funarg::ir

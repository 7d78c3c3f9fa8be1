#include "ir/builder.h"

#include "ir/traverse.h"

#include <utility>

namespace funarg::ir {

VarId Builder::getField(Atom object, uint32_t field) {
  return emit(module.types.fieldType(module.typeOf(object), field), GetField{object, field});
}

VarId Builder::call(FuncId callee, std::vector<Atom> args, bool isTail) {
  return emit(module.functions[callee].result, Call{callee, std::move(args), isTail});
}

VarId Builder::declare(Atom value, std::string name) {
  const VarId var = emit(module.typeOf(value), Copy{value}, std::move(name));
  module.variables[var].isMutable = true;
  return var;
}

Block Builder::makeBlock(llvm::function_ref<Atom(Builder&)> fill, std::vector<VarId> params) {
  Block made{.params = std::move(params), .where = where};
  Builder inner(module, made, where);
  made.exit = Yield{fill(inner)};
  return made;
}

void rewrite(Module& module, Block& block, llvm::function_ref<bool(Stmt&, Builder&)> replace) {
  for (Stmt& stmt : std::exchange(block.stmts, {})) {
    forEachBlock(stmt.op, [&](Block& inner) { rewrite(module, inner, replace); });
    Builder builder(module, block, stmt.where);
    if (!replace(stmt, builder)) block.stmts.push_back(std::move(stmt));
  }
}

} // namespace funarg::ir

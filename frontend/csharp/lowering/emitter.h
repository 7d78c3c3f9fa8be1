// Writes IR into the block that is being built, and opens blocks within it.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <unordered_set>

namespace funarg::frontend::csharp {

using ir::Atom;
using Atoms = std::vector<Atom>;

/// A statement joins its block only once the blocks inside it are complete. So whatever is appended to an enclosing
/// open block comes before the statement that is under way there, which is how declarations are hoisted.
struct OpenBlock {
  ir::Block block;
  bool hasEnded = false;
  std::vector<ir::VarId> checked; ///< The variables found in it not to be null.
};

struct EmitterState {
  ir::Module module;
  OpenBlock* current = nullptr;
  ir::Origin where; ///< The origin that new statements get.
  std::unordered_set<ir::VarId> notNull;
};

/// A copy writes to the same place as its original.
class Emitter {
public:
  explicit Emitter(EmitterState& state)
      : module(state.module), current(state.current), where(state.where), notNull(state.notNull) {}

  using Fill = llvm::function_ref<Atom()>;

  ir::VarId emit(ir::TypeId type, ir::Op op);
  void append(ir::Stmt stmt);
  void perform(ir::Op op) { emit(ir::unitType, std::move(op)); }
  /// Emits an operation whose result is never null.
  ir::VarId emitFresh(ir::TypeId type, ir::Op op);
  ir::VarId prim(ir::TypeId type, ir::PrimOp op, Atoms args) { return emit(type, ir::Prim{op, std::move(args)}); }
  ir::VarId test(ir::PrimOp op, Atoms args) { return prim(ir::boolType, op, std::move(args)); }
  ir::VarId getField(Atom object, uint32_t field);
  ir::VarId call(ir::FuncId callee, Atoms args);
  ir::VarId tupleOf(Atoms elements);
  ir::VarId declareMutable(Atom value);
  ir::VarId read(ir::VarId var) { return emit(module.variables[var].type, ir::Read{var}); }
  /// Declares a mutable variable that starts as zero in `outer`, before the statement that is under way there.
  ir::VarId hoist(OpenBlock& outer, ir::TypeId type);
  /// The same object as another type of the IR, if they differ.
  Atom cast(Atom object, ir::TypeId type);
  /// Converts between number types, if they differ.
  Atom resize(Atom number, ir::TypeId type);
  Atom text(const std::string& utf8) { return module.literal(utf8, ir::textType); }
  static Atom int32(int64_t value) { return Atom::ofInt(value, ir::int32Type); }

  /// Ends the current block. Anything emitted into it afterwards is kept, as dead code.
  void end(ir::Exit exit);

  /// A block that `fill` emits into, and that yields what `fill` returns unless it was ended.
  ir::Block block(Fill fill, std::vector<ir::VarId> params = {});
  /// Continues the current block with the statements of one that `block` has just made.
  void splice(ir::Block inner);
  Atom branch(ir::TypeId type, Atom condition, Fill then, Fill otherwise);
  void when(Atom condition, llvm::function_ref<void()> then);
  /// A block that `fill` emits statements into.
  ir::Block statements(llvm::function_ref<void()> fill, std::vector<ir::VarId> params = {});

  bool isNotNull(Atom reference) const;
  void assumeNotNull(Atom reference);
  void checkNotNull(Atom reference);

  ir::Module& module;
  OpenBlock*& current;
  ir::Origin& where;
  std::unordered_set<ir::VarId>& notNull;
};

} // namespace funarg::frontend::csharp

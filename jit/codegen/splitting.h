// LLVM's time and memory grow much faster than the size of a function or a block, so long ones are cut up.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace funarg::jit::codegen {

/// Cuts each block before the first call that is more than a few hundred instructions from its start.
void splitLongBlocks(llvm::Function& function);

/// Turns the mutable variables into SSA values.
void promoteVariables(llvm::Function& function);

/// Moves most of `function` into new functions, which keep its `ir::FuncId`. What stays too long is not optimised.
/// With `keepsRetention`, each object stays reachable for just as long as before.
void splitIntoParts(llvm::Function& function, bool keepsRetention);

} // namespace funarg::jit::codegen

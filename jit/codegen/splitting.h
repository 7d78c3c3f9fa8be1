// LLVM's time and memory grow much faster than the size of a function or a block, so long ones are cut up.
#pragma once

#include <cstdint>

namespace llvm {
class Function;
} // namespace llvm

namespace funarg::jit::codegen {

/// Where a cut may keep an object alive for longer.
enum class Retention : uint8_t {
  Any,
  ExactUnlessFailing, ///< Only on the way to a failure, after which nothing is reported.
  Exact,              ///< Nowhere, since the program itself may look.
};

/// Cuts each block before the first call that is more than a few hundred instructions from its start.
void splitLongBlocks(llvm::Function& function);

/// Turns the mutable variables into SSA values.
void promoteVariables(llvm::Function& function);

/// Moves most of `function` into new functions, which keep its `ir::FuncId`. What stays too long is not optimised.
void splitIntoParts(llvm::Function& function, Retention retention);

} // namespace funarg::jit::codegen

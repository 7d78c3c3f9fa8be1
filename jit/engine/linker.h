// Links an object file into this process with ORC.
#pragma once

#include "jit/engine/compiler.h"

namespace funarg::jit::engine {

struct LinkedCode {
  runtime::Image image;
  uint64_t codeBytes = 0;
  std::shared_ptr<void> memory; ///< Unloads the code when it goes.
};

/// Placement 0 packs the functions as they come. Any other shifts each by its own random, repeatable amount.
llvm::Expected<LinkedCode> link(const Compilation& compilation, unsigned copy, bool announceSymbols);

} // namespace funarg::jit::engine

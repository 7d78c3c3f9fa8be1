// Drives LLVM from a module of IR to an object file for the host.
#pragma once

#include "jit/jit.h"
#include "jit/runtime/image.h"

namespace funarg::jit::engine {

enum class Stage : uint8_t { Llvm, OptimizedLlvm, Assembly, Object };

struct Compilation {
  std::string output; ///< Text, or an object file for the first 2 GB of memory.
  runtime::Metadata metadata;
};

llvm::Expected<Compilation> compile(const ir::Module& module, const CompileOptions& options, Stage stage);

/// Readies LLVM's back end for the host. Later calls do nothing.
void initializeTarget();

} // namespace funarg::jit::engine

// Translates converted IR to LLVM IR, in the form that markers.h describes.
#pragma once

#include "jit/jit.h"
#include "jit/runtime/image.h"

namespace llvm {
class Module;
}

namespace funarg::jit::codegen {

/// Fills the empty `target`, which has its triple and data layout, with all that the entry function reaches.
runtime::Metadata emitModule(const ir::Module& source, const CompileOptions& options, llvm::Module& target);

} // namespace funarg::jit::codegen

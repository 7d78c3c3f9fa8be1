// Gives the linker memory in the first 2 GB of the address space.
#pragma once

#include <llvm/ExecutionEngine/JITLink/JITLinkMemoryManager.h>

namespace funarg::jit::engine {

std::unique_ptr<llvm::jitlink::JITLinkMemoryManager> makeLowMemoryManager();

} // namespace funarg::jit::engine

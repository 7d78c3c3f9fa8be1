// Makes compiled functions known to gdb and perf.
#pragma once

#include <llvm/Support/Error.h>

namespace llvm::orc {
class ObjectLinkingLayer;
} // namespace llvm::orc

namespace funarg::jit::engine {

/// Announces all that `layer` links from now on. A process has one jitdump, so only one layer may do so.
llvm::Error announceSymbolsOf(llvm::orc::ObjectLinkingLayer& layer);

} // namespace funarg::jit::engine

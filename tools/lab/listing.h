// A program as IR after any pass, as LLVM IR, or as assembly.
#pragma once

#include "ir/printer.h"
#include "tools/lab/program.h"

namespace funarg::lab {

enum class Emit : uint8_t { Ir, Llvm, OptimizedLlvm, Assembly, CSharp };

/// For any form but C#, which csharp_listing.h gives. For `Emit::Ir`, `after` may be a pass's name, "frontend" or
/// "all".
llvm::Expected<std::string> list(const Program& program, const strategies::Pipeline& pipeline, const Options& options,
                                 Emit emit, const std::optional<std::string>& after, ir::Detail detail);

} // namespace funarg::lab

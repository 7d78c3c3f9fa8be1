// Starts a program in the interpreter, since most programs end long before LLVM would have compiled them.
#pragma once

#include "ir/interpreter/interpreter.h"

namespace funarg::lab {

/// Interprets a lowered program for a small part of the time that compiling it would take. Gives none if it needs
/// native code after all, and may then have printed the start of its output.
std::optional<ir::Interpretation> tryQuickStart(const ir::Module& module, ir::Layout layout,
                                                const ir::Invocation& invocation);

} // namespace funarg::lab

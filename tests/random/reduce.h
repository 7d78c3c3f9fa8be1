// Shrinks a failing program.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>

namespace funarg::test {

/// Deletes lines and blocks, and simplifies what brackets hold, for as long as `stillFails` accepts the result.
std::string reduce(std::string source, llvm::function_ref<bool(const std::string&)> stillFails);

} // namespace funarg::test

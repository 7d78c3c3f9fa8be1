// How remarks name things.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/ArrayRef.h>

namespace funarg::strategies {

/// "`a`", "`a` and `b`", "`a`, `b` and `c`", and so on. A long list ends in "and 7 more".
std::string listNames(llvm::ArrayRef<std::string> names);
std::string listNames(const ir::Module& module, llvm::ArrayRef<ir::VarId> variables);

} // namespace funarg::strategies

// The subcommands. Each has a file of its name, and fails with a `CommandError`.
#pragma once

#include "tools/funarg/options.h"

namespace funarg::tools {

using Command = llvm::Error (*)(const Options&);

llvm::Error run(const Options& options);
llvm::Error compare(const Options& options);
llvm::Error dump(const Options& options);
llvm::Error explain(const Options& options);
llvm::Error check(const Options& options);
llvm::Error listStrategies(const Options& options);

} // namespace funarg::tools

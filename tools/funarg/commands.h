// The subcommands. Each has a file of its name, and fails with a `CommandError`.
#pragma once

#include "tools/funarg/command_options.h"

namespace funarg::tools {

using Command = llvm::Error (*)(const CommandOptions&);

llvm::Error run(const CommandOptions& options);
llvm::Error compare(const CommandOptions& options);
llvm::Error bench(const CommandOptions& options);
llvm::Error diff(const CommandOptions& options);
llvm::Error dump(const CommandOptions& options);
llvm::Error explain(const CommandOptions& options);
llvm::Error draw(const CommandOptions& options);
llvm::Error check(const CommandOptions& options);
llvm::Error listStrategies(const CommandOptions& options);

} // namespace funarg::tools

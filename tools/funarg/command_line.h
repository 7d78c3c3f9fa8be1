// From the words of the command line to a subcommand and its options.
#pragma once

#include "tools/funarg/commands.h"

namespace funarg::tools {

struct Request {
  Command command = nullptr; ///< Null if `--help` or `--version` has been answered.
  CommandOptions options;
};

/// `words` is without the program's name.
llvm::Expected<Request> parseCommandLine(std::vector<std::string> words);

} // namespace funarg::tools

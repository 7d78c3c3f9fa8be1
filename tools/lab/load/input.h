// From the paths on a command line to the text of a program. Every error is a `CommandError`.
#pragma once

#include "frontend/frontend.h"
#include "tools/lab/errors.h"
#include "tools/lab/options.h"

namespace funarg::lab {

/// What a front end is given.
struct Input {
  Language language;
  ir::Sources sources;
  frontend::csharp::Settings settings;
  std::vector<std::string> paths; ///< Every file that was read, with "-" for standard input.
  /// What in its project keeps it from being compiled. It can still be explained.
  std::optional<CommandError> obstacle;
};

/// A folder and a project are C#.
Language languageOf(llvm::StringRef path, const Options& options);

/// Reads one program: a `.lam` file with what it imports, a project, or C# files and folders of them. A file that is
/// named twice counts once.
llvm::Expected<Input> readInput(llvm::ArrayRef<std::string> paths, const Options& options);

/// Whether these are several `.cs` files of which exactly one has an entry point, and so cannot be a program each.
bool arePartsOfOneProgram(llvm::ArrayRef<std::string> paths, const Options& options);

} // namespace funarg::lab

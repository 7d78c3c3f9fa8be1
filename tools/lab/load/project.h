// What a `.csproj` says about its sources. Nothing is built, restored or run.
#pragma once

#include "frontend/frontend.h"
#include "tools/lab/errors.h"

namespace funarg::lab {

struct Project {
  std::vector<std::string> sourcePaths;
  std::string globalUsings; ///< Its `Using` items, as C#.
  frontend::csharp::Settings settings;
  std::vector<std::string> projectPaths; ///< The files that said so.
  /// The first thing that would change the program's meaning and is not modelled. The rest is as if it were not there.
  std::optional<CommandError> obstacle;
};

/// Evaluates the project for a release build.
llvm::Expected<Project> readProject(const std::string& path);

} // namespace funarg::lab

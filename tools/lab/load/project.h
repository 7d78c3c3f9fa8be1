// What a `.csproj` says about its sources. Nothing is built, restored or run.
#pragma once

#include "frontend/frontend.h"

namespace funarg::lab {

struct Project {
  std::vector<std::string> sourcePaths;
  std::string globalUsings; ///< Its `Using` items, as C#.
  frontend::csharp::Settings settings;
  std::vector<std::string> projectPaths; ///< The files that said so.
};

/// Evaluates the project for a release build. Refuses with a `CommandError` what would change the program's meaning
/// and is not modelled.
llvm::Expected<Project> readProject(const std::string& path);

} // namespace funarg::lab

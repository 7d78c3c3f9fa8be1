// Builds and runs C# on the real .NET, for `--dotnet`.
#pragma once

#include "tools/lab/program.h"

#include <filesystem>

namespace funarg::lab {

struct DotnetSdk {
  std::filesystem::path host, compiler, references;
  std::string version; ///< The runtime's.

  /// The newest in `$DOTNET_ROOT`, or else beside the `dotnet` on the path.
  static std::optional<DotnetSdk> find();
};

/// A folder for assemblies, which goes when this does. A request to stop ends the process that is running.
class DotnetWorkspace {
public:
  DotnetWorkspace(DotnetSdk sdk, std::stop_token stop) : sdk_(std::move(sdk)), stop_(std::move(stop)) {}
  DotnetWorkspace(const DotnetWorkspace&) = delete;
  DotnetWorkspace& operator=(const DotnetWorkspace&) = delete;
  ~DotnetWorkspace();

  /// Compiles a release build, and gives the assembly's path.
  llvm::Expected<std::string> build(const std::string& name, const ir::Sources& sources,
                                    const frontend::csharp::Settings& settings);
  /// Gives what the assembly printed. It must exit with 0 in time.
  llvm::Expected<std::string> run(const std::string& assembly, llvm::ArrayRef<std::string> args,
                                  std::chrono::nanoseconds timeout);

private:
  llvm::Expected<std::string> write(const std::string& name, llvm::StringRef text);

  DotnetSdk sdk_;
  std::stop_token stop_;
  std::filesystem::path folder_;
};

} // namespace funarg::lab

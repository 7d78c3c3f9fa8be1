// Patterns for paths, as project files write them, and the files that match one.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <filesystem>

namespace funarg::lab {

/// `*` and `?` match within a name, and `**` matches any number of folders. Case does not matter.
class Glob {
public:
  explicit Glob(const std::filesystem::path& pattern);

  /// What comes before the first part with a wildcard.
  std::filesystem::path fixedPrefix() const;

  bool matches(const std::filesystem::path& file) const { return statesAfter(file).back(); }
  bool matchesSomeIn(const std::filesystem::path& folder) const;
  bool matchesAllIn(const std::filesystem::path& folder) const;

private:
  /// For each number of the pattern's first parts, whether those can match the whole of `path`.
  std::vector<bool> statesAfter(const std::filesystem::path& path) const;

  std::vector<std::string> parts_;
  size_t fixedParts_ = 0;
};

/// The files that match `include` and none of `excludes`, all relative to `root`, and sorted as MSBuild sorts them.
/// Links are followed, but no folder is entered twice. The error is a `CommandError`.
llvm::Expected<std::vector<std::filesystem::path>> findFiles(const std::filesystem::path& root, const Glob& include,
                                                             llvm::ArrayRef<Glob> excludes);

} // namespace funarg::lab

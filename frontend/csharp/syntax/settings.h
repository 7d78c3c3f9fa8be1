// What a project file can change about how C# is read.
#pragma once

#include <string>
#include <vector>

namespace funarg::frontend::csharp {

/// The defaults are those of a release build for .NET 10.
struct Settings {
  static constexpr unsigned oldestDotnet = 5, newestDotnet = 10, newestLanguage = 14;

  unsigned dotnetVersion = newestDotnet;     ///< It decides symbols such as `NET8_0_OR_GREATER`.
  unsigned languageVersion = newestLanguage; ///< Before 14, `field` is a name like any other.
  std::vector<std::string> symbols{"TRACE"}; ///< Defined in every file, besides `RELEASE` and those of .NET.
  /// Whether to make the best of code that cannot run: errors stay in the tree, and members need no class around them.
  bool isLenient = false;

  /// Every symbol that is defined at the start of a file.
  std::vector<std::string> allSymbols() const;
};

} // namespace funarg::frontend::csharp

// From source text to checked, monomorphic IR.
#pragma once

#include "frontend/csharp/syntax/settings.h"
#include "frontend/outline.h"
#include "ir/module.h"
#include "ir/source.h"

#include <algorithm>

namespace funarg::frontend {

// Errors are `ir::Diagnostic`s, several at once for C#. A file with no entry point compiles, to a module with no
// `entry`.
/// Each file comes after those that it imports, and that is the order in which their globals are set.
llvm::Expected<ir::Module> compileLam(const ir::Sources& sources);
llvm::Expected<ir::Module> compileCSharp(const ir::Sources& sources, const csharp::Settings& settings = {});

struct Import {
  std::string path; ///< As it is written.
  ir::SourceLoc where;
};

llvm::Expected<std::vector<Import>> importsOfLam(const ir::SourceFile& file);

struct Problem {
  enum class Kind : uint8_t {
    Invalid,
    Missing, ///< A name that another file or a library could declare.
    Unsupported,
  };
  Kind kind;
  ir::SourceLoc where;
  std::string text;
};

struct Survey {
  Outline outline;
  std::vector<Problem> problems;     ///< In the order of the source, without those that follow from another.
  std::vector<ir::SourceLoc> unread; ///< Where text that could not be parsed was left out.

  /// Whether the code is simply wrong. Once something is missing, an error may be no more than a sign of that.
  bool isOnlyInvalid() const {
    return !problems.empty() &&
           std::ranges::all_of(problems, [](const Problem& each) { return each.kind == Problem::Kind::Invalid; });
  }
};

/// Understands as much as it can of C# that need not be whole, valid or supported.
llvm::Expected<Survey> surveyCSharp(const ir::Sources& sources, csharp::Settings settings = {});

/// Whether the file has top-level statements or a static method named `Main`. It is only parsed.
llvm::Expected<bool> declaresCSharpEntryPoint(const ir::SourceFile& file);

} // namespace funarg::frontend

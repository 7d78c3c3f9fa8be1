// From C# source text to its syntax tree.
#pragma once

#include "frontend/csharp/syntax/ast.h"
#include "frontend/csharp/syntax/settings.h"
#include "ir/source.h"

namespace funarg::frontend::csharp {

/// The library may also declare `extern` members and `ref` fields.
enum class Origin : uint8_t { User, Library };

// The errors are `ir::Diagnostic`s.

/// All the files of the user's program, as one unit.
llvm::Expected<ast::CompilationUnit> parse(const ir::Sources& sources, const Settings& settings);
/// One text, which is normalised as an `ir::SourceFile`'s is.
llvm::Expected<ast::CompilationUnit> parse(llvm::StringRef text, Origin origin, uint32_t firstLine = 1);

} // namespace funarg::frontend::csharp

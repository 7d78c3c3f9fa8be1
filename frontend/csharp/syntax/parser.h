// From C# source text to its syntax tree.
#pragma once

#include "frontend/csharp/syntax/ast.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace funarg::frontend::csharp {

/// The library may also declare `extern` members and `ref` fields.
enum class Origin : uint8_t { User, Library };

/// `text` is normalised as an `ir::SourceFile`'s is. The error is an `ir::Diagnostic`.
llvm::Expected<ast::CompilationUnit> parse(llvm::StringRef text, Origin origin);

} // namespace funarg::frontend::csharp

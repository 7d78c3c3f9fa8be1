// From source text to checked, monomorphic IR.
#pragma once

#include "frontend/csharp/syntax/settings.h"
#include "ir/module.h"
#include "ir/source.h"

namespace funarg::frontend {

// Errors are `ir::Diagnostic`s. A file with no entry point compiles, to a module with no `entry`.
llvm::Expected<ir::Module> compileLam(const ir::SourceFile& file);
llvm::Expected<ir::Module> compileCSharp(const ir::Sources& sources, const csharp::Settings& settings = {});

/// Whether the file has top-level statements or a static method named `Main`. It is only parsed.
llvm::Expected<bool> declaresCSharpEntryPoint(const ir::SourceFile& file);

} // namespace funarg::frontend

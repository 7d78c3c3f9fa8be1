// The part of .NET's class library that programs may use, written in C# and embedded in funarg.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace funarg::frontend::csharp {

struct LibrarySource {
  llvm::StringRef name;
  llvm::StringRef text;
};

llvm::ArrayRef<LibrarySource> librarySources();

/// See frontend/csharp/model/dotnet_api.h.
llvm::StringRef dotnetApiText();

} // namespace funarg::frontend::csharp

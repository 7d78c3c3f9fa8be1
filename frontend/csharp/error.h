// The forms of the C# front end's errors.
#pragma once

#include "frontend/scanner.h"

#include <string>

namespace funarg::frontend::csharp {

using ir::SourceLoc;

/// An error that the C# compiler reports too, with that compiler's `code`.
inline CompileError makeError(SourceLoc where, const char* code, const std::string& text) {
  return {where, text + " (" + code + ")"};
}

[[noreturn]] inline void reject(SourceLoc where, const char* code, const std::string& text) {
  throw makeError(where, code, text);
}

/// Refuses valid C# that lies outside the subset. `subject` ends in "is" or "are".
[[noreturn]] inline void unsupported(SourceLoc where, const std::string& subject) {
  throw CompileError{where, subject + " not supported", /*isUnsupported=*/true};
}

inline std::string quote(const std::string& name) { return "`" + name + "`"; }

} // namespace funarg::frontend::csharp

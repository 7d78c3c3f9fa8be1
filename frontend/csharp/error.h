// The forms of the C# front end's errors.
#pragma once

#include "frontend/scanner.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace funarg::frontend::csharp {

using ir::SourceLoc;

/// An error that the C# compiler reports too, with that compiler's `code`.
inline CompileError makeError(SourceLoc where, const char* code, const std::string& text) {
  constexpr llvm::StringLiteral aboutMissingNames[] = {"CS0103", "CS0117", "CS0234", "CS0246",
                                                       "CS0305", "CS0426", "CS1061"};
  return {where, text + " (" + code + ")", /*isUnsupported=*/false, llvm::is_contained(aboutMissingNames, code)};
}

[[noreturn]] inline void reject(SourceLoc where, const char* code, const std::string& text) {
  throw makeError(where, code, text);
}

/// Gives up on something because of an error that has been reported already.
[[noreturn]] inline void failSilently() { throw CompileError{}; }

/// For valid C# that lies outside the subset. `subject` ends in "is" or "are".
inline CompileError makeRefusal(SourceLoc where, const std::string& subject) {
  return {where, subject + " not supported", /*isUnsupported=*/true};
}

[[noreturn]] inline void unsupported(SourceLoc where, const std::string& subject) { throw makeRefusal(where, subject); }

/// One `ir::Diagnostic` for each position, in the order of the source, up to a limit.
llvm::Error diagnosticsOf(std::vector<CompileError> errors);
/// Leaves one error for each position, in the order of the source.
void putInOrder(std::vector<CompileError>& errors);

inline std::string quote(const std::string& name) { return "`" + name + "`"; }

} // namespace funarg::frontend::csharp

// Source files, and errors located in them.
#pragma once

#include "ir/origin.h"

#include <llvm/Support/Error.h>

#include <string>

namespace funarg::ir {

/// A program's text as it was saved, in UTF-8 and with no byte order mark. Its line breaks are its own, since a C#
/// string can hold them, and it may have bytes that are not UTF-8, since those do no harm in a comment.
struct SourceFile {
  std::string name;
  std::string text;

  /// Reads `path`, or standard input for "-".
  static llvm::Expected<SourceFile> read(const std::string& path);
  /// Takes UTF-8, or UTF-16 with its mark. Refuses with a `Diagnostic` bytes that are too many or are not text.
  static llvm::Expected<SourceFile> fromBytes(std::string name, llvm::StringRef bytes);

  /// The text of each line as valid UTF-8, without its line break.
  std::vector<std::string> lines() const;
};

/// An error in the user's program, found while compiling or running it.
class Diagnostic : public llvm::ErrorInfo<Diagnostic> {
public:
  static char ID;

  Diagnostic(SourceLoc where, std::string text) : where(where), text(std::move(text)) {}
  /// Writes `line:column: message`.
  void log(llvm::raw_ostream& out) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  /// Writes `file:line:column: error: message`, the source line and a caret, in colour if `out` has it enabled.
  void render(const SourceFile& file, llvm::raw_ostream& out) const;

  SourceLoc where;
  std::string text;
};

} // namespace funarg::ir

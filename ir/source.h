// Source files, and errors located in them.
#pragma once

#include "ir/origin.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace funarg::ir {

/// A file's text as it was saved, in UTF-8 and with no byte order mark. Its line breaks are its own, since a C#
/// string can hold them, and it may have bytes that are not UTF-8, since those do no harm in a comment.
struct SourceFile {
  static constexpr size_t maxMebibytes = 16;
  std::string name;
  std::string text;

  /// Reads `path`, or standard input for "-".
  static llvm::Expected<SourceFile> read(const std::string& path);
  /// Takes UTF-8, or UTF-16 with its mark. Refuses with a `Diagnostic` bytes that are too many or are not text.
  static llvm::Expected<SourceFile> fromBytes(std::string name, llvm::StringRef bytes);

  /// The text of each line as valid UTF-8, without its line break.
  std::vector<std::string> lines() const;
  /// The line and column of a byte of `text`.
  SourceLoc positionOf(size_t offset) const;
};

/// The files of one program. Their lines are numbered on from each other, so that a `SourceLoc` need name no file, and
/// only what is shown to people has to `locate` it.
class Sources {
public:
  /// A position as its own file counts lines.
  struct Place {
    llvm::StringRef file; ///< For no position, the program's name.
    SourceLoc where;
    llvm::StringRef text; ///< Of the whole file.
  };

  Sources() = default;
  /// A program of one file has that file's name.
  Sources(SourceFile file);
  explicit Sources(std::string name) : name_(std::move(name)) {}

  void add(SourceFile file);

  const std::string& name() const { return name_; }
  llvm::ArrayRef<SourceFile> files() const { return files_; }
  /// The program's number for the first line of each file.
  llvm::ArrayRef<uint32_t> firstLines() const { return firstLines_; }
  /// Whether a line needs its file's name beside it, because the program's name does not tell.
  bool needsFileNames() const { return files_.size() > 1 || (!files_.empty() && files_.front().name != name_); }

  /// The text of each line, by the program's number for it less one.
  std::vector<std::string> lines() const;
  /// The index of the file that holds a position.
  size_t fileOf(SourceLoc where) const;
  Place locate(SourceLoc where) const;
  /// "line 12", or "line 12 of Shapes.cs".
  std::string describeLine(SourceLoc where) const;

private:
  std::string name_;
  std::vector<SourceFile> files_;
  std::vector<uint32_t> firstLines_;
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
  void render(const Sources& sources, llvm::raw_ostream& out) const;

  SourceLoc where;
  std::string text;
};

} // namespace funarg::ir

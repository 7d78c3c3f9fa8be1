// How a subcommand fails: a message, and the exit status that goes with it.
#pragma once

#include "ir/source.h"

#include <optional>

namespace funarg::lab {

enum class ExitStatus : uint8_t {
  Success = 0,
  BadInput = 1, ///< The program does not compile, or a file cannot be read or written.
  Usage = 2,
  ProgramFailed = 3,
  CheckFailed = 4, ///< Outputs differed, or `--max-closure-bytes` was exceeded.
  Crashed = 70,    ///< `EX_SOFTWARE`: a bug in funarg or in a plugin.
};

class CommandError : public llvm::ErrorInfo<CommandError> {
public:
  static char ID;

  CommandError(ExitStatus status, std::string text, std::optional<ir::Sources> sources = {}, ir::SourceLoc where = {})
      : status(status), text(std::move(text)), sources(std::move(sources)), where(where) {}
  /// Writes whole lines, with the source line and a caret if the error has a position.
  void log(llvm::raw_ostream& out) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  ExitStatus status;
  std::string text;
  std::optional<ir::Sources> sources;
  ir::SourceLoc where;
};

llvm::Error fail(ExitStatus status, const llvm::Twine& text);
/// Gives an exit status to an error from another layer.
llvm::Error fail(ExitStatus status, llvm::Error cause);
/// The same, for an error that is about `sources`.
llvm::Error failIn(const ir::Sources& sources, ExitStatus status, llvm::Error cause);
/// For a file or a folder that is no good as a whole.
llvm::Error failAt(const std::string& path, const std::string& text);

/// Writes each error that `errors` holds, and gives the highest of their statuses.
ExitStatus reportErrors(llvm::Error errors, llvm::raw_ostream& out);

} // namespace funarg::lab

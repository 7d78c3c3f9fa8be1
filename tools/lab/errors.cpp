// Wraps errors with their exit status, and prints them.
#include "tools/lab/errors.h"

namespace funarg::lab {

char CommandError::ID;

void CommandError::log(llvm::raw_ostream& out) const {
  if (sources) return ir::Diagnostic(where, text).render(*sources, out);
  out << "funarg: ";
  out.changeColor(llvm::raw_ostream::RED, /*Bold=*/true) << "error: ";
  out.resetColor() << text << '\n';
}

llvm::Error fail(ExitStatus status, const llvm::Twine& text) {
  return llvm::make_error<CommandError>(status, text.str());
}

llvm::Error fail(ExitStatus status, llvm::Error cause) { return fail(status, llvm::toString(std::move(cause))); }

llvm::Error failIn(const ir::Sources& sources, ExitStatus status, llvm::Error cause) {
  return llvm::handleErrors(
      std::move(cause),
      [&](const ir::Diagnostic& error) {
        return llvm::make_error<CommandError>(status, error.text, sources, error.where);
      },
      [&](const llvm::ErrorInfoBase& error) { return fail(status, error.message()); });
}

llvm::Error failAt(const std::string& path, const std::string& text) {
  return llvm::make_error<CommandError>(ExitStatus::BadInput, text, ir::Sources(path));
}

ExitStatus reportErrors(llvm::Error errors, llvm::raw_ostream& out) {
  ExitStatus highest = ExitStatus::Success;
  auto report = [&](const CommandError& error) {
    error.log(out);
    highest = std::max(highest, error.status);
  };
  llvm::handleAllErrors(std::move(errors), report, [&](const llvm::ErrorInfoBase& error) {
    report(CommandError(ExitStatus::BadInput, error.message()));
  });
  return highest;
}

} // namespace funarg::lab

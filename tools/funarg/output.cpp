// Writes to the standard streams and to files, and turns every failure into exit status 1.
#include "tools/funarg/output.h"

#include "tools/funarg/errors.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <unistd.h>

namespace funarg::tools {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error cannotWrite(const std::string& what, std::error_code reason) {
  if (!reason) return llvm::Error::success();
  return fail(ExitStatus::BadInput, "cannot write " + what + ": " + reason.message());
}

class StandardOutput final : public llvm::raw_ostream {
public:
  StandardOutput() : raw_ostream(/*unbuffered=*/llvm::sys::Process::StandardOutIsDisplayed()) {}
  ~StandardOutput() override { flush(); }
  bool is_displayed() const override { return file_.is_displayed(); }
  bool has_colors() const override { return colors_enabled(); }

private:
  void write_impl(const char* bytes, size_t size) override {
    file_.write(bytes, size);
    if (file_.has_error())
      std::_Exit(static_cast<int>(reportErrors(cannotWrite("to standard output", file_.error()), llvm::errs())));
  }
  uint64_t current_pos() const override { return file_.tell(); }

  llvm::raw_fd_ostream file_{STDOUT_FILENO, /*shouldClose=*/false, /*unbuffered=*/true};
};

/// The standard stream that `path` names, or null. Opening it anew would lose what the stream has written.
llvm::raw_ostream* standardStreamAt(const std::string& path) {
  if (path == "-" || path == "/dev/stdout") return &standardOutput();
  return path == "/dev/stderr" ? &llvm::errs() : nullptr;
}

std::error_code writeAndFlush(llvm::raw_fd_ostream& out, Writer write) {
  out.enable_colors(false);
  write(out);
  out.flush();
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeInPlace(const std::string& path, Writer write) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return error ? error : writeAndFlush(out, write);
}

std::error_code replaceFile(const std::string& path, Writer write) {
  llvm::SmallString<128> target;
  if (fs::real_path(path, target)) target = path; // A symbolic link stays one.
  llvm::SmallString<128> model = llvm::sys::path::parent_path(target);
  llvm::sys::path::append(model, ".funarg-%%%%%%%%");
  auto draft = fs::TempFile::create(model);
  if (!draft) return llvm::errorToErrorCode(draft.takeError());

  llvm::raw_fd_ostream out(draft->FD, /*shouldClose=*/false);
  std::error_code error = writeAndFlush(out, write);
  if (const auto permissions = fs::getPermissions(target); permissions && !error)
    error = fs::setPermissions(draft->FD, *permissions);
  if (!error) return llvm::errorToErrorCode(draft->keep(target));
  llvm::consumeError(draft->discard());
  return error;
}

std::error_code whyUnwritable(const std::string& path) {
  if (fs::is_directory(path)) return std::make_error_code(std::errc::is_a_directory);
  if (path.empty() || fs::exists(path)) return fs::access(path, fs::AccessMode::Write);
  const llvm::StringRef folder = llvm::sys::path::parent_path(path);
  return fs::access(folder.empty() ? "." : folder + "/", fs::AccessMode::Write);
}

} // namespace

llvm::raw_ostream& standardOutput() {
  static StandardOutput stream;
  return stream;
}

void chooseColors(Color color) {
  const bool isDeclined = !llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  auto wanted = [&](bool isCapable) {
    return color == Color::Auto ? isCapable && !isDeclined : color == Color::Always;
  };
  standardOutput().enable_colors(wanted(llvm::sys::Process::StandardOutHasColors()));
  llvm::errs().enable_colors(wanted(llvm::sys::Process::StandardErrHasColors()));
}

llvm::Error checkWritable(const std::string& path, const std::vector<std::string>& inputs) {
  if (standardStreamAt(path)) return llvm::Error::success();
  for (const std::string& input : inputs)
    if (fs::equivalent(path, input))
      return fail(ExitStatus::BadInput, "cannot write '" + path + "': it is the program's source");
  return cannotWrite("'" + path + "'", whyUnwritable(path));
}

bool wouldReplace(const std::string& path) {
  uint64_t bytes = 0;
  return !standardStreamAt(path) && !fs::file_size(path, bytes) && bytes > 0;
}

llvm::Error writeTo(const std::string& path, Writer write) {
  if (llvm::raw_ostream* stream = standardStreamAt(path)) {
    write(*stream);
    stream->flush();
    return llvm::Error::success();
  }
  // Renaming would put a file in place of a device, a pipe or a link that leads to no file yet.
  const bool isSpecial = !fs::is_regular_file(path) && (fs::exists(path) || fs::is_symlink_file(path));
  return cannotWrite("'" + path + "'", isSpecial ? writeInPlace(path, write) : replaceFile(path, write));
}

} // namespace funarg::tools

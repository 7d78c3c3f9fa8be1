// Writes to the standard streams and to files, and turns every failure into exit status 1.
#include "tools/funarg/output.h"

#include "tools/funarg/interruption.h"
#include "tools/lab/errors.h"
#include "tools/lab/report/formats.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace funarg::tools {

using namespace lab;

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

/// The open descriptor that `path` names, as `/dev/fd/3` and `/dev/stdout` do. Opening it anew would start at the
/// file's beginning, and lose what is there.
std::optional<int> descriptorAt(std::filesystem::path path) {
  if (path == "-") return STDOUT_FILENO;
  constexpr int maxLinks = 40; // As in Linux.
  std::error_code isNoLink;
  for (int links = 0; links < maxLinks && !isNoLink; ++links) {
    int descriptor = 0;
    if (fs::equivalent((path.parent_path() / ".").string(), "/proc/self/fd") &&
        llvm::to_integer(path.filename().string(), descriptor, 10))
      return descriptor;
    path = path.parent_path() / std::filesystem::read_symlink(path, isNoLink);
  }
  return std::nullopt;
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

std::error_code writeToDescriptor(int descriptor, Writer write) {
  if (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO) {
    llvm::raw_ostream& stream = descriptor == STDOUT_FILENO ? standardOutput() : llvm::errs();
    write(stream);
    stream.flush();
    return {};
  }
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/false);
  return writeAndFlush(out, write);
}

std::error_code replaceFile(const std::string& path, Writer write) {
  llvm::SmallString<128> target;
  if (fs::real_path(path, target)) target = path; // A symbolic link stays one.
  // LLVM's temporary files would take each `%` in the folder's name for a digit to choose.
  llvm::SmallString<128> name, draft = llvm::sys::path::parent_path(target);
  fs::createUniquePath(".funarg-%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  llvm::sys::path::append(draft, name);

  const Uninterrupted untilRenamed;
  std::error_code error;
  llvm::raw_fd_ostream out(draft, error, fs::CD_CreateNew);
  if (error) return error;
  if (const auto permissions = fs::getPermissions(target)) error = fs::setPermissions(draft, *permissions);
  if (!error) error = writeAndFlush(out, write);
  if (!error) error = fs::rename(draft, target);
  if (error) std::ignore = fs::remove(draft);
  return error;
}

/// A pipe does not tell which file it was fed from, so there a file with the same text counts.
bool holdsSource(const std::string& path, const std::string& input, const ir::Sources& sources) {
  if (path == "-" || !fs::is_regular_file(path)) return false;
  const std::string origin = input == "-" ? "/dev/stdin" : input;
  if (fs::is_regular_file(origin)) return fs::equivalent(path, origin);
  const std::optional<ir::SourceFile> existing = llvm::expectedToStdOptional(ir::SourceFile::read(path));
  return existing && llvm::any_of(sources.files(), [&](const auto& file) { return file.text == existing->text; });
}

std::error_code whyUnwritable(const std::string& path) {
  if (const std::optional<int> descriptor = descriptorAt(path)) {
    const int flags = fcntl(*descriptor, F_GETFL);
    const bool isOpenForWriting = path == "-" || (flags != -1 && (flags & O_ACCMODE) != O_RDONLY);
    return isOpenForWriting ? std::error_code() : std::make_error_code(std::errc::bad_file_descriptor);
  }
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

llvm::Error checkWritable(const std::string& path, const Input& input) {
  if (llvm::any_of(input.paths, [&](const std::string& read) { return holdsSource(path, read, input.sources); }))
    return fail(ExitStatus::BadInput, "cannot write '" + path + "': it is the program's source");
  return cannotWrite("'" + path + "'", whyUnwritable(path));
}

llvm::Error emitFigures(const CommandOptions& options, bool hasFigures, Writer write) {
  const std::string& path = options.outputPath;
  if (uint64_t bytes = 0; !hasFigures && !descriptorAt(path) && !fs::file_size(path, bytes) && bytes > 0)
    return fail(ExitStatus::BadInput, "nothing was measured, so '" + path + "' is left as it was");
  return emit(options, write);
}

void writeOutline(llvm::raw_ostream& out, Format format, const Outline& outline) {
  if (format == Format::Html) return writeHtml(out, outline, thisMachine());
  format == Format::Markdown ? writeMarkdown(out, outline) : writeTerminal(out, outline);
}

llvm::Error writeTo(const std::string& path, Writer write) {
  if (const std::optional<int> descriptor = descriptorAt(path))
    return cannotWrite("'" + path + "'", writeToDescriptor(*descriptor, write));
  // Renaming would put a file in place of a device, a pipe or a link that leads to no file yet.
  const bool isSpecial = !fs::is_regular_file(path) && (fs::exists(path) || fs::is_symlink_file(path));
  return cannotWrite("'" + path + "'", isSpecial ? writeInPlace(path, write) : replaceFile(path, write));
}

} // namespace funarg::tools

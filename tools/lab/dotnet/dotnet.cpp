#include "tools/lab/dotnet/dotnet.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/VersionTuple.h>

#include <csignal>
#include <thread>
#include <unistd.h>

namespace funarg::lab {
namespace {

using namespace std::chrono_literals;
using std::filesystem::path;

constexpr const char* implicitUsings =
    "global using System; global using System.Collections.Generic; global using System.IO; global using System.Linq; "
    "global using System.Threading; global using System.Threading.Tasks;";

std::vector<path> entriesOf(const path& folder) {
  std::error_code isAbsent;
  return {std::filesystem::directory_iterator(folder, isAbsent), {}};
}

/// The entry with the highest version for a name, such as `10.0.1` or `net10.0`. Empty if there is none.
path newestIn(const path& folder) {
  const std::vector<path> entries = entriesOf(folder);
  const auto newest = std::ranges::max_element(entries, {}, [](const path& entry) {
    llvm::VersionTuple version;
    std::ignore = version.tryParse(llvm::StringRef(entry.filename().native()).ltrim("net").split('-').first);
    return version;
  });
  return newest == entries.end() ? path() : *newest;
}

/// Ours, but with the invariant culture, which is the one that funarg models.
std::vector<llvm::StringRef> childEnvironment() {
  std::vector<llvm::StringRef> variables{"LC_ALL=C.UTF-8"};
  for (char** variable = environ; *variable; ++variable)
    if (!llvm::StringRef(*variable).starts_with("LC_ALL=")) variables.emplace_back(*variable);
  return variables;
}

std::string contentsOf(const path& file) {
  const auto buffer = llvm::MemoryBuffer::getFile(file.native());
  return buffer ? (*buffer)->getBuffer().str() : "";
}

} // namespace

std::optional<DotnetSdk> DotnetSdk::find() {
  path root = llvm::sys::Process::GetEnv("DOTNET_ROOT").value_or("");
  std::error_code isAbsent;
  if (const auto host = llvm::sys::findProgramByName("dotnet"); root.empty() && host)
    root = std::filesystem::canonical(*host, isAbsent).parent_path();
  if (root.empty()) return std::nullopt;
  const path sdk = newestIn(root / "sdk"), runtime = newestIn(root / "shared/Microsoft.NETCore.App"),
             pack = newestIn(root / "packs/Microsoft.NETCore.App.Ref");
  if (sdk.empty() || runtime.empty() || pack.empty()) return std::nullopt;
  return DotnetSdk{root / "dotnet", sdk / "Roslyn/bincore/csc.dll", newestIn(pack / "ref"), runtime.filename()};
}

DotnetWorkspace::~DotnetWorkspace() {
  if (!folder_.empty()) std::ignore = llvm::sys::fs::remove_directories(folder_.native());
}

llvm::Expected<std::string> DotnetWorkspace::write(const std::string& name, llvm::StringRef text) {
  if (llvm::SmallString<128> made; folder_.empty()) {
    if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("funarg-dotnet", made))
      return fail(ExitStatus::BadInput, "cannot make a temporary folder: " + error.message());
    folder_ = made.str().str();
  }
  const std::string file = folder_ / name;
  if (llvm::Error error = llvm::writeToOutput(file, [&](llvm::raw_ostream& out) {
        out << text;
        return llvm::Error::success();
      }))
    return fail(ExitStatus::BadInput, std::move(error));
  return file;
}

llvm::Expected<std::string> DotnetWorkspace::build(const std::string& name, const ir::Sources& sources,
                                                   const frontend::csharp::Settings& settings) {
  const std::string configuration =
      R"({"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":")" + sdk_.version + "\"}}}";
  if (llvm::Error error = write(name + ".runtimeconfig.json", configuration).takeError()) return error;
  const std::string assembly = folder_ / (name + ".dll");
  // The implicit usings need C# 10.
  const std::string language = settings.languageVersion >= frontend::csharp::Settings::newestLanguage
                                   ? "latest"
                                   : std::to_string(std::max(10U, settings.languageVersion));
  std::vector<std::string> args{"-nologo",
                                "-optimize+",
                                "-warn:0",
                                "-nullable:annotations",
                                "-out:" + assembly,
                                "-define:" + llvm::join(settings.allSymbols(), ";"),
                                "-langversion:" + language};
  for (const path& reference : entriesOf(sdk_.references))
    if (reference.extension() == ".dll") args.push_back("-r:" + reference.native());
  std::vector<llvm::StringRef> texts{implicitUsings};
  for (const ir::SourceFile& file : sources.files()) texts.emplace_back(file.text);
  for (const auto [index, text] : llvm::enumerate(texts))
    if (llvm::Error error = write(name + std::to_string(index) + ".cs", text).moveInto(args.emplace_back()))
      return error;
  if (llvm::Error error = run(sdk_.compiler, args, 10min).takeError()) return error;
  return assembly;
}

llvm::Expected<std::string> DotnetWorkspace::run(const std::string& assembly, llvm::ArrayRef<std::string> args,
                                                 std::chrono::nanoseconds timeout) {
  std::vector<llvm::StringRef> command{sdk_.host.native(), assembly};
  llvm::append_range(command, args);
  // LLVM does not empty a file that it redirects to.
  std::string output, errors, reason;
  if (llvm::Error error = write("output", "").moveInto(output)) return error;
  if (llvm::Error error = write("errors", "").moveInto(errors)) return error;
  const llvm::sys::ProcessInfo child = llvm::sys::ExecuteNoWait(command.front(), command, childEnvironment(),
                                                                {llvm::StringRef(), output, errors}, 0, &reason);
  if (!child.Pid) return fail(ExitStatus::BadInput, "cannot start .NET: " + reason);

  const Stopwatch stopwatch;
  llvm::sys::ProcessInfo ended;
  for (; !ended.Pid; ended = llvm::sys::Wait(child, 0)) {
    if (stop_.stop_requested() || stopwatch.elapsed() > timeout) {
      kill(child.Pid, SIGKILL);
      llvm::sys::Wait(child, std::nullopt);
      return fail(ExitStatus::ProgramFailed, "the program timed out on .NET");
    }
    std::this_thread::sleep_for(20ms);
  }
  if (ended.ReturnCode == 0) return contentsOf(output);
  const std::string said = contentsOf(errors) + contentsOf(output);
  return fail(ExitStatus::ProgramFailed, ".NET failed: " + llvm::StringRef(said).ltrim().split('\n').first);
}

} // namespace funarg::lab

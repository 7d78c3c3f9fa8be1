#include "tools/lab/load/input.h"

#include "tools/lab/errors.h"
#include "tools/lab/load/globs.h"
#include "tools/lab/load/project.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

#include <set>

namespace funarg::lab {
namespace {

namespace fs = llvm::sys::fs;

constexpr size_t maxFiles = 10'000;

enum class PathKind : uint8_t { File, Folder, Project };

PathKind kindOf(llvm::StringRef path, const Options& options) {
  if (path == "-" || options.language == Language::Lam) return PathKind::File;
  if (fs::is_directory(path)) return PathKind::Folder;
  return path.ends_with_insensitive(".csproj") ? PathKind::Project : PathKind::File;
}

/// What a file is that a user might hand over by mistake, or null.
const char* otherKindOf(llvm::StringRef path) {
  constexpr std::pair<llvm::StringLiteral, const char*> kinds[] = {
      {".csx .linq .cake", "a C# script"},
      {".vbproj .fsproj .props .targets", "a project file"},
      {".sln .slnx .slnf", "a solution"},
      {".cshtml .razor", "a Razor page"},
      {".dll .exe", "a compiled program"},
      {".vb .fs .fsx .c .cc .cpp .go .hs .java .js .kt .ll .ml .py .rs .scm .ss .swift .ts", "in another language"},
      {".csv .html .ipynb .json .md .xml", "a document"}};
  const std::string extension = llvm::sys::path::extension(path).lower();
  for (const auto& [extensions, kind] : kinds)
    if (llvm::is_contained(llvm::split(extensions, ' '), extension)) return kind;
  return nullptr;
}

std::string shownName(llvm::StringRef path) {
  if (path == "-") return "<stdin>";
  return (path.rtrim('/').empty() ? path : path.rtrim('/')).str();
}

class InputReader {
public:
  InputReader(const std::string& name, Language language) : input_{language, ir::Sources(name)} {}

  llvm::Error addFile(const std::string& path) {
    if (fs::UniqueID id; path != "-" && !fs::getUniqueID(path, id) && !seen_.insert(id).second)
      return llvm::Error::success();
    auto file = ir::SourceFile::read(path);
    if (!file) return failIn(ir::SourceFile{shownName(path), ""}, ExitStatus::BadInput, file.takeError());
    input_.paths.push_back(path);
    return add(std::move(*file));
  }

  llvm::Error addFolder(const std::string& folder) {
    const Glob excludes[] = {Glob("**/bin/**"), Glob("**/obj/**"), Glob("**/.*/**"), Glob("**/.*")};
    auto files = findFiles(folder, Glob("**/*.cs"), excludes);
    if (!files) return files.takeError();
    if (files->empty()) return failAt(shownName(folder), "this directory holds no .cs file");
    for (const std::filesystem::path& file : *files)
      if (llvm::Error error = addFile(folder == "." ? file : folder / file)) return error;
    return llvm::Error::success();
  }

  llvm::Error addProject(const std::string& path) {
    auto project = readProject(path);
    if (!project) return project.takeError();
    if (project->sourcePaths.empty() && project->obstacle) return llvm::make_error<CommandError>(*project->obstacle);
    if (project->sourcePaths.empty()) return failAt(path, "this project has no source file");
    input_.settings = project->settings;
    input_.obstacle = project->obstacle;
    input_.paths = project->projectPaths;
    for (const std::string& source : project->sourcePaths)
      if (llvm::Error error = addFile(source == "-" ? "./-" : source)) return error;
    if (project->globalUsings.empty()) return llvm::Error::success();
    return add({path + " (Using items)", project->globalUsings});
  }

  Input take() { return std::move(input_); }

private:
  llvm::Error addImports(const ir::SourceFile& file) {
    auto imports = frontend::importsOfLam(file);
    if (!imports) return failIn(file, ExitStatus::BadInput, imports.takeError());
    for (const frontend::Import& import : *imports) {
      const std::string path = std::filesystem::path(file.name).parent_path() / import.path;
      if (!fs::is_regular_file(path) || path.find('\0') != std::string::npos)
        return llvm::make_error<CommandError>(ExitStatus::BadInput, "there is no file '" + path + "' to import", file,
                                              import.where);
      if (llvm::Error error = addFile(path == "-" ? "./-" : path)) return error;
    }
    return llvm::Error::success();
  }

  llvm::Error add(ir::SourceFile file) {
    bytes_ += file.text.size();
    const size_t count = ++files_;
    if (count > maxFiles || (count > 1 && bytes_ > ir::SourceFile::maxMebibytes << 20))
      return failAt(input_.sources.name(),
                    llvm::formatv("this program is too large: the limits are {0} files and {1} MiB", maxFiles,
                                  ir::SourceFile::maxMebibytes));
    if (input_.language == Language::Lam)
      if (llvm::Error error = addImports(file)) return error;
    input_.sources.add(std::move(file));
    return llvm::Error::success();
  }

  Input input_;
  std::set<fs::UniqueID> seen_;
  size_t files_ = 0, bytes_ = 0;
};

llvm::Error addPath(InputReader& reader, const std::string& path, const Options& options) {
  const PathKind kind = kindOf(path, options);
  if (kind == PathKind::Folder) return reader.addFolder(path);
  if (kind == PathKind::Project) return reader.addProject(path);
  if (const char* other = options.language ? nullptr : otherKindOf(path))
    return failAt(path, std::string("this file is ") + other +
                            ", which is not supported: funarg reads a .lam file, .cs files, their folder or a "
                            ".csproj, and --lang reads any file as .lam or C#");
  return reader.addFile(path);
}

} // namespace

Language languageOf(llvm::StringRef path, const Options& options) {
  const bool isCSharp = path.ends_with_insensitive(".cs") || kindOf(path, options) != PathKind::File;
  return options.language.value_or(isCSharp ? Language::CSharp : Language::Lam);
}

llvm::Expected<Input> readInput(llvm::ArrayRef<std::string> paths, const Options& options) {
  std::string name = shownName(paths.front());
  if (paths.size() > 1) name += " and " + std::to_string(paths.size() - 1) + " more";
  InputReader reader(name, languageOf(paths.front(), options));
  for (const std::string& path : paths) {
    if (paths.size() > 1 && kindOf(path, options) == PathKind::Project)
      return fail(ExitStatus::Usage, "'" + path + "' is a whole program, so no other file can go with it");
    if (llvm::Error error = addPath(reader, path, options)) return error;
  }
  return reader.take();
}

bool arePartsOfOneProgram(llvm::ArrayRef<std::string> paths, const Options& options) {
  if (paths.size() < 2 || options.language == Language::Lam) return false;
  size_t entryPoints = 0;
  for (const std::string& path : paths) {
    // A pipe could not be read again.
    if (!llvm::StringRef(path).ends_with_insensitive(".cs") || !fs::is_regular_file(path)) return false;
    const std::optional<ir::SourceFile> file = llvm::expectedToStdOptional(ir::SourceFile::read(path));
    const std::optional<bool> hasEntryPoint =
        file ? llvm::expectedToStdOptional(frontend::declaresCSharpEntryPoint(*file)) : std::nullopt;
    if (!hasEntryPoint.has_value()) return false;
    entryPoints += *hasEntryPoint;
  }
  return entryPoints == 1;
}

} // namespace funarg::lab

// Like MSBuild, this goes through all the properties first, and then through the items.
#include "tools/lab/load/project.h"

#include "tools/lab/load/globs.h"
#include "tools/lab/load/project_file.h"
#include "tools/lab/load/properties.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::lab {
namespace {

using frontend::csharp::Settings;
using std::filesystem::path;

struct KnownProperty {
  const char* name;
  const char* initialValue;
  const char* refusedValues = ""; ///< With `;` between.
};

/// Those that bear on the program.
constexpr KnownProperty knownProperties[] = {
    {"TargetFrameworks", ""},
    {"TargetFramework", ""},
    {"LangVersion", ""},
    {"DefineConstants", ""},
    {"EnableDefaultItems", "true"},
    {"EnableDefaultCompileItems", "true"},
    {"DefaultItemExcludes", ""},
    {"DefaultExcludesInProjectFolder", ""},
    {"BaseOutputPath", "bin"},
    {"BaseIntermediateOutputPath", "obj"},
    {"StartupObject", ""},
    {"CheckForOverflowUnderflow", "", "true"},
    {"InvariantGlobalization", "", "true"},
    {"Optimize", "", "false"},
    {"DisableImplicitFrameworkDefines", "", "true"},
    {"DisableImplicitConfigurationDefines", "", "true"},
    {"DisableDiagnosticTracing", "", "true"},
    {"PlatformTarget", "", "x86;arm"},
};

std::vector<std::string> splitList(llvm::StringRef text, llvm::StringRef separators = ";") {
  llvm::SmallVector<llvm::StringRef> pieces;
  llvm::SplitString(text, pieces, separators);
  std::vector<std::string> entries;
  for (const llvm::StringRef piece : pieces)
    if (!piece.trim().empty()) entries.push_back(piece.trim().str());
  return entries;
}

/// 8 for `net8.0`, and 0 for a framework that funarg does not model.
unsigned dotnetVersionOf(llvm::StringRef framework) {
  unsigned version = 0;
  const bool isDotnet = framework.consume_front_insensitive("net") && framework.consume_back(".0") &&
                        !framework.getAsInteger(10, version);
  return isDotnet && version >= Settings::oldestDotnet && version <= Settings::newestDotnet ? version : 0;
}

path absoluteFolderOf(const path& file) {
  std::error_code hasNoWorkingFolder;
  return std::filesystem::absolute(file, hasNoWorkingFolder).lexically_normal().parent_path();
}

/// The file of that name in the project's folder, or else the nearest above it.
llvm::Expected<std::optional<ProjectFile>> readNearest(const path& project, const char* name) {
  path shown = project.parent_path();
  for (path folder = absoluteFolderOf(project);; folder = folder.parent_path(), shown /= "..") {
    if (std::error_code isAbsent; std::filesystem::is_regular_file(folder / name, isAbsent))
      return ProjectFile::read((shown / name).lexically_normal());
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

class Evaluation {
public:
  explicit Evaluation(const ProjectFile& project) : project_(project), folder_(path(project.name()).parent_path()) {
    for (const KnownProperty& property : knownProperties) properties_.set(property.name, property.initialValue);
    properties_.set("Configuration", "Release");
    properties_.set("Platform", "AnyCPU");
    properties_.set("MSBuildProjectName", path(project.name()).stem());
    properties_.set("MSBuildProjectDirectory", absoluteFolderOf(project.name()));
  }

  /// `files` has the project among them. The SDK adds its own properties and items just before it.
  llvm::Expected<Project> run(llvm::ArrayRef<const ProjectFile*> files) {
    if (!llvm::StringRef(project_.root().attribute("Sdk").value()).equals_insensitive("Microsoft.NET.Sdk"))
      note(project_.refusal(project_.root(), "a project without `Sdk=\"Microsoft.NET.Sdk\"` is"));
    for (const ProjectFile* file : files) {
      note(file->findBuildLogic());
      result_.projectPaths.push_back(file->name());
      if (file == &project_) properties_.set("DefineConstants", properties_.expand("$(DefineConstants);TRACE"));
      enter(*file);
      for (const pugi::xml_node element : file->elementsIn("PropertyGroup")) assign(*file, element);
    }
    checkProperties();
    for (const ProjectFile* file : files) {
      if (llvm::Error error = file == &project_ ? addDefaultSources() : llvm::Error::success()) return error;
      enter(*file);
      for (const pugi::xml_node element : file->elementsIn("ItemGroup"))
        if (llvm::Error error = addItem(*file, element)) return error;
    }
    for (const path& source : sources_) result_.sourcePaths.push_back((folder_ / source).lexically_normal());
    for (const auto& [target, prefix] : usings_) result_.globalUsings += "global using " + prefix + target + ";\n";
    result_.settings = settings();
    return std::move(result_);
  }

private:
  void note(std::optional<CommandError> obstacle) {
    if (!result_.obstacle) result_.obstacle = std::move(obstacle);
  }

  void enter(const ProjectFile& file) {
    properties_.set("MSBuildThisFileDirectory", absoluteFolderOf(file.name()) / "");
  }

  /// By its own condition and its group's.
  std::optional<bool> applies(pugi::xml_node element) const {
    const std::optional<bool> group = properties_.holds(element.parent().attribute("Condition").value());
    const std::optional<bool> own = properties_.holds(element.attribute("Condition").value());
    return group == true || own == false ? own : group;
  }

  // ---- Properties ----

  void assign(const ProjectFile& file, pugi::xml_node element) {
    const std::optional<bool> isAssigned = applies(element);
    if (isAssigned == false || isNamed(element, {"Configuration"})) return;
    const Properties::Value value = isAssigned.has_value() ? properties_.expand(textOf(element)) : std::nullopt;
    // The place to report is where a value first became unknown.
    const std::string key = llvm::StringRef(element.name()).lower();
    if (value || properties_.get(key)) assignments_[key] = {&file, element};
    properties_.set(key, value);
    if (key == "targetframeworks" && value && !value->empty()) chooseFramework(*value);
  }

  /// Of several, the newest stands for the project.
  void chooseFramework(const std::string& frameworks) {
    const std::vector<std::string> names = splitList(frameworks);
    if (names.empty() || properties_.get("TargetFramework") != "") return;
    properties_.set("TargetFramework", *std::ranges::max_element(names, {}, dotnetVersionOf));
    assignments_["targetframework"] = assignments_.lookup("targetframeworks");
  }

  /// Of a known property, once `checkProperties` has run.
  std::string valueOf(const char* name) const { return *properties_.get(name); }

  bool isModelled(const KnownProperty& property) const {
    const Properties::Value value = properties_.get(property.name);
    const llvm::StringRef name = property.name;
    if (!value) return false;
    if (name == "StartupObject") return value->empty();
    if (name == "TargetFramework") return value->empty() || dotnetVersionOf(*value);
    return !llvm::is_contained(splitList(property.refusedValues), llvm::StringRef(*value).lower());
  }

  void checkProperties() {
    for (const KnownProperty& property : knownProperties) {
      if (isModelled(property)) continue;
      const std::string name = property.name;
      const auto [file, element] = assignments_.lookup(llvm::StringRef(name).lower());
      const Properties::Value value = properties_.get(name);
      note(file->refusal(element, value ? "`" + name + "` set to `" + *value + "` is"
                                        : "a condition or a value for `" + name + "` that needs MSBuild is"));
      properties_.set(name, property.initialValue);
    }
  }

  Settings settings() const {
    Settings settings{.symbols = splitList(valueOf("DefineConstants"), ";, \t\r\n")};
    if (const unsigned version = dotnetVersionOf(valueOf("TargetFramework"))) settings.dotnetVersion = version;
    const std::string language = valueOf("LangVersion");
    if (language.empty()) // Each release of .NET has come with one of C#.
      settings.languageVersion -= Settings::newestDotnet - settings.dotnetVersion;
    else if (unsigned major = 0; llvm::to_integer(llvm::StringRef(language).split('.').first, major, 10))
      settings.languageVersion = major;
    return settings;
  }

  // ---- Items ----

  /// Each is relative to the project's folder, wherever it is written.
  std::vector<Glob> globsOf(std::string list) const {
    std::ranges::replace(list, '\\', '/');
    std::vector<Glob> globs;
    for (const path pattern : splitList(list))
      globs.emplace_back(pattern.is_absolute()
                             ? pattern.lexically_normal().lexically_relative(absoluteFolderOf(project_.name()))
                             : pattern);
    return globs;
  }

  /// As `$(Empty)/**/*.cs` does by mistake.
  bool startsAtRoot(const Glob& glob) const {
    return !(absoluteFolderOf(project_.name()) / glob.fixedPrefix()).lexically_normal().has_relative_path();
  }

  llvm::Error addSources(const std::string& includes, const std::string& excludes) {
    const std::vector<Glob> excluded = globsOf(excludes);
    for (const Glob& include : globsOf(includes)) {
      auto found = findFiles(folder_, include, excluded);
      if (!found) return found.takeError();
      llvm::append_range(sources_, *found);
    }
    return llvm::Error::success();
  }

  llvm::Error addDefaultSources() {
    for (const char* name : {"EnableDefaultItems", "EnableDefaultCompileItems"})
      if (!llvm::StringRef(valueOf(name)).equals_insensitive("true")) return llvm::Error::success();
    std::string excludes =
        "**/.*/**;" + valueOf("DefaultItemExcludes") + ";" + valueOf("DefaultExcludesInProjectFolder");
    for (const char* name : {"BaseOutputPath", "BaseIntermediateOutputPath"})
      if (!valueOf(name).empty()) excludes += ";" + valueOf(name) + "/**";
    return addSources("**/*.cs", excludes);
  }

  llvm::Error addItem(const ProjectFile& file, pugi::xml_node item) {
    const bool needsBuild = isNamed(item, {"ProjectReference", "PackageReference", "Reference", "FrameworkReference",
                                           "COMReference", "Analyzer", "RuntimeHostConfigurationOption"});
    if (!needsBuild && !isNamed(item, {"Compile", "Using"})) return llvm::Error::success();
    const std::optional<bool> isAdded = applies(item);
    if (isAdded == false) return llvm::Error::success();
    if (needsBuild) {
      // `bench` stands in for that package.
      if (!llvm::StringRef(item.attribute("Include").value()).starts_with_insensitive("BenchmarkDotNet"))
        note(file.refusal(item, "`" + std::string(item.name()) + "` is"));
      return llvm::Error::success();
    }

    llvm::StringMap<std::string> values;
    for (const char* name : {"Include", "Exclude", "Remove", "Static", "Alias"}) {
      const pugi::xml_node child = item.child(name);
      const Properties::Value value = properties_.expand(child ? textOf(child) : item.attribute(name).value());
      if (!value || !isAdded.has_value() || child.attribute("Condition")) {
        note(file.refusal(item, "a condition or a value for `" + std::string(item.name()) + "` that needs MSBuild is"));
        return llvm::Error::success();
      }
      values[name] = *value;
    }
    if (isNamed(item, {"Using"})) {
      editUsings(values);
      return llvm::Error::success();
    }
    if (llvm::any_of(globsOf(values["Include"]), [&](const Glob& glob) { return startsAtRoot(glob); })) {
      note(file.refusal(item, "a pattern that searches the whole file system is"));
      return llvm::Error::success();
    }
    for (const Glob& removed : globsOf(values["Remove"]))
      std::erase_if(sources_, [&](const path& source) { return removed.matches(source); });
    return addSources(values["Include"], values["Exclude"]);
  }

  void editUsings(const llvm::StringMap<std::string>& item) {
    for (const std::string& removed : splitList(item.at("Remove")))
      std::erase_if(usings_, [&](const auto& each) { return each.first == removed; });
    const std::string prefix = llvm::StringRef(item.at("Static")).equals_insensitive("true") ? "static "
                               : item.at("Alias").empty()                                    ? ""
                                                                                             : item.at("Alias") + " = ";
    for (const std::string& target : splitList(item.at("Include")))
      if (!llvm::is_contained(usings_, std::pair(target, prefix))) usings_.emplace_back(target, prefix);
  }

  const ProjectFile& project_;
  path folder_;
  Properties properties_;
  llvm::StringMap<std::pair<const ProjectFile*, pugi::xml_node>> assignments_; ///< By the name in lower case.
  std::vector<path> sources_;
  std::vector<std::pair<std::string, std::string>> usings_; ///< Each target, and what is written before it.
  Project result_;
};

} // namespace

llvm::Expected<Project> readProject(const std::string& path) {
  auto project = ProjectFile::read(path);
  if (!project) return project.takeError();
  auto before = readNearest(path, "Directory.Build.props");
  if (!before) return before.takeError();
  auto after = readNearest(path, "Directory.Build.targets");
  if (!after) return after.takeError();

  std::vector<const ProjectFile*> files;
  if (before->has_value()) files.push_back(&**before);
  files.push_back(&*project);
  if (after->has_value()) files.push_back(&**after);
  return Evaluation(*project).run(files);
}

} // namespace funarg::lab

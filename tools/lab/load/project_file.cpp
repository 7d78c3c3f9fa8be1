#include "tools/lab/load/project_file.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::lab {

llvm::Expected<ProjectFile> ProjectFile::read(const std::string& path) {
  auto source = ir::SourceFile::read(path);
  if (!source) return failIn(ir::SourceFile{path, ""}, ExitStatus::BadInput, source.takeError());
  ProjectFile file(std::move(*source));
  const std::string& text = file.source_.text;
  const pugi::xml_parse_result parsed =
      file.document_->load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed)
    return llvm::make_error<CommandError>(
        file.errorAt(parsed.offset, "this is not valid XML: " + llvm::StringRef(parsed.description()).lower()));
  if (!isNamed(file.root(), {"Project"}))
    return llvm::make_error<CommandError>(file.errorAt(file.root().offset_debug(), "expected `<Project>`"));
  return file;
}

std::optional<CommandError> ProjectFile::findBuildLogic() const {
  const auto affectsCompiler = [](pugi::xml_node element) {
    return isNamed(element, {"Compile", "Using", "DefineConstants", "CheckForOverflowUnderflow"});
  };
  for (const pugi::xml_node element : root().children()) {
    if (isNamed(element, {"Import", "ImportGroup", "Choose", "Sdk"}))
      return refusal(element, "`" + std::string(element.name()) + "` is");
    if (isNamed(element, {"Target"}) && element.find_node(affectsCompiler))
      return refusal(element, "a `Target` that changes what is compiled is");
  }
  return std::nullopt;
}

std::vector<pugi::xml_node> ProjectFile::elementsIn(const char* group) const {
  std::vector<pugi::xml_node> elements;
  for (const pugi::xml_node each : root().children(group))
    for (const pugi::xml_node child : each.children())
      if (child.type() == pugi::node_element) elements.push_back(child);
  return elements;
}

CommandError ProjectFile::refusal(pugi::xml_node element, const std::string& subject) const {
  return errorAt(element.offset_debug(), subject + " not supported; name the .cs files, or their folder, instead");
}

CommandError ProjectFile::errorAt(ptrdiff_t offset, const std::string& text) const {
  return {ExitStatus::BadInput, text, source_, source_.positionOf(offset)};
}

bool isNamed(pugi::xml_node element, std::initializer_list<llvm::StringRef> names) {
  return llvm::any_of(names, [&](llvm::StringRef name) { return name.equals_insensitive(element.name()); });
}

std::string textOf(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element.children()) text += child.value();
  return llvm::StringRef(text).trim().str();
}

} // namespace funarg::lab

// The XML of a project file, and errors located in it.
#pragma once

#include "tools/lab/errors.h"

#include <pugixml.hpp>

#include <memory>

namespace funarg::lab {

/// A `.csproj`, or a `Directory.Build.props` or `.targets` that applies to one.
class ProjectFile {
public:
  static llvm::Expected<ProjectFile> read(const std::string& path);

  const std::string& name() const { return source_.name; }
  pugi::xml_node root() const { return document_->document_element(); }
  /// The children of every group of one kind, such as `ItemGroup`, in order.
  std::vector<pugi::xml_node> elementsIn(const char* group) const;

  /// `subject` ends in "is" or "are".
  CommandError refusal(pugi::xml_node element, const std::string& subject) const;
  /// For the first element, such as `Import`, that only a build system could follow.
  std::optional<CommandError> findBuildLogic() const;

private:
  explicit ProjectFile(ir::SourceFile source) : source_(std::move(source)) {}
  CommandError errorAt(ptrdiff_t offset, const std::string& text) const;

  ir::SourceFile source_;
  std::unique_ptr<pugi::xml_document> document_ = std::make_unique<pugi::xml_document>();
};

/// MSBuild ignores case in the names of properties and items.
bool isNamed(pugi::xml_node element, std::initializer_list<llvm::StringRef> names);
/// Without comments, and without the space around it.
std::string textOf(pugi::xml_node element);

} // namespace funarg::lab

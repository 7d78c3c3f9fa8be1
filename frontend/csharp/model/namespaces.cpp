#include "frontend/csharp/model/namespaces.h"

#include "frontend/csharp/model/dotnet_api.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

std::string dottedName(const ast::Type& type) {
  const auto* named = std::get_if<ast::NamedType>(&type.node);
  if (!named) return {};
  return named->qualifier ? dottedName(*named->qualifier) + "." + named->name : named->name;
}

} // namespace

std::string enclosingNamespace(const std::string& name) {
  const size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(0, dot);
}

std::string qualify(const std::string& outer, const std::string& name) {
  return outer.empty() ? name : outer + "." + name;
}

Namespaces::Namespaces(const ast::CompilationUnit& user) : user_(user) {
  std::vector<const ast::NamespaceBody*> open;
  for (const ast::NamespaceBody& body : user.bodies) {
    while (!open.empty() && (body.name.empty() || open.back()->end < body.begin)) open.pop_back();
    outerBodies_.push_back(open.empty() ? nullptr : open.back());
    open.push_back(&body);
    for (std::string name = body.name; !name.empty(); name = enclosingNamespace(name)) declared_.insert(name);
  }
}

void Namespaces::add(TypeSymbol* symbol) { types_.emplace(symbol->name, symbol); }

bool Namespaces::exists(const std::string& name) const { return declared_.contains(name) || isDotnetNamespace(name); }

std::vector<NamespaceLevel> Namespaces::levelsAt(SourceLoc where) const {
  const auto outerOf = [&](const ast::NamespaceBody* body) { return outerBodies_[body - user_.bodies.data()]; };
  const auto next = std::ranges::upper_bound(user_.bodies, where, {}, &ast::NamespaceBody::begin);
  const ast::NamespaceBody* body = next == user_.bodies.begin() ? nullptr : &*std::prev(next);
  while (body && body->end < where) body = outerOf(body);

  std::vector<NamespaceLevel> levels;
  for (std::string name = body ? body->name : ""; levels.empty() || !levels.back().name.empty();
       name = enclosingNamespace(name)) {
    NamespaceLevel& level = levels.emplace_back(NamespaceLevel{name});
    for (; body && body->name == name; body = outerOf(body))
      llvm::append_range(level.usings, llvm::make_pointer_range(body->usings));
  }
  llvm::append_range(levels.back().usings, llvm::make_pointer_range(user_.globalUsings));
  return levels;
}

std::string Namespaces::importedBy(const ast::Using& directive, const NamespaceLevel& level) const {
  std::string written = dottedName(*directive.target);
  for (std::string outer = level.name; !outer.empty(); outer = enclosingNamespace(outer))
    if (exists(qualify(outer, written))) return qualify(outer, written);
  return written;
}

} // namespace funarg::frontend::csharp

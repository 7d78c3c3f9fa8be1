// The namespaces, their top-level types, and what the `using` directives bring into view at each position.
#pragma once

#include "frontend/csharp/model/symbols.h"

namespace funarg::frontend::csharp {

/// A namespace around some position, with the directives of that position's file that belong to it.
struct NamespaceLevel {
  std::string name;
  std::vector<const ast::Using*> usings;
};

class Namespaces {
public:
  explicit Namespaces(const ast::CompilationUnit& user);

  void add(TypeSymbol* symbol);
  /// The top-level types of any namespace that have this name.
  auto typesNamed(const std::string& name) const {
    return llvm::make_second_range(llvm::make_range(types_.equal_range(name)));
  }
  /// Whether the program or .NET has it.
  bool exists(const std::string& name) const;
  /// Innermost first, and the global namespace last.
  std::vector<NamespaceLevel> levelsAt(SourceLoc where) const;
  /// The namespace that a plain directive of `level` imports.
  std::string importedBy(const ast::Using& directive, const NamespaceLevel& level) const;

private:
  const ast::CompilationUnit& user_;
  std::vector<const ast::NamespaceBody*> outerBodies_; ///< For each body of `user_`, the one around it, or null.
  std::multimap<std::string, TypeSymbol*> types_;
  std::set<std::string> declared_;
};

/// `A.B` for `A.B.C`, and empty for `A`.
std::string enclosingNamespace(const std::string& name);
std::string qualify(const std::string& outer, const std::string& name);

} // namespace funarg::frontend::csharp

// Finds the library's top-level types without parsing them, so that a program pays only for those that it reaches.
#pragma once

#include "frontend/csharp/library/sources.h"
#include "frontend/csharp/syntax/ast.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

#include <mutex>

namespace funarg::frontend::csharp {

/// It goes by the layout of the sources: a declaration, or its attributes, starts a line that is indented by one level
/// in a namespace with braces, and by none otherwise. A test compares the result with a full parse.
class LibraryIndex {
public:
  explicit LibraryIndex(llvm::ArrayRef<LibrarySource> sources);
  /// That of `librarySources()`.
  static LibraryIndex& embedded();

  /// Sorted.
  std::vector<std::string> typeNames() const;
  /// The declarations of any namespace and arity that have this name. Each is parsed once, and lives as long as this.
  std::vector<const ast::TypeDeclaration*> declarationsOf(llvm::StringRef name);
  /// The classes that may declare an extension method with this name.
  llvm::ArrayRef<llvm::StringRef> classesExtendingWith(llvm::StringRef method) const;

private:
  struct Entry {
    llvm::StringRef file, namespaceName, text;
    uint32_t firstLine = 0;
    std::optional<ast::TypeDeclaration> syntax;
  };

  void addFile(const LibrarySource& source);
  void addType(llvm::StringRef name, Entry entry);

  llvm::StringMap<std::vector<Entry>> types_;
  llvm::StringMap<llvm::SmallVector<llvm::StringRef, 1>> extensionClasses_;
  std::mutex parsing_;
};

} // namespace funarg::frontend::csharp

// The text that `printLoweredCSharp` builds up: edits to the files, and the members that each type gains.
#pragma once

#include "frontend/csharp/editing/source_tokens.h"
#include "frontend/csharp/model/symbols.h"

#include <llvm/ADT/MapVector.h>

namespace funarg::frontend::csharp {

/// Members for one part of a type. Each text has no indentation of its own.
class GeneratedMembers {
public:
  void addMethod(const std::string& text) { methods_.push_back(text); }
  /// Adds a member to the nested type with that heading, which is made if it is new.
  void addTo(const std::string& heading, const std::string& member);
  /// The field of `<>O` that caches the delegate of a static method.
  std::string cacheFor(const std::string& delegateType, const std::string& method, const std::string& name);
  std::string print() const;

private:
  llvm::MapVector<std::string, std::vector<std::string>, std::map<std::string, unsigned>> types_;
  std::vector<std::string> methods_;
  std::map<std::pair<std::string, std::string>, std::string> caches_;
};

struct Listing {
  ProgramTokens tokens;
  ir::Edits edits;
  std::map<const TypeSymbol*, GeneratedMembers> generated;
  /// The constructors of a class share its initialisers, which can be rewritten only once.
  std::set<SourceLoc> rewritten, wrapped, moved;
};

inline constexpr const char* indentStep = "    ";

/// Gives the lines after the first `added` in place of `removed`, unless a string may run over them.
std::string reindent(llvm::StringRef text, llvm::StringRef removed, llvm::StringRef added);

} // namespace funarg::frontend::csharp

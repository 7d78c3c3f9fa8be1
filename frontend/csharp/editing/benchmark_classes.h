// Reads what BenchmarkDotNet's attributes say about a class. Types and expressions stay text.
#pragma once

#include "frontend/csharp/editing/source_tokens.h"

namespace funarg::frontend::csharp {

struct WrittenAttribute {
  std::string name; ///< Its last part, less `Attribute`.
  SourceLoc where;
  TokenRange range;
  std::vector<std::string> arguments;
  std::map<std::string, std::string> properties;
};

/// Those of the type or the member that has its name there.
std::vector<WrittenAttribute> attributesOf(SourceTokens& in, SourceLoc name);
/// Whether an attribute of a member is BenchmarkDotNet's.
bool isBenchmarkAttribute(const WrittenAttribute& attribute);

/// A field, a property or a method.
struct BenchmarkMember {
  struct Parameter {
    std::string name, type;
    ast::RefKind refKind;
  };
  ast::Name name;
  bool isStatic = false;
  const ast::Function* method = nullptr;
  const ast::Type* type = nullptr; ///< For a method, its result.
  std::string typeText;
  std::vector<Parameter> parameters;
  std::vector<WrittenAttribute> attributes;

  const WrittenAttribute* find(llvm::StringRef attribute) const;
};

struct BenchmarkClass {
  const ast::TypeDeclaration* syntax;   ///< One of its parts.
  std::string path;                     ///< With its namespace and the classes around it.
  std::vector<BenchmarkMember> members; ///< Inherited ones come first.
};

/// The classes that have or inherit a `[Benchmark]`, abstract ones too, in the order of the source.
std::vector<BenchmarkClass> findBenchmarkClasses(const ast::CompilationUnit& unit, ProgramTokens& tokens);

} // namespace funarg::frontend::csharp

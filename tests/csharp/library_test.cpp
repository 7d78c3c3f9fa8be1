// A program parses and binds only the library code that it reaches, and checks no definite assignment there. These
// tests do it for all.
#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/library/index.h"
#include "frontend/csharp/model/overriding.h"
#include "frontend/csharp/syntax/parser.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace funarg::frontend::csharp {
namespace {

std::string describe(const ast::TypeDeclaration& type) {
  return type.namespaceName + "." + type.name.text + " on line " + std::to_string(type.name.where.line) + " with " +
         std::to_string(type.members.size()) + " members" + (type.modifiers.attributes.isFlags ? ", flags" : "");
}

void expectIndexedAsParsed(const LibrarySource& source) {
  SCOPED_TRACE(source.name.str());
  LibraryIndex index(source);
  std::vector<std::string> indexed, parsed;
  for (const std::string& name : index.typeNames())
    for (const ast::TypeDeclaration* type : index.declarationsOf(name)) {
      EXPECT_EQ(type->name.text, name);
      indexed.push_back(describe(*type));
    }
  const ast::CompilationUnit unit = test::unwrap(parse(source.text, Origin::Library));
  for (const ast::TypeDeclaration& type : unit.types) {
    parsed.push_back(describe(type));
    for (const ast::Member& member : type.members) {
      const auto* method = std::get_if<ast::Function>(&member);
      if (!method || method->parameters.empty() || !method->parameters.front().isThis) continue;
      EXPECT_TRUE(llvm::is_contained(index.classesExtendingWith(method->name.text), type.name.text))
          << method->name.text;
    }
  }
  EXPECT_THAT(indexed, testing::UnorderedElementsAreArray(parsed));
}

TEST(CSharpLibrary, IndexAgreesWithTheParser) {
  ASSERT_FALSE(librarySources().empty());
  for (const LibrarySource& source : librarySources()) expectIndexedAsParsed(source);
}

TEST(CSharpLibrary, ParsesOnlyWhatIsAskedFor) {
  const LibrarySource source{"Two.cs", "namespace N;\n\nclass Good { }\n\nclass Bad\n{\n    int;\n}\n"};
  LibraryIndex index(source);
  EXPECT_EQ(index.declarationsOf("Good").size(), 1U);
  EXPECT_THAT(llvm::toString(catchErrors([&] { return index.declarationsOf("Bad"); }).takeError()),
              testing::HasSubstr("Two.cs:7:8: expected a name"));
}

TEST(CSharpLibrary, IsValidCSharp) {
  const ast::CompilationUnit empty;
  Program program(empty);
  const std::vector<TypeSymbol*> types = program.allLibraryTypes();
  ASSERT_FALSE(types.empty());
  bindUserCode(program);
  for (TypeSymbol* symbol : types) {
    try {
      checkInheritance(program, *symbol);
      for (Function* function : program.membersOf(symbol).functions) {
        program.libraryBinder->bindBody(*function);
        if (function->scope) checkFlow(*function);
      }
    } catch (const CompileError& error) {
      ADD_FAILURE() << symbol->name << ", line " << error.where.line << ": " << error.text;
    }
  }
}

} // namespace
} // namespace funarg::frontend::csharp

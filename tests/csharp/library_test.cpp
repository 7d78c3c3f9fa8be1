// A program binds only the library code that it reaches, and checks no definite assignment there. This does both for
// all.
#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/library/sources.h"
#include "frontend/csharp/model/overriding.h"
#include "frontend/csharp/syntax/parser.h"
#include "tests/support/support.h"

#include <gtest/gtest.h>

namespace funarg::frontend::csharp {
namespace {

TEST(CSharpLibrary, IsValidCSharp) {
  std::vector<ast::CompilationUnit> library;
  for (const LibrarySource& source : librarySources())
    library.push_back(test::unwrap(parse(source.text, Origin::Library)));
  const ast::CompilationUnit empty;
  Program program(empty, library);
  ASSERT_FALSE(program.libraryTypes().empty());
  bindUserCode(program);
  for (TypeSymbol* symbol : program.libraryTypes()) {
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

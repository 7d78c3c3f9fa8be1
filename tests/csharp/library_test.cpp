// The library is not checked for definite assignment when a program uses it, so this does that.
#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/library/sources.h"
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
  try {
    bindLibrary(program);
    for (TypeSymbol* symbol : program.libraryTypes())
      for (Function* function : program.membersOf(symbol).functions)
        if (function->scope) checkFlow(*function);
  } catch (const CompileError& error) {
    ADD_FAILURE() << "line " << error.where.line << ": " << error.text;
  }
}

} // namespace
} // namespace funarg::frontend::csharp

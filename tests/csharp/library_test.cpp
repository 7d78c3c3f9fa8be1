// A program binds only the library's functions that it uses, so this binds them all.
#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/library/sources.h"
#include "frontend/csharp/syntax/parser.h"
#include "tests/support/support.h"

#include <gtest/gtest.h>

namespace funarg::frontend::csharp {
namespace {

void bindAll(Binder& binder, TypeSymbol& symbol) {
  for (Function* function : binder.program.membersOf(&symbol).functions) {
    try {
      binder.bindBody(*function);
      if (function->scope) checkFlow(*function);
    } catch (const CompileError& error) {
      ADD_FAILURE() << symbol.name << "." << function->name << ", line " << error.where.line << ": " << error.text;
    }
  }
  for (TypeSymbol* nested : symbol.nested) bindAll(binder, *nested);
}

TEST(CSharpLibrary, IsValidCSharp) {
  std::vector<ast::CompilationUnit> library;
  for (const LibrarySource& source : librarySources())
    library.push_back(test::unwrap(parse(source.text, Origin::Library)));
  const ast::CompilationUnit empty;
  Program program(empty, library);
  Binder binder(program);
  for (const ast::CompilationUnit& unit : library)
    for (const ast::TypeDeclaration& type : unit.types)
      bindAll(binder, *program.findLibraryType(type.name.text, type.typeParameters.size()));
}

} // namespace
} // namespace funarg::frontend::csharp

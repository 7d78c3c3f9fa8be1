// Tells a program's main file from the others, by syntax alone.
#include "frontend/csharp/syntax/parser.h"
#include "frontend/frontend.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend {
namespace {

bool declaresMain(const csharp::ast::TypeDeclaration& type) {
  const auto isMain = [](const csharp::ast::Member& member) {
    const auto* method = std::get_if<csharp::ast::Function>(&member);
    return method && method->modifiers.isStatic && method->name.text == "Main";
  };
  return llvm::any_of(type.members, isMain) || llvm::any_of(type.nested, declaresMain);
}

} // namespace

llvm::Expected<bool> declaresCSharpEntryPoint(const ir::SourceFile& file) {
  auto unit = csharp::parse(file.text, csharp::Origin::User);
  if (!unit) return unit.takeError();
  return !unit->statements.empty() || llvm::any_of(unit->types, declaresMain);
}

} // namespace funarg::frontend

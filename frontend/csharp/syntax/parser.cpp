#include "frontend/csharp/syntax/parser.h"

#include "frontend/csharp/syntax/grammar.h"

namespace funarg::frontend::csharp {

llvm::Expected<ast::CompilationUnit> parse(llvm::StringRef text, Origin origin) {
  return catchErrors([&] {
    LexedFile file = tokenize(text);
    Cursor in(std::move(file.tokens), origin);
    ast::CompilationUnit unit{.symbols = std::move(file.symbols)};
    grammar::parseFile(in, unit);
    return unit;
  });
}

} // namespace funarg::frontend::csharp

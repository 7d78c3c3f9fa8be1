#include "frontend/csharp/syntax/ast.h"

#include <algorithm>

namespace funarg::frontend::csharp::ast {

bool CompilationUnit::defines(const std::string& symbol, SourceLoc where) const {
  return std::ranges::any_of(bodies, [&](const NamespaceBody& body) {
    return body.begin <= where && where <= body.end && std::ranges::count(body.symbols, symbol) > 0;
  });
}

} // namespace funarg::frontend::csharp::ast

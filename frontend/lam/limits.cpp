#include "frontend/lam/limits.h"

#include "frontend/scanner.h"

namespace funarg::frontend::lam {

void Effort::refuse(ir::SourceLoc where) {
  fail(where, "this program's types and patterns are too large, or too many, to check: the limit is " +
                  std::to_string(maxSteps) + " steps");
}

} // namespace funarg::frontend::lam

#include "frontend/csharp/error.h"

#include <algorithm>

namespace funarg::frontend::csharp {

void putInOrder(std::vector<CompileError>& errors) {
  std::ranges::stable_sort(errors, {}, &CompileError::where);
  errors.erase(std::ranges::unique(errors, {}, &CompileError::where).begin(), errors.end());
}

llvm::Error diagnosticsOf(std::vector<CompileError> errors) {
  constexpr size_t mostShown = 100;
  putInOrder(errors);
  if (errors.size() > mostShown) {
    errors[mostShown].text = std::to_string(errors.size() - mostShown) + " more errors from here on are not shown";
    errors.resize(mostShown + 1);
  }
  llvm::Error all = llvm::Error::success();
  for (const CompileError& error : errors)
    all = llvm::joinErrors(std::move(all), llvm::make_error<ir::Diagnostic>(error.where, error.text));
  return all;
}

} // namespace funarg::frontend::csharp

#include "frontend/csharp/model/method_names.h"

namespace funarg::frontend::csharp {

std::optional<std::string> runtimeNameOf(const Function& function) {
  if (function.parent || function.owner->isHidden || function.explicitInterface) return std::nullopt;
  return function.name;
}

} // namespace funarg::frontend::csharp

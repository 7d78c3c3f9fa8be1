#include "frontend/csharp/instantiation/variance.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

const Type* Variance::representative(const Type* delegate) const {
  const auto found = widened_.find(delegate->erased);
  return found == widened_.end() ? delegate->erased : representative(found->second);
}

bool Variance::confusesDelegatesOf(const Type* delegate) const {
  const auto isAlike = [&](const Type* made) { return representative(made) == representative(delegate); };
  return llvm::any_of(delegateTypes_, [&](const auto& entry) { return llvm::count_if(entry.second, isAlike) > 1; });
}

void Variance::noteDelegate(const Function& method, const Type* delegate) {
  std::set<const Type*>& types = delegateTypes_[&method];
  hasNews_ |= types.insert(delegate->erased).second && types.size() > 1 && !widened_.empty();
}

bool Variance::settle(Program& program) {
  const size_t before = widened_.size();
  for (const auto& [one, other] : std::exchange(related_, {})) {
    const Type* a = representative(one);
    const Type* b = representative(other);
    Types arguments;
    for (const auto& [x, y] : llvm::zip(a->arguments, b->arguments))
      arguments.push_back(x == y ? x : program.objectType);
    const Type* merged = representative(program.types.named(a->symbol, arguments));
    for (const Type* type : {a, b})
      if (type != merged) widened_[type] = merged;
  }
  return std::exchange(hasNews_, false) || widened_.size() != before;
}

} // namespace funarg::frontend::csharp

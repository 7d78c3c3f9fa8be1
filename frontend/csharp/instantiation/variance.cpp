#include "frontend/csharp/instantiation/variance.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

const Type* Variance::representative(const Type* delegate) const {
  const auto found = widened_.find(delegate->erased);
  return found == widened_.end() ? delegate->erased : representative(found->second);
}

void Variance::merge(Program& program, const Type* one, const Type* other) {
  const Type* a = representative(one);
  const Type* b = representative(other);
  Types arguments;
  for (const auto& [x, y] : llvm::zip(a->arguments, b->arguments)) arguments.push_back(x == y ? x : program.objectType);
  const Type* merged = representative(program.types.named(a->symbol, arguments));
  for (const Type* type : {a, b})
    if (type != merged) widened_[type] = merged;
}

bool Variance::settle(Program& program) {
  const auto size = [&] { return widened_.size() + objectArrays_.size() + targets_.size(); };
  const size_t before = size();
  for (const auto& [narrow, wide] : std::exchange(related_, {})) {
    targets_.insert(wide);
    if (narrow->is(TypeKind::Array))
      objectArrays_.insert({narrow, wide});
    else
      merge(program, narrow, wide);
  }
  return size() != before;
}

} // namespace funarg::frontend::csharp

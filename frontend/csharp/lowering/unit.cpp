#include "frontend/csharp/lowering/unit.h"

#include "frontend/csharp/limits.h"

namespace funarg::frontend::csharp {

const Type* LoweringUnit::closed(const Type* type) {
  type = program_.types.substitute(type, frame_->substitution)->erased;
  typeSizeLimit.check(type->size, blame_);
  return type;
}

FunctionUse LoweringUnit::closed(FunctionUse use) {
  use.owner = closed(use.owner);
  for (const Type*& argument : use.typeArguments) argument = closed(argument);
  for (const Function* outer = use.function->parent; outer && use.function->isStatic; outer = outer->parent)
    for (const TypeParameter* parameter : outer->typeParameters)
      use.typeArguments.push_back(frame_->substitution.at(parameter));
  return use;
}

ir::VarId LoweringUnit::allocate(const Type* type, ir::Op allocation) {
  const ir::VarId object = emitFresh(representation_.objectLayoutOf(type), std::move(allocation));
  classes_.noteAllocation(object, type);
  return object;
}

} // namespace funarg::frontend::csharp

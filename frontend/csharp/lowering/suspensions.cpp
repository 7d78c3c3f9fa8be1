#include "frontend/csharp/lowering/suspensions.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/expressions.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/places.h"

namespace funarg::frontend::csharp {

void SuspensionLowering::begin() {
  const Function& function = *frame_->function;
  const Type*& tag = machineTags_[{instances_.current(), &function, frame_->substitution}];
  if (!tag) {
    TypeSymbol* symbol = program_.make(
        TypeSymbol{.name = function.isAnonymous() ? "lambda" : function.name, .isLibrary = true, .isHidden = true});
    tag = symbol->self = program_.types.named(symbol);
  }
  frame_->substitution[function.machineTag] = tag;
  if (program_.hasHandlers) frame_->textMark = declareMutable(functions_.callLibrary("Runtime", "Begin", {}));
}

Atom SuspensionLowering::lower(const Suspension& node) {
  const ir::VarId machine{places_.storageOf(*node.machine).index};
  const Atom signal =
      emit(ir::boolType,
           ir::Suspend{machine, node.point, statements([&] { bodies_.returnWith(expressions_.lower(*node.leave)); })});
  // None of these is to be saved, so each is assigned before any call, which a handler that reads it could follow.
  for (const ir::VarId var : frame_->exceptionState) perform(ir::Assign{var, Atom::zero(module.typeOf(var))});
  if (frame_->textMark) {
    perform(ir::Assign{frame_->textMark, int32(0)});
    perform(ir::Assign{frame_->textMark, functions_.callLibrary("Runtime", "Begin", {})});
  }
  return signal;
}

} // namespace funarg::frontend::csharp
